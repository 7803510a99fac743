"""What a left drag does: the tools that game/app/features.py lists, their dock, and what they share."""

"""What a left drag does: one file a tool, each with a place in the list in game/app/features.py."""

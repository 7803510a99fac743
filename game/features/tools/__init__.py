"""What a left drag does: one file a tool, each a row of TOOLS in game/app/features.py."""

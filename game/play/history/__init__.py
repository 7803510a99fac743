"""Time: rewinding, replaying, undo and redo."""

"""What several features draw with, and that knows the game too well to be a widget."""

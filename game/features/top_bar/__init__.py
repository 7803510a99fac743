"""The scoreboard and the menus, which share the width of the window."""

"""World and camera in, pixels out. The window, the GIFs and the screensaver all draw through here."""

"""The window's loop, the routing of input, and the list of features."""

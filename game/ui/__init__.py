"""A few widgets, and the panels built from them."""

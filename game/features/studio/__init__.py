"""GIFs and screenshots from the window."""

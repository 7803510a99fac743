"""The chunk engine: a sparse world of 48 x 48 squares, of which only the changing ones are stepped."""

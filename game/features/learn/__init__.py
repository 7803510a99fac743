"""Learning the rules: neighbour counts, a preview of the next generation, and the tour."""

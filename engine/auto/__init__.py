"""The choice between the two engines, and the move from one to the other."""

"""The field guide: what the objects in a world are called, how many there are, and where."""

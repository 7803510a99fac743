"""Where patterns come from, and what is known of them. The catalogue is here at once; the other modules need numba."""

from game.library.catalogue import KINDS, Entry, did_you_mean, entries, find, lookup, search, suggestions

__all__ = ["KINDS", "Entry", "did_you_mean", "entries", "find", "lookup", "search", "suggestions"]

"""What a pattern is, and what objects it is made of."""

from engine.analysis.identity import Identity
from engine.analysis.verdict import identify

__all__ = ["Identity", "identify"]

"""What a pattern is, and what objects it is made of."""

from engine.analysis.cycles import Cycle, find_cycle, velocity_text
from engine.analysis.identity import Identity
from engine.analysis.objects import Object, action_of, survey
from engine.analysis.verdict import identify

__all__ = ["Cycle", "Identity", "Object", "action_of", "find_cycle", "identify", "survey", "velocity_text"]

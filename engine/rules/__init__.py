"""Rules: what they are, how people write them, and the ones with names."""

from engine.rules.names import NAMED_RULES, name_of, rule_title
from engine.rules.notation import parse_rule
from engine.rules.rule import LIFE, Rule
from engine.rules.topology import PLANE, Topology

__all__ = ["LIFE", "NAMED_RULES", "PLANE", "Rule", "Topology", "name_of", "parse_rule", "rule_title"]

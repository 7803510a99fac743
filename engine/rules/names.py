"""The rules that have names, in the order that the rule panel shows them."""

from engine.rules.rule import Rule
from engine.rules.topology import PLANE

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Day & Night": "B3678/S34678",
    "Seeds": "B2/S",
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Morley": "B368/S245",
    "2x2": "B36/S125",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "Anneal": "B4678/S35678",
    "Life without Death": "B3/S012345678",
    "Replicator": "B1357/S1357",
    "Amoeba": "B357/S1358",
    "Pedestrian Life": "B38/S23",
    "DryLife": "B37/S23",
    "34 Life": "B34/S34",
    "Long Life": "B345/S5",
    "Serviettes": "B234/S",
    "Gnarl": "B1/S1",
    "Coagulations": "B378/S235678",
    "Walled Cities": "B45678/S2345",
    "Frogs": "12/34/3",
    "Fireworks": "2/13/21",
    "Bloomerang": "234/34678/24",
    "Lava": "12345/45678/8",
    "Swirl": "23/34/8",
    "Sticks": "3456/2/6",
    "Transers": "345/26/5",
    "Just Friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
    "Hex Life": "B2/S34H",
    "AntiLife": "B0123478/S01234678",
}
_NAMES = {spelling: name for name, spelling in NAMED_RULES.items()}


def name_of(rule: Rule) -> str | None:
    """A rule's name, whatever its topology."""
    return _NAMES.get(str(rule.on(PLANE)))

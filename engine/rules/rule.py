"""A rule: which arrangements of neighbours give birth and survival, how many states there are, and the surface."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from engine.errors import GlowlifeError
from engine.rules.arrangements import ALL, LETTERS, NEIGHBOURHOODS, Arrangements, complements, with_counts
from engine.rules.topology import PLANE, Topology

MAX_STATES = 256


@dataclass(frozen=True)
class Rule:
    """Only state 1 is a neighbour and only state 0 gives birth. A cell that fails to survive ages 2, 3, ... 0."""

    births: Arrangements
    survivals: Arrangements
    states: int = 2
    neighbourhood: str = ""  # a key of NEIGHBOURHOODS
    topology: Topology = PLANE

    def __post_init__(self) -> None:
        if not 2 <= self.states <= MAX_STATES:
            raise GlowlifeError(f"a rule has 2 to {MAX_STATES} states, not {self.states}")
        if self.has_b0 and self.states > 2:
            raise GlowlifeError("B0 is not supported in a rule with more than two states")

    @classmethod
    def from_counts(
        cls, births: Iterable[int], survivals: Iterable[int], states: int = 2, neighbourhood: str = ""
    ) -> "Rule":
        return cls(with_counts(births, neighbourhood), with_counts(survivals, neighbourhood), states, neighbourhood)

    def on(self, topology: Topology) -> "Rule":
        return replace(self, topology=topology)

    @property
    def neighbours(self) -> int:
        return NEIGHBOURHOODS[self.neighbourhood].bit_count()

    @property
    def planes(self) -> int:
        """The bits that a cell's state takes."""
        return (self.states - 1).bit_length()

    @property
    def has_b0(self) -> bool:
        return 0 in self.births

    @property
    def alternates(self) -> bool:
        """Whether even and odd generations follow different transitions."""
        return self.has_b0 and 255 not in self.survivals

    @cached_property
    def totalistic(self) -> bool:
        """Whether only the number of neighbours matters."""
        return all(with_counts(self.counts(part), self.neighbourhood) == part for part in (self.births, self.survivals))

    def counts(self, arrangements: Arrangements) -> list[int]:
        """The numbers of neighbours that occur in some arrangements, such as `births`."""
        return sorted({(mask & NEIGHBOURHOODS[self.neighbourhood]).bit_count() for mask in arrangements})

    def transitions(self, generation: int) -> tuple[Arrangements, Arrangements]:
        """The births and survivals that lead on from a generation.

        Under B0 the background comes alive, and like Golly we keep only the cells that differ from it.
        """
        if not self.has_b0:
            return self.births, self.survivals
        if not self.alternates:
            return complements(ALL - self.survivals), complements(ALL - self.births)
        if generation % 2 == 0:
            return ALL - self.births, ALL - self.survivals
        return complements(self.survivals), complements(self.births)

    def __str__(self) -> str:
        """The spelling that Golly reads."""
        births, survivals = self._spell(self.births), self._spell(self.survivals)
        parts = f"B{births}/S{survivals}" if self.states == 2 else f"{survivals}/{births}/{self.states}"
        return f"{parts}{self.neighbourhood}{self.topology}"

    def __repr__(self) -> str:
        return f"Rule({self})"

    def _spell(self, arrangements: Arrangements) -> str:
        text = ""
        for count in self.counts(arrangements):
            letters = {} if self.neighbourhood else LETTERS[count]
            present = "".join(letter for letter, masks in letters.items() if masks <= arrangements)
            absent = "".join(letter for letter in letters if letter not in present)
            text += str(count) + (min(present, "-" + absent, key=len) if absent else "")
        return text


LIFE = Rule.from_counts([3], [2, 3])

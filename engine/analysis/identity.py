"""What `identify` says about a pattern."""

from dataclasses import dataclass
from typing import Literal

from engine.analysis.motion import Motion
from engine.analysis.objects import Object
from engine.analysis.periods import Repeat, velocity_text
from engine.rect import Rect

Kind = Literal["still life", "oscillator", "spaceship", "gun", "methuselah", "dies", "growing", "unknown"]


@dataclass(frozen=True)
class Identity:
    """Generations count from the pattern as given.

    `action` is where things happen, escaping ships aside: all that a still life, oscillator or spaceship covers in
    its first period; a gun's body; a methuselah's first cells and its ash. Otherwise it is the first cells' bounds.
    """

    kind: Kind
    action: Rect | None
    examined: int  # the generation at which the verdict was reached: by then a gun is in its stride
    period: int | None = None  # of a still life (1), oscillator, spaceship or gun
    displacement: tuple[int, int] | None = None  # in one period
    settles_at: int | None = None  # from then on nothing is left, or only objects that repeat and never meet
    # At `examined`: the ash if it had to be taken apart, or the ships at the head of a gun's streams.
    objects: tuple[Object, ...] = ()

    @property
    def velocity(self) -> str:
        """Such as "c/4 diagonal", or empty unless it is a spaceship."""
        if self.period and self.displacement and any(self.displacement):
            return velocity_text(self.displacement, self.period)
        return ""

    @property
    def motion(self) -> Motion | None:
        """None if there are no cells. Whatever has no period counts as growing, though it may come to an end."""
        if self.action and self.period and self.displacement:
            return Motion.repeating(self.action, Repeat(self.period, self.displacement))
        return Motion("growing", self.action) if self.action else None

    def __str__(self) -> str:
        match self.kind:
            case "oscillator" | "gun":
                return f"{self.kind}, period {self.period:,}"
            case "spaceship":
                return f"spaceship, {self.velocity}, period {self.period:,}"
            case "methuselah":
                return f"methuselah, settles at generation {self.settles_at:,}"
            case "dies":
                return f"dies at generation {self.settles_at:,}"
            case "growing":
                return f"growing at a steady rate, up to generation {self.examined:,} at least"
            case "unknown" if self.objects:
                return "separate objects that never meet"
            case "unknown" if not self.examined:
                return "unknown: too large to examine"
            case "unknown":
                return f"unknown after {self.examined:,} generations"
        return self.kind

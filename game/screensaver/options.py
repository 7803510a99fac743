"""What a person may choose about the show."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ShowOptions:
    themes: tuple[str, ...] = ("neon", "aurora", "ember", "ocean", "candy")  # the dark, colourful ones
    kinds: tuple[str, ...] = ()  # of scene; none means all
    seconds: float = 40  # the longest that a scene lasts
    captions: bool = True
    fps: int = 30
    folder: Path | None = None  # of the user's own patterns
    seed: int | None = None

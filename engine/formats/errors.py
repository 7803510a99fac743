"""What goes wrong in reading a pattern, and how a message says where."""

import contextlib
from collections.abc import Iterator

from engine.errors import GlowlifeError


class LineError(GlowlifeError):
    """A fault at a place in a file. `read_pattern` adds the file's name."""

    def __init__(self, data: bytes, offset: int, cause: str) -> None:
        line = data.count(b"\n", 0, offset) + 1
        super().__init__(f"line {line}: {cause}")


class NotAPattern(GlowlifeError):
    """The text holds nothing like a pattern, as opposed to a pattern with a fault."""


@contextlib.contextmanager
def naming(source: str) -> Iterator[None]:
    """Put `source` at the start of any message raised inside."""
    try:
        yield
    except GlowlifeError as error:
        error.args = (f"{source}: {error}",)
        raise


def stray_state(state: int, states: int) -> str:
    """Why a cell in this state cannot be read."""
    if state < states:
        return "LifeHistory's state 6 is a permanent wall that kills its neighbours, so this pattern is not Life"
    return f"a cell is in state {state}, and the rule has only {states} states"

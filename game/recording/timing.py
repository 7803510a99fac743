"""How a film's generations are spread over its frames."""

from engine.errors import GlowlifeError

FPS = 25
MAX_FRAMES = 1_000_000
_EVERY_GENERATION = 1200  # up to this many, each generation gets a frame
_USUAL_FRAMES = 500


def steady_pace(generations: int, step: int | None) -> tuple[int, int]:
    """The frames that show so many generations, and the step from one to the next."""
    if step is None:
        step = 1 if generations <= _EVERY_GENERATION else _round_step(-(-generations // _USUAL_FRAMES))
    length = -(-generations // step)
    if length > MAX_FRAMES:
        raise GlowlifeError(f"that would be more than {MAX_FRAMES:,} frames: use a larger --step or a smaller -g")
    return length, step


def gathering_pace(generations: int, frames: int) -> list[int]:
    """Each frame's generation: one at a time at first, then doubling to a step that takes about so many frames."""
    top_step = 1 if generations <= frames else _round_step(-(-generations // frames))
    times = [0]
    while times[-1] < generations:
        times.append(times[-1] + min(top_step, 1 << (len(times) // FPS)))
    return times


def _round_step(step: int) -> int:
    """Even, so that blinkers do not flicker, and a small multiple of a power of two, which HashLife likes."""
    unit = 1 << max(step.bit_length() - 3, 1)
    return -(-step // unit) * unit

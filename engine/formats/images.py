"""An image in two colours, one pixel a cell. Read only."""

import io
import re
import warnings

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats.heading import Heading
from engine.formats.limits import MAX_PIXELS
from engine.pattern import Pattern
from engine.rules import Rule

_SIGNATURE = re.compile(
    rb"\x89PNG|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|RIFF....WEBP|P[1-6]\s++(?:#[^\n]*+\s++)*+\d++\s++\d++\s",
    re.DOTALL,
)
_PILLOW_FORMATS = ("PNG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_TOO_LARGE = f"an image may have at most {MAX_PIXELS:,} pixels"
_LEAST_SIDE = 5  # an image with a shorter side has too little background to tell it by
_LEAST_SCALE = 4  # squares of this many pixels a side, or more, are cells drawn large


def recognises(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def read(data: bytes, rule: Rule | None) -> Pattern:
    pixels, animated = _decoded(data)
    first = pixels == pixels[0, 0]
    colours = np.array([pixels[0, 0], pixels.flat[first.argmin()]])
    if not (first | (pixels == colours[1])).all():
        raise GlowlifeError("this image has more than two colours, so it is not one pixel a cell")
    scale = _scale(first)
    alive, choice = _alive(first[::scale, ::scale], colours.view(np.uint8).reshape(2, 4))
    heading = Heading(rule)
    heading.place_board(alive.shape[1], alive.shape[0])
    return heading.pattern(Cells.from_array(alive)).with_notice(
        choice,
        f"read {scale} x {scale} pixels as one cell" if scale > 1 else "",
        "left out every frame but the first" if animated else "",
    )


def _decoded(data: bytes) -> tuple[NDArray[np.uint32], bool]:
    """RGBA pixels, with 0 for all that are transparent, and whether more frames follow."""
    from PIL import Image  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_PILLOW_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise GlowlifeError(_TOO_LARGE)
            rgba = np.array(image.convert("RGBA"))
            animated = getattr(image, "is_animated", False)
    except Image.DecompressionBombError:
        raise GlowlifeError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise GlowlifeError("the image is damaged or cut off") from None
    pixels = rgba.view(np.uint32)[:, :, 0]
    pixels[rgba[:, :, 3] == 0] = 0
    return pixels, animated


def _scale(mask: NDArray[np.bool_]) -> int:
    across = np.flatnonzero((mask[:, 1:] != mask[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1
    scale = int(np.gcd.reduce([*across, *down, *mask.shape]))
    return scale if scale >= _LEAST_SCALE and len(across) + len(down) else 1


def _alive(first: NDArray[np.bool_], colours: NDArray[np.uint8]) -> tuple[NDArray[np.bool_], str]:
    """The live pixels, given those of the first colour, and a notice of the choice unless it is certain."""
    lightness = colours[:, :3].mean(axis=1)
    if not colours[:, 3].all():  # one is transparent
        return first == bool(colours[0, 3]), ""
    if first.all():
        if min(first.shape) >= _LEAST_SIDE or lightness[0] > 127:
            raise GlowlifeError("this image has only one colour")
        return first, ""
    rim = np.concatenate([first[0], first[-1], first[:, 0], first[:, -1]])
    first_is_dark = bool(lightness[0] < lightness[1])
    if min(first.shape) >= _LEAST_SIDE and rim.all():
        first_lives = False
    elif min(first.shape) >= _LEAST_SIDE and abs(first.mean() - 0.5) > 0.1:
        first_lives = bool(first.mean() < 0.5)
    else:
        first_lives = first_is_dark  # as ink on paper
    return first == first_lives, f"took the {'dark' if first_lives == first_is_dark else 'light'} pixels as live"

"""What PATTERN can be: a file, standard input, the pattern itself, a soup, some text or a name from the library."""

import contextlib
import os
import re
import sys
from collections.abc import Callable

import numpy as np

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import NotAPattern, is_pattern_name, load_pattern, read_pattern, read_stream, under_rule
from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from game import library

SOUP_SIDE, SOUP_DENSITY = 256, 0.5
MAX_SOUP_SIDE, MAX_SOUP_AREA = 2**20, 2**30
_BAND = 2**20  # random numbers drawn at a time
_SOUP = re.compile(
    r"(?:(?P<width>\d{1,20})(?:[x×](?P<height>\d{1,20}))?)?(?::(?P<density>\d+\.?\d*|\.\d+)(?P<percent>%?))?",
    re.IGNORECASE,
)
# A pattern in place of its name: RLE, several lines, a list, an apgcode, or rows with no words in them.
_SPELLED_OUT = re.compile(r"[$!\n]|^\s*[\[({]|^\s*(x[spq]\d+|yl\d+|ov|zz)_|^(?=.*[Oo*#1].*[ ,/|])[-\d.Oo*# ,;/|]+$")


def open_pattern(spec: str, rule: Rule | None = None, seed: int | None = None) -> Pattern:
    """`rule` takes the place of the pattern's own. A file comes before anything else of the same name."""
    if spec == "-":
        if sys.stdin is None:
            raise GlowlifeError("standard input is closed")
        return read_stream(sys.stdin.buffer, "standard input", rule)
    if os.path.exists(spec) and not os.path.isdir(spec):  # noqa: PTH110, PTH112 (Path raises on very long names)
        return load_pattern(spec, rule)
    kind, _, details = spec.partition(":")
    if kind.lower() in MAKERS:
        return under_rule(MAKERS[kind.lower()](details, rule or LIFE, seed))
    if kind.lower() in ("http", "https"):
        raise GlowlifeError(f"{spec} is a link: download the file first")
    # A missing `glider.rle` is a missing file. The library's glider would be a silent swap.
    names_a_file = is_pattern_name(spec, zips=True, images=True)
    if not names_a_file and _SPELLED_OUT.search(spec):
        with contextlib.suppress(NotAPattern):
            return read_pattern(os.fsencode(spec), "PATTERN", rule)
    if not names_a_file and not spec.startswith((".", os.sep)) and (entry := library.find(spec)):
        return load_pattern(entry.path, rule)
    if names_a_file or "/" in spec or os.sep in spec or os.path.lexists(spec):
        return load_pattern(spec, rule)
    raise GlowlifeError(f"no file or library pattern is called '{spec}'{library.did_you_mean(spec)}")


def soup(width: int, height: int, density: float = SOUP_DENSITY, seed: int | None = None) -> Cells:
    """`default_rng(seed).random((height, width)) < density` from (0, 0), drawn in bands to spare memory."""
    if not (1 <= width <= MAX_SOUP_SIDE and 1 <= height <= MAX_SOUP_SIDE and width * height <= MAX_SOUP_AREA):
        raise GlowlifeError(f"a soup has 1 to {MAX_SOUP_SIDE:,} cells a side, and at most {MAX_SOUP_AREA:,} in all")
    random = np.random.default_rng(seed)
    band = max(_BAND // width, 1)  # rows
    packed = np.zeros((height, -(-width // 64) * 8), np.uint8)  # whole strips of 64 cells
    for top in range(0, height, band):
        alive = random.random((min(band, height - top), width)) < density
        packed[top : top + band, : -(-width // 8)] = np.packbits(alive, axis=1, bitorder="little")
    return Cells.from_bitmap(packed.view(np.int64)[None])


def _soup_pattern(details: str, rule: Rule, seed: int | None) -> Pattern:
    """With no size, a soup fills a torus or box. It lies in the middle of one, and from (0, 0) on the plane."""
    grid = rule.topology
    match = _SOUP.fullmatch(details)
    density = float(match["density"] or SOUP_DENSITY) / (100 if match["percent"] else 1) if match else -1
    if not match or not 0 <= density <= 1:
        raise GlowlifeError(f"'soup:{details}': write a soup like soup:64x48:0.3, with a density from 0 to 1")
    width = int(match["width"] or grid.width or SOUP_SIDE)
    height = int(match["height"] or match["width"] or grid.height or SOUP_SIDE)
    cells = soup(width, height, density, seed)
    return Pattern(cells.moved(-(width // 2), -(height // 2)) if grid.bounded else cells, rule, name="Soup")


def _text_pattern(details: str, rule: Rule, _: int | None) -> Pattern:
    from game.library.lettering import written  # Pillow is slow to import

    cells = written(details)
    return Pattern(cells.centred() if rule.topology.bounded else cells, rule, name=" ".join(details.split()))


# Patterns made to order, written `kind:details`. Each maker gets the details, the rule and the seed.
MAKERS: dict[str, Callable[[str, Rule, int | None], Pattern]] = {"soup": _soup_pattern, "text": _text_pattern}

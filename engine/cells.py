"""An immutable set of placed cells: what a reader returns, a stamp holds and the clipboard carries."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.bits import Words, live_cells, shift_down, state_at, trailing_zeros
from engine.errors import GlowlifeError
from engine.jit import kernel
from engine.rect import Rect

MAX_SPAN = 2**62  # of one set of cells, which may lie anywhere; anything wider is a `Tree`


@dataclass(frozen=True, eq=False)
class Cells:
    """Strips of 64 cells in reading order, so that both dense soups and wide gaps are cheap.

    Strip i starts at (x + xs[i], y + ys[i]), its leftmost cell in the lowest bit. bits[i, p] holds bit p of each
    cell's state. (x, y) is the corner of the bounding box, xs are multiples of 64 and no strip is empty, so equal
    shapes have equal arrays. Build one with a `from_` method.
    """

    x: int
    y: int
    xs: Words
    ys: Words
    bits: Words

    @classmethod
    def from_strips(cls, xs: Words, ys: Words, bits: Words, x: int = 0, y: int = 0) -> "Cells":
        """From strips that start at any column, in any order (reading order is fastest). Overlaps are ORed."""
        live = np.bitwise_or.reduce(bits, axis=1)
        if not live.all():
            keep = live != 0
            xs, ys, bits, live = xs[keep], ys[keep], bits[keep], live[keep]
        if not len(xs):
            return EMPTY
        _check_span(int(xs.max()) - int(xs.min()), int(ys.max()) - int(ys.min()))
        if not ((ys[1:] > ys[:-1]) | ((ys[1:] == ys[:-1]) & (xs[1:] >= xs[:-1]))).all():
            order = np.lexsort((xs, ys))
            xs, ys, bits, live = xs[order], ys[order], bits[order], live[order]
        while not bits[:, -1].any():
            bits = bits[:, :-1]
        left = int((xs + np.bitwise_count(((live - 1) & ~live).view(np.uint64))).min())
        # Each strip may split in two. Pages that are never written cost nothing, and `resize` hands them back.
        aligned = [np.empty(2 * len(xs), np.int64) for _ in range(2)]
        aligned.append(np.zeros((2 * len(xs), bits.shape[1]), np.int64))
        count = _align(*map(np.ascontiguousarray, (xs, ys, bits)), left, *aligned)
        for array in aligned:
            array.resize((count, *array.shape[1:]), refcheck=False)
        return cls(x + left, y + int(ys[0]), *aligned)

    @classmethod
    def from_points(cls, xs: ArrayLike, ys: ArrayLike, states: ArrayLike = 1, x: int = 0, y: int = 0) -> "Cells":
        """From cells at (x + xs, y + ys)."""
        columns, rows = np.array(xs, np.int64), np.array(ys, np.int64)
        values = np.broadcast_to(np.asarray(states, np.int64), columns.shape)
        planes = np.arange(int(values.max(initial=1)).bit_length())
        return cls.from_strips(columns, rows, (values[:, None] >> planes) & 1, x, y)

    @classmethod
    def of(cls, points: Iterable[tuple[int, ...]]) -> "Cells":
        """From a few (x, y) or (x, y, state) tuples, at any distance from the origin."""
        triples = [(*point, 1)[:3] for point in points]
        if not triples:
            return EMPTY
        xs, ys, states = zip(*triples, strict=True)
        left, top = min(xs), min(ys)
        _check_span(max(xs) - left, max(ys) - top)
        return cls.from_points([x - left for x in xs], [y - top for y in ys], states, left, top)

    @classmethod
    def from_array(cls, states: NDArray[np.uint8] | NDArray[np.bool_], x: int = 0, y: int = 0) -> "Cells":
        """From states[row, column], whose first entry lies at (x, y)."""
        height, width = states.shape
        across = -(-width // 64)
        planes = int(states.max(initial=1)).bit_length()
        packed = np.zeros((planes, height, across * 8), np.uint8)
        for plane in range(planes):
            bit = states if planes == 1 else states & (1 << plane)
            packed[plane, :, : -(-width // 8)] = np.packbits(bit, axis=1, bitorder="little")
        return cls.from_bitmap(packed.view(np.int64), x, y)

    @classmethod
    def from_bitmap(cls, words: Words, x: int = 0, y: int = 0) -> "Cells":
        """From words[plane, row, strip], whose first cell lies at (x, y)."""
        planes, height, across = words.shape
        xs, ys = np.tile(np.arange(across) * 64, height), np.repeat(np.arange(height), across)
        return cls.from_strips(xs, ys, words.reshape(planes, -1).T, x, y)

    @classmethod
    def union(cls, parts: Iterable["Cells"]) -> "Cells":
        """Join parts that do not overlap, or that agree where they do."""
        parts = [part for part in parts if part]
        box = Rect.around(part.bounds for part in parts)
        if box is None:
            return EMPTY
        _check_span(box.width, box.height)
        planes = max(part.planes for part in parts)
        xs = np.concatenate([part.xs + (part.x - box.x) for part in parts])
        ys = np.concatenate([part.ys + (part.y - box.y) for part in parts])
        bits = np.concatenate([np.pad(part.bits, ((0, 0), (0, planes - part.planes))) for part in parts])
        return cls.from_strips(xs, ys, bits, box.x, box.y)

    @property
    def planes(self) -> int:
        return self.bits.shape[1]

    @property
    def live(self) -> Words:
        """For each strip, its cells of any state but 0."""
        return self.bits[:, 0] if self.planes == 1 else np.bitwise_or.reduce(self.bits, axis=1)

    @property
    def nbytes(self) -> int:
        return self.xs.nbytes + self.ys.nbytes + self.bits.nbytes

    @cached_property
    def population(self) -> int:
        return int(np.bitwise_count(self.live.view(np.uint64)).sum())

    @cached_property
    def bounds(self) -> Rect | None:
        if not self:
            return None
        last = int(self.xs.max())
        edge = np.bitwise_or.reduce(self.live[self.xs == last].view(np.uint64))
        return Rect(self.x, self.y, last + int(edge).bit_length(), int(self.ys[-1]) + 1)

    @cached_property
    def shape(self) -> bytes:
        """A key that two sets share exactly when one is the other, moved."""
        return b"%d:%b%b%b" % (self.planes, self.xs.tobytes(), self.ys.tobytes(), self.bits.tobytes())

    def points(self) -> tuple[Words, Words, NDArray[np.uint8]]:
        """Each cell's x and y from the corner of the bounding box, and its state, in reading order."""
        xs, ys = np.empty((2, self.population), np.int64)
        states = np.empty(self.population, np.uint8)
        _list_cells(self.xs, self.ys, self.bits, xs, ys, states)
        return xs, ys, states

    def to_array(self, area: Rect | None = None) -> NDArray[np.uint8]:
        """states[row, column] of an area, by default the bounding box."""
        area = area or self.bounds or Rect(0, 0, 0, 0)
        array = np.zeros((area.height, area.width), np.uint8)
        if inside := self.clipped(area):
            xs, ys, states = inside.points()
            array[ys + (inside.y - area.y), xs + (inside.x - area.x)] = states
        return array

    def to_cells(self, area: Rect | None = None) -> "Cells":
        """As `Tree.to_cells`, so that whoever holds either need not ask which."""
        return self.clipped(area) if area else self

    def moved(self, dx: int, dy: int) -> "Cells":
        return replace(self, x=self.x + dx, y=self.y + dy) if self else self

    def at(self, x: int, y: int) -> "Cells":
        """With the corner of the bounding box at (x, y)."""
        return self.moved(x - self.x, y - self.y)

    def centred(self, x: int = 0, y: int = 0) -> "Cells":
        """With the middle of the bounding box at (x, y)."""
        return self.at(x - self.bounds.width // 2, y - self.bounds.height // 2) if self.bounds else self

    def turned(self) -> "Cells":
        """A quarter turn clockwise. This and the flips keep the corner of the bounding box in place."""
        xs, ys, states = self.points()
        return Cells.from_points(-ys, xs, states).at(self.x, self.y)

    def flipped_x(self) -> "Cells":
        """Left and right swapped."""
        mirrored = np.packbits(np.unpackbits(self.bits.view(np.uint8)), bitorder="little").view(np.int64).byteswap()
        return Cells.from_strips(-self.xs, self.ys, mirrored.reshape(self.bits.shape)).at(self.x, self.y)

    def flipped_y(self) -> "Cells":
        """Top and bottom swapped."""
        return Cells.from_strips(self.xs, -self.ys, self.bits).at(self.x, self.y)

    def clipped(self, area: Rect) -> "Cells":
        inside = self.bounds and self.bounds.overlap(area)
        if inside is None:
            return EMPTY
        if inside == self.bounds:
            return self
        inside = inside.moved(-self.x, -self.y)
        rows = slice(*np.searchsorted(self.ys, [inside.y, inside.bottom]))
        xs = self.xs[rows]
        mask = lowest_bits(inside.right - xs) & ~lowest_bits(inside.x - xs)
        return Cells.from_strips(xs, self.ys[rows], self.bits[rows] & mask[:, None], self.x, self.y)

    def with_states_below(self, states: int) -> "Cells":
        """Without the cells whose state a rule of so many states lacks."""
        if (1 << self.planes) <= states:
            return self
        return Cells.from_strips(self.xs, self.ys, states_below(self.bits, states), self.x, self.y)

    def __bool__(self) -> bool:
        return len(self.xs) > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cells) and (self.x, self.y, self.shape) == (other.x, other.y, other.shape)

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.shape))

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        """(x, y, state) of each cell. For small sets: `points` is the fast way."""
        xs, ys, states = (array.tolist() for array in self.points())
        return ((self.x + x, self.y + y, state) for x, y, state in zip(xs, ys, states, strict=True))

    def __repr__(self) -> str:
        return f"Cells({self.population} in {self.bounds})"


EMPTY = Cells(0, 0, np.empty(0, np.int64), np.empty(0, np.int64), np.empty((0, 1), np.int64))


def states_below(bits: NDArray[Any], states: int) -> NDArray[Any]:
    """Words [any, plane, ...] without the cells in `states` or above, and without the planes that only those use."""
    if (1 << bits.shape[1]) <= states:
        return bits
    highest = states - 1
    above = np.zeros_like(bits[:, 0])
    for plane in range(bits.shape[1]):  # each higher bit overrules the lower ones
        above = bits[:, plane] & above if (highest >> plane) & 1 else bits[:, plane] | above
    return bits[:, : highest.bit_length()] & ~above[:, None]


def _check_span(width: int, height: int) -> None:
    if max(width, height) > MAX_SPAN:
        raise GlowlifeError("the cells lie more than 2^62 apart, which only macrocell (.mc) can hold")


def lowest_bits(counts: Words) -> Words:
    """For each count, a strip with so many cells at its left end."""
    return np.where(counts >= 64, -1, ~(-1 << np.clip(counts, 0, 63)))


@kernel
def _align(xs: Words, ys: Words, bits: Words, left: int, out_xs: Words, out_ys: Words, out_bits: Words) -> int:
    """Cut strips in reading order at every 64th column from `left`, and merge the pieces. Returns their number."""
    count = 0
    for strip in range(len(xs)):
        y = ys[strip] - ys[0]
        offset = (xs[strip] - left) & 63
        for half in range(2 if offset else 1):
            x = xs[strip] - left - offset + 64 * half
            for plane in range(bits.shape[1]):
                word = shift_down(bits[strip, plane], 64 - offset) if half else bits[strip, plane] << offset
                if not word:
                    continue
                # An earlier strip can reach one column further right, so look back before appending.
                place = count
                while place and out_ys[place - 1] == y and out_xs[place - 1] >= x:
                    place -= 1
                if place == count or out_xs[place] != x:
                    if place < count:
                        out_xs[count], out_ys[count] = out_xs[place], y
                        for moved in range(bits.shape[1]):
                            out_bits[count, moved], out_bits[place, moved] = out_bits[place, moved], 0
                    out_xs[place], out_ys[place] = x, y
                    count += 1
                out_bits[place, plane] |= word
    return count


@kernel
def _list_cells(xs: Words, ys: Words, bits: Words, out_xs: Words, out_ys: Words, states: NDArray[np.uint8]) -> None:
    count = 0
    for strip in range(len(xs)):
        live = live_cells(bits, strip)
        while live:
            column = trailing_zeros(live)
            live &= live - 1
            state = state_at(bits, strip, column)
            out_xs[count], out_ys[count], states[count] = xs[strip] + column, ys[strip], state
            count += 1

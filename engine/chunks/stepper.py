"""The chunk engine as `World` sees it."""

import contextlib
import math
import time
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.cells import EMPTY, Cells, states_below
from engine.chunks import readout, transfer
from engine.chunks.pool import BLOCK, FREED, HIGH_WATER, MARGIN, SIZE, bytes_per_chunk, enlarged, new_pool
from engine.chunks.schedule import AWAKE, enlarged_schedule, new_schedule, report_everything
from engine.chunks.visit import Pass
from engine.chunks.workers import Workers
from engine.edits import Mode
from engine.errors import GlowlifeError
from engine.kernel.program import program_for
from engine.memory import check_spare, outgrown
from engine.rect import Rect
from engine.rules import Rule
from engine.tree import Tree

# Chunks count in 64 bits from an origin that can be anywhere. Cells would need centuries to fly from here to overflow.
_REACH = Rect(0, 0, 0, 0).grown(2**61 + 2**32)
_FIRST_CAPACITY = 64
_GROWTH = 8  # slots cost nothing until they are used, and each copy of the pool holds up a frame
_MANY = 4096  # chunks, whose memory is worth a thought
_LONGEST_CALL = 0.02  # seconds in compiled code, after which Ctrl+C gets its turn
_IDLE_STRIDE = 2**20  # the generations that a world asleep skips when it is asked to run on and on


class ChunkStepper:
    """Empty until `load` or `restore`."""

    name = "chunks"
    leaps = False

    def __init__(self, rule: Rule, memory_limit: int) -> None:
        self.generation = 0
        self.rule = rule
        self._program = program_for(rule)
        self._memory_limit = memory_limit
        self._most_chunks = memory_limit // bytes_per_chunk(rule.planes)
        self._visits_per_second = 1e6
        self._pass: tuple[int, int] | None = None  # the length and parity for which sleeping chunks may sleep on
        self._population: int | None = None

    def load(self, cells: Cells | Tree, generation: int) -> Self:
        self._load(cells.to_cells())
        self.generation = generation
        return self

    def restore(self, copy: transfer.ChunkCopy, generation: int) -> Self:
        """From a world on the same grid. Whole chunks go back many times faster than their cells would."""
        self._begin_at(*copy.origin)
        rows = states_below(copy.rows, self.rule.states)
        live = rows.any(axis=(1, 2))
        places, rows = (copy.places, rows) if live.all() else (copy.places[live], rows[live])
        while len(self._pool.sides) <= len(places):
            self._grow()
        # A new pool hands out its slots in order.
        xs, ys = np.ascontiguousarray(places.T) * SIZE
        transfer.put_strips(self._pool, xs, ys, np.ones((len(xs), 1), np.int64), 0, 0, transfer.RESERVE)
        self._pool.rows.reshape(-1, 2, self.rule.planes, SIZE)[1 : len(rows) + 1, 0, : rows.shape[1]] = rows
        self.generation = generation
        return self

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = readout.tally(self._pool, self._tallies)
        return self._population

    @property
    def bounds(self) -> Rect | None:
        left, top, right, bottom = readout.find_edges(self._pool)
        return Rect.between(left, top, right, bottom).moved(*self._origin) if left < right else None

    @property
    def nbytes(self) -> int:
        return int(self._pool.header[HIGH_WATER]) * bytes_per_chunk(self.rule.planes)

    @property
    def snapshot_cost(self) -> int:
        return self.nbytes

    @property
    def awake(self) -> int:
        """How many chunks the next pass will visit, if it is like the last."""
        return int(self._schedule.counts[AWAKE])

    def snapshot_suits(self, rule: Rule) -> bool:
        return rule.topology == self.rule.topology

    def reaches(self, area: Rect) -> bool:
        return self._local(area) == area.moved(-self._origin[0], -self._origin[1])

    def advance(self, target: int | None, deadline: float | None) -> None:
        """Always does some work, however late it is."""
        while target is None or self.generation < target:
            remaining = _IDLE_STRIDE if target is None else target - self.generation
            length = min(remaining, MARGIN)
            parity = self.generation % 2 if self.rule.alternates else 0
            if self._pass != (length, parity):
                self._wake_everything()
                self._pass = length, parity
            self._run(remaining // length, length, parity, deadline)
            if (deadline is not None and time.perf_counter() >= deadline) or (target is None and not self.awake):
                break
        slots, freed = self._pool.header[HIGH_WATER], self._pool.header[FREED]
        if slots > _MANY and slots - freed < slots // _GROWTH:
            self._load(self.extract(None))  # hand the memory back

    def put(self, cells: Cells, mode: Mode) -> None:
        if mode == "erase":
            self._put(cells.clipped(_REACH.moved(*self._origin)), transfer.ERASE)
            return
        if cells.bounds and not self.reaches(cells.bounds):
            self._load(self.extract(None), also=cells.bounds)
        self._put(cells, transfer.RESERVE)  # so that an edit past the memory limit changes nothing
        self._put(cells, transfer.ADD)

    def clear(self, area: Rect) -> None:
        if local := self._local(area):
            self._pass = self._population = None
            transfer.clear_area(self._pool, local)

    def extract(self, area: Rect | None) -> Cells:
        if area is None:
            return self.freeze().thaw()
        local = self._local(area)
        return self._copy(local).thaw().clipped(area) if local else EMPTY

    contents = extract

    def retire(self) -> None:
        """Its snapshots are copies already."""

    def freeze(self) -> transfer.ChunkCopy:
        return self._copy(None)

    def raster(self, area: Rect, shift: int, out: NDArray[np.uint8]) -> None:
        # The origin, as the nearest corner of a pixel and the cells from there.
        corners = [(origin + ((1 << shift) >> 1)) >> shift for origin in self._origin]
        offsets = [origin - (corner << shift) for origin, corner in zip(self._origin, corners, strict=True)]
        left, top = area.x - corners[0], area.y - corners[1]
        if max(abs(left), abs(top)) > 2**62:
            return
        if shift < readout.BLOCK_SHIFT:
            pad = readout.PADDING
            canvas = np.zeros((area.height + 2 * pad, area.width + 2 * pad), np.uint8)
            readout.draw_cells(self._pool, left - pad, top - pad, shift, canvas)
            out[:] = canvas[pad:-pad, pad:-pad]
        elif self.population:  # which brings the tallies up to date
            # With pixels over 2^63 wide, all that matters is which side of the corner a cell lies on.
            offset_x, offset_y = (min(max(offset, -(2**62)), 2**62) for offset in offsets)
            frame = readout.Frame(left, top, offset_x, offset_y, min(shift, 63))
            places = self._pool.places[: self._pool.header[HIGH_WATER]]
            sums = np.zeros(out.shape, np.float32)
            readout.draw_blocks(places, self._tallies, frame, math.ldexp(256, -2 * shift), sums, out)

    def _load(self, cells: Cells, also: Rect | None = None) -> None:
        """Start afresh, about the middle of some cells and of an area that must be in reach too."""
        grid = self.rule.topology
        area = Rect.around([cells.bounds, also]) or Rect(0, 0, 0, 0)
        if max(area.width, area.height) > 2**62 + 64:
            raise GlowlifeError("the chunk engine cannot hold cells more than 2^62 apart")
        # The origin is on a block's corner, so that a block never straddles two pixels.
        self._begin_at(
            0 if grid.width else (area.x + area.width // 2) // BLOCK * BLOCK,
            0 if grid.height else (area.y + area.height // 2) // BLOCK * BLOCK,
        )
        self._put(cells, transfer.ADD)

    def _begin_at(self, x: int, y: int) -> None:
        grid = self.rule.topology
        self._origin = x, y
        self._pass = self._population = None
        self._pool = new_pool(_FIRST_CAPACITY, self.rule.planes, grid.width, grid.height, grid.wraps)
        self._schedule = new_schedule(_FIRST_CAPACITY)
        self._tallies = np.zeros((_FIRST_CAPACITY, readout.BLOCKS, readout.BLOCKS), np.uint16)

    def _local(self, area: Rect) -> Rect | None:
        return area.moved(-self._origin[0], -self._origin[1]).overlap(_REACH.grown(2**60))

    def _copy(self, local: Rect | None) -> transfer.ChunkCopy:
        return transfer.ChunkCopy.of(self._pool, self._origin, transfer.slots_in(self._pool, local))

    def _put(self, cells: Cells, mode: int) -> None:
        self._pass = self._population = None
        if mode != transfer.ERASE and transfer.needs_more_chunks(cells, self._most_chunks):
            raise outgrown(self._memory_limit)
        left, top = cells.x - self._origin[0], cells.y - self._origin[1]
        done = 0
        while done < len(cells.xs):
            done += transfer.put_strips(
                self._pool, cells.xs[done:], cells.ys[done:], cells.bits[done:], left, top, mode
            )
            if done < len(cells.xs):
                self._grow()

    def _wake_everything(self) -> None:
        self._pass = None
        report_everything(self._pool, self._schedule)
        while Workers(self._pool, self._schedule, Pass(self._program, 0, 0)).run(1, 0).pool_is_full:
            self._grow()

    def _run(self, passes: int, length: int, parity: int, deadline: float | None) -> None:
        """Run passes until they are done, the deadline comes or the pool has had to grow."""
        workers = Workers(self._pool, self._schedule, Pass(self._program, parity, length))
        try:
            while passes and self.awake:
                start = time.perf_counter()
                seconds = _LONGEST_CALL if deadline is None else min(deadline - start, _LONGEST_CALL)
                # Half the time, as the visits ahead may cost more than those behind.
                budget = max(int(seconds / 2 * self._visits_per_second), 256)
                done, visits, full = workers.run(min(passes, budget), budget)
                if done:
                    self.generation += done * length
                    self._population = None
                passes -= done
                now = time.perf_counter()
                if visits >= budget:
                    self._visits_per_second = min(visits / (now - start), 2 * self._visits_per_second)
                if full:
                    self._grow()
                if full or (deadline is not None and now >= deadline):
                    return
            self.generation += passes * length  # all asleep: nothing will ever change
        finally:
            workers.dismiss()

    def _grow(self) -> None:
        capacity = len(self._pool.sides)
        if capacity >= self._most_chunks:
            raise outgrown(self._memory_limit)
        for growth in (_GROWTH, 2):  # a system that limits addresses counts the unused slots too
            with contextlib.suppress(MemoryError):
                self._enlarge(min(capacity * growth, self._most_chunks))
                return
        raise outgrown()

    def _enlarge(self, capacity: int) -> None:
        pool, schedule = enlarged(self._pool, capacity), enlarged_schedule(self._schedule, capacity)
        tallies = np.zeros((capacity, *self._tallies.shape[1:]), np.uint16)
        if capacity > _MANY:
            check_spare()
        tallies[: len(self._tallies)] = self._tallies
        self._pool, self._schedule, self._tallies = pool, schedule, tallies

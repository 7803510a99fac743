"""Stream frames into a GIF. Each holds only the box that changed, and in it the unchanged may show through."""

import struct
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np

from game.recording.colours import TRANSPARENT, Indices
from game.recording.lzw import Compressor

MAX_FPS = 50  # players slow a delay of one hundredth of a second down to ten
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_FRAME = 1 << 2


def write_gif(
    file: BinaryIO, frames: Iterable[Indices], colours: list[tuple[int, int, int]], size: tuple[int, int], fps: float
) -> None:
    depth = max((len(colours) - 1).bit_length(), 2)
    file.write(b"GIF89a" + struct.pack("<HHBBB", *size, 0xF0 | (depth - 1), 1, 0))
    file.write(b"".join(map(bytes, colours)).ljust(3 << depth, b"\0") + _LOOP_FOR_EVER)
    compressor = Compressor()
    shown = np.full(size[::-1], TRANSPARENT, np.uint8)
    for number, frame in enumerate(frames):
        delay = int((number + 1) * 100 / fps + 0.5) - int(number * 100 / fps + 0.5)  # so that rounding never adds up
        rows, columns = box = _changed_box(frame != shown)
        file.write(b"!\xf9\x04" + struct.pack("<BHBB", _KEEP_FRAME | (number > 0), delay, TRANSPARENT, 0))
        extent = columns.stop - columns.start, rows.stop - rows.start
        file.write(b"," + struct.pack("<4HB", columns.start, rows.start, *extent, 0))
        file.write(compressor.compress(frame[box], shown[box]))
        shown = frame
    file.write(b";")


def bytes_to_change(shown: Indices, frame: Indices) -> int:
    box = _changed_box(frame != shown)
    return len(Compressor().compress(frame[box], shown[box]))


def _changed_box(changed: np.ndarray) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
    if not len(rows):
        return slice(0, 1), slice(0, 1)
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)

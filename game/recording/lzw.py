"""GIF's compression, with one liberty: a pixel that has not changed may be written as itself or as transparent.

Taking whichever carries on the current match, and using narrow codes for few colours, makes smaller files than Pillow's
compressor, which can do neither.
"""

import numpy as np
from numpy.typing import NDArray

from engine.jit import inlined, kernel

Bytes = NDArray[np.uint8]
_CODES = 4096
_LOOK_AHEAD = 24


class Compressor:
    """Index 0 is transparent."""

    def __init__(self) -> None:
        self._longer = np.zeros(256 * _CODES, np.uint16)  # [index, code]: the code for that string and one more index
        self._filled = np.zeros(_CODES, np.uint32)  # where in `_longer` each code was put, to clear it quickly

    def compress(self, pixels: Bytes, before: Bytes) -> bytes:
        """An image's data, in GIF's blocks. `before` is what the screen shows already."""
        depth = max(int(pixels.max()).bit_length(), 2)
        # Where much has moved, letting the rest show through costs more than it saves. So try both.
        data = min((self._codes(pixels, backdrop, depth) for backdrop in (before, np.zeros_like(before))), key=len)
        blocks = (data[start : start + 255] for start in range(0, len(data), 255))
        return bytes([depth]) + b"".join(bytes([len(block)]) + block for block in blocks) + b"\0"

    def _codes(self, pixels: Bytes, before: Bytes, depth: int) -> bytes:
        out = np.empty(2 * pixels.size + 16, np.uint8)
        return out[: _compress(pixels.ravel(), before.ravel(), depth, self._longer, self._filled, out)].tobytes()


@inlined
def _opening_index(pixels: Bytes, before: Bytes, start: int) -> int:
    """For the first pixel of a match: transparent, unless its own colour runs on further."""
    colour = int(np.int64(pixels[start]))
    for at in range(start, min(start + _LOOK_AHEAD, len(pixels))):
        if pixels[at] != before[at]:
            return colour
        if pixels[at] != colour:
            return 0
    return 0


@kernel
def _compress(
    pixels: Bytes, before: Bytes, depth: int, longer: NDArray[np.uint16], filled: NDArray[np.uint32], out: Bytes
) -> int:
    clear = 1 << depth
    free, width = clear + 2, depth + 1  # the next code to be given out, and a code's bits
    waiting, waiting_bits = clear, width  # what has yet to fill a byte
    at = length = 0
    index = _opening_index(pixels, before, 0)
    while at < len(pixels):
        code = index
        at += 1
        while at < len(pixels):
            place = np.uint32(at)
            same = pixels[place] == before[place]
            index = 0 if same and index == 0 else int(np.int64(pixels[place]))
            found = longer[np.uint32(index * _CODES + code)]
            if same and not found:
                index ^= pixels[place]  # the other of the two
                found = longer[np.uint32(index * _CODES + code)]
            if not found:
                break
            code = found
            at += 1
        waiting |= code << waiting_bits
        waiting_bits += width
        if free == (1 << width) and width < 12:
            width += 1
        if at < len(pixels):
            index = _opening_index(pixels, before, at)
        if at < len(pixels) and free < _CODES:
            filled[free] = index * _CODES + code
            longer[filled[free]] = free
            free += 1
        else:  # the table is full, or the image is done
            waiting |= (clear if at < len(pixels) else clear + 1) << waiting_bits
            waiting_bits += width if at < len(pixels) else width + 7
            for used in range(clear + 2, free):
                longer[filled[used]] = 0
            free, width = clear + 2, depth + 1
        while waiting_bits >= 8:
            out[length] = waiting & 255
            length += 1
            waiting >>= 8
            waiting_bits -= 8
    return length

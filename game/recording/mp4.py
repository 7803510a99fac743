"""Stream frames through ffmpeg, which the imageio-ffmpeg package brings."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import pygame

from engine.errors import GlowlifeError

_ENCODING = [
    *("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"),  # what every player takes
    *("-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"),
    *("-c:v", "libx264", "-preset", "veryfast", "-crf", "17", "-movflags", "+faststart", "-f", "mp4"),
]


def find_ffmpeg() -> str:
    import imageio_ffmpeg

    try:
        return imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:  # a system that the package has no ffmpeg for
        raise GlowlifeError("MP4 needs the ffmpeg program on this system: install it, or save a GIF") from None


def write_mp4(file: BinaryIO, frames: Iterable[pygame.Surface], size: tuple[int, int], fps: float) -> None:
    """ffmpeg writes to the file by its name, because it must go back to the start when it ends."""
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*size), "-r", str(fps), "-i", "-"]
    command = [find_ffmpeg(), "-v", "error", "-y", *source, *_ENCODING, f"file:{Path(file.name).absolute()}"]
    with tempfile.TemporaryFile() as complaints:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints)
        try:
            assert ffmpeg.stdin
            with contextlib.suppress(BrokenPipeError), ffmpeg.stdin:  # its complaint says why it stopped
                for frame in frames:
                    ffmpeg.stdin.write(pygame.image.tobytes(frame, "RGB"))
            failed = ffmpeg.wait()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        complaints.seek(0)
        complaint = complaints.readline().decode(errors="replace").strip()
        if failed or complaint:
            raise OSError(f"ffmpeg failed: {complaint or f'status {failed}'}")

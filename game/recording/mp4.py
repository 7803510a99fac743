"""Stream frames through ffmpeg, which the imageio-ffmpeg package brings."""

import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO, BinaryIO

import pygame

from engine.errors import GlowlifeError, is_closed_pipe

_ENCODING = [
    *("-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"),  # what every player takes
    *("-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"),
    *("-c:v", "libx264", "-preset", "veryfast", "-crf", "17", "-movflags", "+faststart", "-f", "mp4"),
]
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # or Windows opens one for ffmpeg when the game has none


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
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints, creationflags=_NO_CONSOLE)
        try:
            assert ffmpeg.stdin
            _feed(ffmpeg.stdin, frames)
            failed = ffmpeg.wait()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        complaints.seek(0)
        complaint = complaints.readline().decode(errors="replace").strip()
        if failed or complaint:
            raise OSError(f"ffmpeg failed: {complaint or f'status {failed}'}")


def _feed(pipe: IO[bytes], frames: Iterable[pygame.Surface]) -> None:
    try:
        with pipe:
            for frame in frames:
                pipe.write(pygame.image.tobytes(frame, "RGB"))
    except OSError as error:
        if not is_closed_pipe(error):  # if ffmpeg has stopped, its complaint says why
            raise

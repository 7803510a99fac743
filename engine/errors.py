"""The errors that a user can cause. Each carries one line that names the cause, fit to show as it is."""

import errno
import sys


class GlowlifeError(Exception):
    """Bad input, or a job past a stated limit."""


class MemoryLimitError(GlowlifeError):
    """The world cannot grow any further. It is intact at the generation that it reports."""


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)

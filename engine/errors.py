"""The errors that a user can cause. Each carries one line that names the cause, fit to show as it is."""


class GlowlifeError(Exception):
    """Bad input, or a job past a stated limit."""


class MemoryLimitError(GlowlifeError):
    """The world cannot grow any further. It is intact at the generation that it reports."""

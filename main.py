"""Glowlife's entry point, from a checkout (`python main.py`) and once installed (`glowlife`)."""

import atexit
import os
import sys
import threading
from pathlib import Path


def main(*command: str) -> int:
    # Installed, `engine` and `game` sit beside this file inside the `glowlife` folder.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from game.cli import run_command_line

    status = 1
    atexit.register(lambda: _leave_jobs_behind(status))  # registered first, so it runs last
    status = run_command_line([*command, *sys.argv[1:]])
    return status


def _leave_jobs_behind(status: int) -> None:
    """Python ends a thread that is still at work by unwinding it, which aborts the process inside numpy's C++."""
    if threading.active_count() > 1:
        os._exit(status)


def screensaver() -> int:
    """`glowlife-screensaver`, for xscreensaver and Windows, which each want a program of its own."""
    return main("screensaver")


if __name__ == "__main__":
    sys.exit(main())

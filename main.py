"""Glowlife's entry point, from a checkout (`python main.py`) and once installed (`glowlife`)."""

import sys
from pathlib import Path


def main(*command: str) -> int:
    # Installed, `engine` and `game` sit beside this file inside the `glowlife` folder.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from game.cli import run_command_line

    return run_command_line([*command, *sys.argv[1:]])


def screensaver() -> int:
    """`glowlife-screensaver`, for xscreensaver and Windows, which each want a program of its own."""
    return main("screensaver")


if __name__ == "__main__":
    sys.exit(main())

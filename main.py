"""Glowlife's entry point, from a checkout (`python main.py`) and once installed (`glowlife`)."""

import sys
from pathlib import Path


def main() -> int:
    # Installed, `engine` and `game` sit beside this file inside the `glowlife` folder.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from game.cli import run_command_line

    return run_command_line(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())

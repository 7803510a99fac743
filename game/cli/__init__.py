"""The command line. Each command is one module with `add_arguments(parser)` and `run(args) -> int`.

A command's module imports numba and pygame only inside its functions, so that `--help` answers at once.
"""

import argparse
import importlib
import os
import sys
import tomllib
from typing import NoReturn

from engine.errors import GlowlifeError, is_closed_pipe
from engine.folders import ROOT
from engine.warming import UNCACHED, was_not_cached
from game.cli.report import complain, discard, prepare_streams, with_failure_in_a_box
from game.cli.tuning import interrupt_safely

DEFAULT_COMMAND = "play"
COMMANDS = {
    "play": "play in a window (the default: `glowlife PATTERN` is enough)",
    "run": "run patterns without a window, and print or save the result",
    "identify": "say what patterns are: their kind, period, speed, lifespan and name",
    "patterns": "list or search the library",
    "gif": "make a GIF, a PNG or an MP4 of a pattern, with no window",
    "screensaver": "a show that directs itself, on every monitor or inside xscreensaver",
}
USAGE_ERROR, INTERRUPTED, BROKEN_PIPE = 2, 130, 141  # exit statuses
_LITERAL = "\0"  # marks a word that came after `--`. No real argument can hold it


class _Parser(argparse.ArgumentParser):
    def parse(self, argv: list[str]) -> argparse.Namespace:
        """Options may come anywhere before a `--`. Left to itself, argparse would lose the `--` between its passes."""
        end = argv.index("--") + 1 if "--" in argv else len(argv)
        self.register("type", None, lambda word: word.removeprefix(_LITERAL))
        return self.parse_intermixed_args([*argv[:end], *(_LITERAL + word for word in argv[end:])])

    def error(self, message: str) -> NoReturn:
        complain(f"{message.replace(_LITERAL, '')} (see {self.prog} --help)")
        sys.exit(USAGE_ERROR)


def run_command_line(argv: list[str]) -> int:
    """Run one command and return its exit status. Whatever a user can cause ends in one line, not a traceback."""
    if sys.platform == "win32" and sys.stderr is None:
        return with_failure_in_a_box(lambda: _run(argv))
    return _run(argv)


def _run(argv: list[str]) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    interrupt_safely()
    prepare_streams()
    try:
        try:
            status = _dispatch(argv)
        finally:  # --help leaves by SystemExit
            sys.stdout.flush()
        if was_not_cached():
            complain(UNCACHED)
    except GlowlifeError as error:
        complain(str(error))
        return 1
    except MemoryError:
        complain("out of memory")
        return 1
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except OSError as error:
        discard(sys.stdout)
        if is_closed_pipe(error):
            return BROKEN_PIPE
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        return 1
    return status


def _dispatch(argv: list[str]) -> int:
    if argv[:1] == ["--version"]:
        print(f"glowlife {_version()}")
        return 0
    if argv and argv[0] in COMMANDS:
        name, *argv = argv
        parser = _Parser(f"glowlife {name}", description=COMMANDS[name])
    else:
        name = DEFAULT_COMMAND
        commands = "\n".join(f"  {command:<13}{summary}" for command, summary in COMMANDS.items())
        parser = _Parser(
            "glowlife",
            description="Conway's Game of Life, aglow. With no command, it opens the window.",
            epilog=f"commands, each with its own --help:\n{commands}\n\nglowlife --version prints the version.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = importlib.import_module(f"game.cli.{name}")
    command.add_arguments(parser)
    return command.run(parser.parse(argv))


def _version() -> str:
    if (project := ROOT / "pyproject.toml").exists():
        return tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"]
    from importlib.metadata import version

    return version("glowlife")

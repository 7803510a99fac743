"""The options that commands share."""

import argparse
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from engine.errors import GlowlifeError
from engine.numbers import parse_count
from engine.rules import parse_rule
from game.cli.report import complain

if TYPE_CHECKING:
    from engine.pattern import Pattern

T = TypeVar("T")
MAX_PIXELS = 16384


def option_type(parse: Callable[[str], T]) -> Callable[[str], T]:
    """An argparse `type` from a function that raises GlowlifeError."""

    def convert(text: str) -> T:
        try:
            return parse(text)
        except GlowlifeError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


count = option_type(parse_count)


def size(text: str) -> tuple[int, int]:
    """An argparse `type` for WxH in pixels."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match or not all(1 <= int(side) <= MAX_PIXELS for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a size: write one like 1280x720, at most {MAX_PIXELS} a side"
        )
    return int(match[1]), int(match[2])


def frame_rate(text: str) -> int:
    if not (text.isdecimal() and len(text) < 5 and 1 <= int(text) <= 1000):
        raise argparse.ArgumentTypeError(f"{text!r} is not a frame rate: give one from 1 to 1000")
    return int(text)


def add_pattern_arguments(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    """PATTERN (`args.pattern`, a list when `nargs` is "+"), with --rule and --seed."""
    parser.add_argument(
        "pattern",
        metavar="PATTERN",
        nargs=nargs,
        help="a file, - for standard input, a name from the library, soup[:WxH[:DENSITY]] or text:WORDS",
    )
    parser.add_argument(
        "--rule", type=option_type(parse_rule), help="in place of the pattern's own: B36/S23, Seeds, Life:T64,48"
    )
    parser.add_argument("--seed", type=count, metavar="N", help="makes a soup the same each time")


def pattern_from(source: str, args: argparse.Namespace) -> "Pattern":
    """Open a PATTERN under --rule and --seed, and say on standard error if any of it was left out."""
    from game.library.sources import open_pattern

    pattern = open_pattern(source, args.rule, args.seed)
    if pattern.notice:
        complain(f"{source}: {pattern.notice}")
    return pattern

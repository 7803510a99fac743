"""`glowlife identify`: say what patterns are."""

import argparse
import functools
import math
from typing import Any

from engine.warming import Compiling
from game.cli.options import add_pattern_arguments, pattern_from
from game.cli.report import printable, report_each

DEFAULT_SECONDS = 5.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser, "+")
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=DEFAULT_SECONDS,
        metavar="N",
        help=f"how long to watch each pattern before saying unknown (default {DEFAULT_SECONDS:g})",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a pattern")


def run(args: argparse.Namespace) -> int:
    return report_each(args.pattern, args.json, functools.partial(_identify_one, args))


def _identify_one(args: argparse.Namespace, source: str) -> tuple[dict[str, Any], str]:
    from game.library.verdicts import verdict_on

    identity, entry = verdict_on(pattern_from(source, args), args.seconds, compiling=Compiling.IF_FASTER)
    fields = {
        "kind": identity.kind,
        "period": identity.period,
        "displacement": identity.displacement,
        "settles_at": None if identity.period else identity.settles_at,
        "name": entry and entry.name,
    }
    move = f", moves by {identity.displacement}" if identity.velocity else ""
    return fields, printable(f"{source}: {identity}{move}" + (f" ({entry.name})" if entry else ""))


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time: give seconds, such as 30 or 0.5")
    return seconds

"""`glowlife patterns`: list or search the library."""

import argparse
import itertools
import json
import shutil
import textwrap

from engine.errors import GlowlifeError
from game import library
from game.library import Entry

_DESCRIBED_UP_TO = 8  # matches. More are listed a line each
_WIDEST = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "query", nargs="*", metavar="QUERY", help="words to look for in names, kinds, rules, figures and descriptions"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    query = " ".join(args.query)
    found = library.search(query)
    if not found:
        raise GlowlifeError(f"nothing in the library matches '{query}'{library.did_you_mean(query)}")
    if args.json:
        print("\n".join(map(_as_json, found)))
    elif len(found) <= _DESCRIBED_UP_TO:
        print("\n\n".join(map(_described, found)))
    elif query.strip():
        print(_table(found, found))
    else:
        groups = itertools.groupby(found, lambda entry: entry.heading)
        print("\n\n".join(f"{heading}\n{textwrap.indent(_table([*rows], found), '  ')}" for heading, rows in groups))
    return 0


def _as_json(entry: Entry) -> str:
    names = "name", "kind", "rule", "period", "path", "description", "velocity", "lifespan", "discoverer"
    return json.dumps({name: getattr(entry, name) or None for name in names}, default=str)


def _summary(entry: Entry) -> str:
    return " · ".join(filter(None, [entry.kind if entry.in_life else entry.rule_name, entry.facts]))


def _table(rows: list[Entry], aligned_with: list[Entry]) -> str:
    width = max(len(entry.name) for entry in aligned_with)
    return "\n".join(f"{entry.name:<{width}}  {_summary(entry)}" for entry in rows)


def _described(entry: Entry) -> str:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    texts = entry.description, entry.discoverer and f"Found by {entry.discoverer}", f"Source: {entry.source}"
    lines = (line for text in texts for line in textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="  "))
    return "\n".join([f"{entry.name}: {_summary(entry)}", *lines])

"""`glowlife run`: step patterns without a window."""

import argparse
import functools
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from engine.errors import GlowlifeError
from engine.numbers import COUNT_EXAMPLES
from game.cli.options import add_pattern_arguments, count, pattern_from
from game.cli.report import complain, printable, progress_bar, report_each

if TYPE_CHECKING:
    from engine.world import World

SLICE_SECONDS = 0.2  # between looks at the progress bar and Ctrl+C


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser, "+")
    parser.add_argument(
        "-g", "--generations", type=count, default=0, metavar="N", help=f"how far to run: {COUNT_EXAMPLES} (default 0)"
    )
    parser.add_argument("--engine", choices=["auto", "chunks", "hashlife"], default="auto", help="default: auto")
    parser.add_argument("-o", "--output", metavar="FILE", help="save as .rle, .cells, .lif or .mc, perhaps with .gz")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--print", action="store_true", help="draw the result in # and .")
    shown.add_argument("--json", action="store_true", help="print one JSON object a pattern")


def run(args: argparse.Namespace) -> int:
    from engine.formats import writer_for

    if args.output:
        if len(args.pattern) > 1:
            raise GlowlifeError(f"-o saves one pattern, and {len(args.pattern)} were given")
        writer_for(args.output)  # refuse a wrong extension before a long run, not after it
    return report_each(args.pattern, args.json, functools.partial(_run_one, args))


def _run_one(args: argparse.Namespace, source: str) -> tuple[dict[str, Any], str]:
    from engine.cells import EMPTY
    from engine.formats import save_pattern, to_picture
    from engine.formats.errors import naming
    from engine.world import World
    from game.library.credit import credited

    pattern = pattern_from(source, args)
    with naming(source):
        world = World.of(pattern, args.engine)
        pattern = replace(pattern, cells=EMPTY)  # the world has its own copy, and a large soup is large
        _advance(world, args.generations)
        picture = to_picture(world.contents()) if args.print else ""
    if args.output:
        result = replace(pattern, cells=world.contents(), generation=world.generation)
        save_pattern(credited(result), args.output)
    box = world.bounds
    fields = {"rule": str(world.rule), "generation": world.generation, "population": world.population, "bounds": box}
    where = f", {box.width:,} x {box.height:,} at ({box.x}, {box.y})" if box else ""
    summary = f"{source}: {world.rule}, generation {world.generation:,}, population {world.population:,}{where}"
    if args.print:
        complain(summary)  # standard output holds the picture alone, so that it can be read back
        return fields, picture
    return fields, printable(summary)


def _advance(world: "World", generations: int) -> None:
    start = world.generation
    if world.advance(start + generations, time.perf_counter() + SLICE_SECONDS):
        return
    with progress_bar() as report:
        while not world.advance(start + generations, time.perf_counter() + SLICE_SECONDS):
            report((world.generation - start) / generations)

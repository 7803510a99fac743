"""`glowlife gif`: a GIF, PNG or MP4 of a pattern, with no window."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from engine.errors import GlowlifeError
from engine.numbers import COUNT_EXAMPLES, counted
from game.cli.options import add_pattern_arguments, count, pattern_from, size
from game.cli.report import printable, progress_bar
from game.cli.tuning import unwinding_on_sigterm
from game.view.camera import MAX_ZOOM
from game.view.theme import DEFAULT_THEME, load_theme


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Whatever you leave out is chosen to suit the pattern."
    add_pattern_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="a .gif, .png or .mp4 (default: a new GIF in Pictures)")
    add("-g", "--generations", type=count, metavar="N", help=f"how many to show: {COUNT_EXAMPLES}")
    add("--start", type=count, default=0, metavar="N", help="the generation to start from (default 0)")
    add("--step", type=count, metavar="N", help="generations from one frame to the next")
    add("--fps", type=_number_between(0.01, 240), metavar="N", help="frames a second: at most 50 in a GIF")
    add("--size", type=size, metavar="WxH", help="in pixels")
    add(
        "--cell",
        type=_number_between(1e-200, MAX_ZOOM),
        metavar="PIXELS",
        help="the width of a cell, such as 8 or 0.25",
    )
    add("--theme", default=DEFAULT_THEME, metavar="T", help="a theme's name, or a .toml file")
    add("--grid", action="store_true", help="draw lines between the cells")
    add("--no-trails", action="store_true", help="the dead leave no trail")
    add("--caption", default="", metavar="TEXT", help="a line of text along the bottom")
    add("--zoom-out", action="store_true", help="pull back from single cells to the whole pattern as time speeds up")


@unwinding_on_sigterm()
def run(args: argparse.Namespace) -> int:
    from engine.world import World
    from game.recording.export import check_output, export, new_picture_path
    from game.recording.film import RenderOptions
    from game.recording.framing import film_of, still_of
    from game.recording.request import Request

    output = args.output or new_picture_path(".gif")
    check_output(output, args.fps)
    still = output.suffix.lower() == ".png"
    if args.step == 0 or (args.generations == 0 and not still):
        raise GlowlifeError("-g and --step must be at least 1")
    options = RenderOptions(
        load_theme(args.theme),
        grid=args.grid,
        trails=not args.no_trails,
        edge=args.cell != 1,
        caption=args.caption,
        full_quality=bool(args.size or args.cell),
        every_frame=bool(args.step or args.fps or (args.generations and not args.zoom_out)),
    )
    request = Request(args.generations, args.start, args.step, args.fps, args.size, args.cell, args.zoom_out)
    pattern = pattern_from(args.pattern, args)
    snapshot = World.of(pattern).snapshot()
    with progress_bar() as report:
        film = (still_of if still else film_of)(snapshot, request, report)
        quality = export(film, options, output, report)
    shown = math.ceil(film.length / quality.stride)
    length = "" if still else f", {counted(shown, 'frame')} in {film.seconds:.1f} s"
    kilobytes = math.ceil(output.stat().st_size / 1000)
    savings = f" (kept small with {quality}; --size or --cell gives full quality)" if str(quality) else ""
    print(printable(f"{output}: {film.size[0]} x {film.size[1]}{length}, {kilobytes:,} kB{savings}"))
    return 0


def _number_between(least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not between {least:g} and {most:g}")
        return float(text)

    return number

"""Getting compiled code ready: from the cache in a moment or, on the first launch, by compiling on two cores.

Helper processes only fill the cache. This process loads from it, and compiles whatever it does not find there.
"""

import multiprocessing
import os
import pkgutil
import signal
from collections.abc import Callable, Sequence
from typing import Any

# Before the first frame. This process starts at the top and a helper at the bottom.
FIRST = (
    "engine.warming:_step",
    "engine.warming:_edit",
    "game.view.painter:warm_up",
    "engine.warming:_read",
)
# While the game is being played.
LATER = (
    "engine.analysis.trials:warm_up",
    "engine.hashlife.warm:warm_up",
    "game.recording.export:warm_up",
    "engine.warming:_read_macrocell",
)


def warm_first(report: Callable[[float], None], helped: bool = True) -> None:
    """`report(share)` is called only if there turns out to be compiling to do."""
    from numba.core import event

    helpers: list[Any] = []
    done = 0

    class Watch(event.Listener):
        def on_start(self, _: object) -> None:
            if helped and not helpers:
                helpers.append(_start_helper(FIRST[:0:-1]))
            report(done / len(FIRST))

        def on_end(self, _: object) -> None: ...

    with event.install_listener("numba:compile", Watch()):
        for name in FIRST:
            pkgutil.resolve_name(name)()
            done += 1


def warm_later() -> None:
    """For a thread. Compiling is mostly Python, which in this process would make the window stutter."""
    from engine.hashlife.warm import promised

    promised.set()
    _start_helper(LATER, politely=True).join()
    _run(LATER)


def _start_helper(names: Sequence[str], politely: bool = False) -> Any:
    helper = multiprocessing.get_context("spawn").Process(target=_help, args=(names, politely), daemon=True)
    helper.start()
    return helper


def _help(names: Sequence[str], politely: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the game ends its helpers
    if politely and hasattr(os, "nice"):
        os.nice(5)
    _run(names)


def _run(names: Sequence[str]) -> None:
    for name in names:
        pkgutil.resolve_name(name)()


def _step() -> None:
    from engine.cells import Cells
    from engine.world import World

    World(Cells.of([(0, 0), (1, 0), (2, 0)]), engine="chunks").step(9)


def _edit() -> None:
    from engine.cells import Cells
    from engine.edits import Edit
    from engine.rect import Rect
    from engine.world import World

    world = World(Cells.of([(0, 0), (9, 9)]), engine="chunks")
    scattered = Cells.of((64 * n, 0) for n in range(300))  # enough to make the world grow its arrays
    world.apply(Edit(0, scattered, clears=Rect(0, 0, 1, 1)))
    world.restore(world.snapshot())
    world.extract(world.bounds).points()


def _read() -> None:
    from engine.formats import read_pattern, to_rle

    to_rle(read_pattern(b"3o!", "a blinker"))


def _read_macrocell() -> None:
    from engine.formats import read_pattern

    read_pattern(b"[M2]\n***$\n4 0 0 0 1\n", "a blinker")

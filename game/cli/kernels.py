"""The compiled code that the game gets ready ahead of time. Each function calls its kernels once."""

from engine import warming


def _warm_painter() -> None:
    from game.view.painter import warm_up

    warm_up()


def _warm_gif_encoder() -> None:
    from game.recording.export import warm_up

    warm_up()


# Before the first frame. On the first launch this process starts at the front, and a helper at the back.
FIRST = (warming.warm_stepping, warming.warm_editing, _warm_painter, warming.warm_rle)
# While the game is being played.
LATER = (warming.warm_trials, warming.warm_hashlife, _warm_gif_encoder, warming.warm_macrocell)

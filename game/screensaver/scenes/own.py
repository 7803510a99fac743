"""A pattern from the user's own folder."""

from dataclasses import replace
from pathlib import Path

from engine.errors import GlowlifeError
from engine.formats import is_pattern_name, load_pattern
from game.screensaver.action_camera import ActionCamera
from game.screensaver.scene import Scene, SceneOptions, steady
from game.view.camera import Camera

# The show must stay light on memory and on the processor.
LARGEST_FILE = 2 * 2**20
MOST_CELLS = 2 * 10**6


def files_in(folder: Path) -> list[Path]:
    """With those in its subfolders, but nothing hidden."""
    return sorted(path for path in folder.rglob("[!.]*") if is_pattern_name(path.name))


def own_pattern(options: SceneOptions, path: Path) -> Scene:
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise GlowlifeError(f"{path}: the screensaver shows files of up to {LARGEST_FILE // 2**20} MB")
    except OSError as error:
        raise GlowlifeError(f"{path}: {error.strerror}") from error
    pattern = load_pattern(path)
    if not 0 < pattern.cells.population <= MOST_CELLS:
        raise GlowlifeError(f"{path}: the screensaver shows patterns of 1 to {MOST_CELLS:,} cells")
    whole = Camera.fitting(pattern.cells.bounds, options.size, 0.14, 26)
    camera = ActionCamera(whole, far=min(whole.zoom / 2, 4), near=min(whole.zoom * 8, 26))
    pattern = replace(pattern, name=pattern.name or path.name)
    speed = steady(15 if whole.zoom > 4 else 60)
    return Scene(pattern, pattern.author, camera, speed, options.seconds, stirs=2, least_activity=0.0003, repeats=True)

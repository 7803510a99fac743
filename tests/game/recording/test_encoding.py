import io
import tracemalloc
from dataclasses import replace

import imageio_ffmpeg
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from engine.errors import GlowlifeError
from engine.world import World
from game.recording.export import export, new_picture_path
from game.recording.film import RenderOptions
from game.recording.framing import film_of
from game.recording.gif import write_gif
from game.recording.request import Request
from game.view.theme import load_theme
from tests.oracle import picture
from tests.programs import needs, run_program

STYLE = RenderOptions(load_theme())


def encoded(frames, colours=256, fps=25):
    file = io.BytesIO()
    write_gif(file, frames, [(index, 0, 0) for index in range(colours)], frames[0].shape[::-1], fps)
    return file


def blinker_film(**options):
    return film_of(World(picture("###")).snapshot(), Request(size=(64, 48), **options))


def changing_frames(seed, colours, shape, change):
    random = np.random.default_rng(seed)
    frames = [random.integers(1, colours, shape, np.uint8)]
    for _ in range(3):
        frames.append(np.where(random.random(shape) < change, random.integers(1, colours, shape, np.uint8), frames[-1]))
    return frames


@given(st.integers(0, 99), st.integers(2, 256), st.integers(1, 150), st.integers(1, 150), st.floats(0, 1))
def test_pillow_decodes_every_frame_to_what_went_in(seed, colours, width, height, change):
    frames = changing_frames(seed, colours, (height, width), change)
    decoded = ImageSequence.Iterator(Image.open(encoded(frames, colours)))
    assert np.array_equal([np.asarray(frame.convert("RGB"))[..., 0] for frame in decoded], frames)


@needs("gifsicle")
def test_gifsicle_finds_no_fault_at_any_length():
    frames = [
        np.pad(changing_frames(n, 4, (1, n), 1)[0], ((0, 0), (0, 600 - n)), constant_values=1) for n in range(1, 600)
    ]
    result = run_program("gifsicle", "-O2", input=encoded(frames, 4).getvalue())
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("fps", [0.5, 7, 24, 30, 49.9, 50])
def test_delays_are_honoured_and_do_not_drift(fps):
    image = Image.open(encoded([np.ones((1, 1), np.uint8)] * 300, fps=fps))
    delays = np.array([frame.info["duration"] for frame in ImageSequence.Iterator(image)])
    assert delays.min() >= 20
    assert np.abs(delays.cumsum() - 1000 / fps * np.arange(1, 301)).max() <= 5.001


def test_a_frame_holds_only_what_changed():
    first = changing_frames(1, 256, (100, 100), 0)[0]
    second = first.copy()
    second[40:43, 70] = first[40:43, 70] % 255 + 1
    image = Image.open(encoded([first, second]))
    image.seek(1)
    assert image.tile[0].extents == (70, 40, 71, 43)


def test_a_long_gif_needs_no_more_memory_than_a_short_one(tmp_path):
    peaks = []
    for length in (20, 20, 300):
        film = blinker_film(generations=length)
        tracemalloc.start()
        export(film, STYLE, tmp_path / "x.gif")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 300_000  # 300 frames would take 900 kB at a byte a pixel


@pytest.mark.parametrize("name", ["old.gif", "old.mp4"])
@pytest.mark.parametrize(
    ("trouble", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "full"), GlowlifeError)]
)
def test_a_failed_export_keeps_the_older_file_and_leaves_no_other(tmp_path, name, trouble, seen):
    (tmp_path / name).write_text("older")

    def fail_half_way(share):
        if share > 0.5:
            raise trouble

    with pytest.raises(seen):
        export(blinker_film(generations=20), STYLE, tmp_path / name, fail_half_way)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "older"}


def test_a_video_repeats_a_short_loop(tmp_path):

    export(replace(blinker_film(), fps=5), STYLE, tmp_path / "-x y.mp4")
    assert imageio_ffmpeg.count_frames_and_secs(tmp_path / "-x y.mp4") == (20, pytest.approx(4, abs=0.5))


def test_each_new_picture_gets_a_new_name():
    for _ in range(3):
        new_picture_path(".gif").touch(exist_ok=False)
    assert len(list(new_picture_path(".gif").parent.iterdir())) == 3

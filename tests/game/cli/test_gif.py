from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image, ImageSequence

from engine.cells import Cells
from engine.formats import save_pattern
from engine.pattern import Pattern
from engine.rect import Rect
from game.cli import run_command_line
from game.library.sources import open_pattern
from game.recording import gif_quality
from game.recording.export import new_picture_path
from tests.oracle import FAMILIES, as_dict, naive_run, random_cells, random_rule

EXACT = ["--theme", "classic", "--cell", "1"]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def gif(*arguments, output="x.gif"):
    assert run_command_line(["gif", *arguments, "-o", output]) == 0
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(output))]


def assert_shows(frames, worlds):
    """Each frame is exactly a world, all seen from one place: white where alive, and grey where dying."""
    rows, columns = np.nonzero(frames[0].any(-1))
    x, y = min(x for x, _ in worlds[0]) - int(columns.min()), min(y for _, y in worlds[0]) - int(rows.min())
    for frame, world in zip(frames, worlds, strict=True):
        states = Cells.of((*place, state) for place, state in world.items()).to_array(Rect(x, y, *frame.shape[1::-1]))
        assert np.count_nonzero(states) == len(world)
        assert np.array_equal((frame == 255).all(-1), states == 1) and np.array_equal(frame.any(-1), states > 0)


@pytest.mark.parametrize("family", FAMILIES)
def test_classic_pixels_are_the_cells_in_every_family(family):
    random = np.random.default_rng(4)
    rule = random_rule(random, family)
    cells = random_cells(random, rule, 12)
    save_pattern(Pattern(cells, rule), "in.rle")
    frames = gif("in.rle", "-g", "9", "--start", "2", "--step", "3", *EXACT)
    assert_shows(frames, [naive_run(as_dict(cells), generation, rule) for generation in (2, 5, 8)])


@pytest.mark.parametrize("name", ["block", "glider", "gosper-glider-gun"])
def test_g_gives_a_frame_for_each_generation(name):
    cells = as_dict(open_pattern(name).cells)
    assert_shows(gif(name, "-g", "35", *EXACT), [naive_run(cells, generation) for generation in range(35)])


def test_a_still_shows_the_generation_asked_for():
    cells = as_dict(open_pattern("r-pentomino").cells)
    assert_shows(gif("r-pentomino", "--start", "20", "-g", "80", *EXACT, output="x.PNG"), [naive_run(cells, 100)])


def test_a_loop_runs_from_its_last_frame_into_its_first():
    loop, longer = gif("pulsar"), gif("pulsar", "-g", "4")
    assert len(loop) == 3 and Image.open("x.gif").info["loop"] == 0
    assert np.array_equal(longer[3], longer[0])


def test_options_override_the_defaults():
    basics = ["glider", "--size", "201x99", "--cell", "12", "--fps", "10", "-g", "6"]
    plain = gif(*basics)
    assert (len(plain), plain[0].shape, Image.open("x.gif").info["duration"]) == (6, (99, 201, 3), 100)
    for option in (["--grid"], ["--no-trails"], ["--caption", "$(%s) <b>"], ["--theme", "paper"], ["--start", "1"]):
        assert np.abs(gif(*basics, *option)[0].astype(int) - plain[0]).max() > 15, option


def test_a_busy_gif_is_thinned_unless_its_scale_is_given(monkeypatch, capsys):
    monkeypatch.setattr(gif_quality, "_BUDGET", 500_000)
    soup = ["soup", "--seed", "1", "--rule", "Life:T200,200", "-g", "15"]
    full, full_size = gif(*soup, "--cell", "2"), Path("x.gif").stat().st_size
    thin, thin_size = gif(*soup), Path("x.gif").stat().st_size
    assert thin_size == pytest.approx(500_000, rel=0.25) and full_size > 1_000_000
    assert len(thin) == len(full) == 15
    assert ["kept small" in line for line in capsys.readouterr().out.splitlines()] == [False, True]


def test_a_gif_that_loses_frames_lasts_as_long(monkeypatch):
    durations = []
    for budget in (10**9, 1):
        monkeypatch.setattr(gif_quality, "_BUDGET", budget)
        gif("diehard")
        durations.append([frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("x.gif"))])
    assert len(durations[1]) < len(durations[0]) / 2 and sum(durations[1]) == pytest.approx(sum(durations[0]), abs=80)


def test_with_no_output_each_gif_is_a_new_picture():
    assert [run_command_line(["gif", "block"]) for _ in range(2)] == [0, 0]
    assert len(list(new_picture_path(".gif").parent.glob("*.gif"))) == 2


def test_zoom_out_ends_on_the_whole_pattern():
    frames = gif("gosper-glider-gun", "--zoom-out", "-g", "1e9", "--size", "120x90", "--fps", "5", "--theme", "classic")
    rows, columns = np.nonzero(frames[-1].any(-1))
    assert np.ptp(rows) > 70 and np.corrcoef(rows, columns)[0, 1] > 0.99  # one long diagonal stream


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("glider -o x.jpg", ".gif, .png, .mp4"),
        ("glider -o no/x.gif", "there is no folder"),
        ("glider -o x.gif --fps 60", "no more than 50"),
        ("glider -o x.gif --step 0", "at least 1"),
        ("glider -o x.gif --theme nylon", "no theme called"),
        ("glider -o x.gif -g 1e12 --step 1", "frames"),
        ("glider -o x.gif --size 5000x9", "at most 4096"),
        ("soup:4x4:0 -o x.gif", "no cells"),
        ("glider -o x.mp4", "needs the ffmpeg program"),
    ],
)
def test_a_bad_request_gets_one_line_and_no_file(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("imageio_ffmpeg.get_ffmpeg_exe", Mock(side_effect=RuntimeError))
    assert run_command_line(["gif", *arguments.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and not list(tmp_path.iterdir())

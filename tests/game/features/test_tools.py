import math

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cells import EMPTY
from engine.formats import read_pattern
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from engine.world import World
from game.features.tools.ships import fleet
from game.features.tools.strokes import sweep
from game.library.sources import soup
from game.view.camera import Camera
from tests.oracle import as_dict, naive_run, picture

GLIDER = picture(".#. ..# ###")
ELL = picture("#. #. ##")
FAR = 10**100


@given(st.integers(-90, 90), st.integers(-30, 30), st.integers(2, 24))
def test_a_sweep_is_every_cell_within_reach_of_the_line(dx, dy, width):
    covered, middle = as_dict(sweep((0, 0), (dx, dy), width)), (width + 1) % 2 / 2
    for x in range(min(dx, 0) - 14, max(dx, 0) + 15):
        for y in range(min(dy, 0) - 14, max(dy, 0) + 15):
            along = min(max(((x - middle) * dx + (y - middle) * dy) / (dx * dx + dy * dy or 1), 0), 1)
            outside = math.hypot(x - middle - along * dx, y - middle - along * dy) - (width / 2 - 0.05)
            assert abs(outside) < 1e-6 or ((x, y) in covered) == (outside < 0)


def test_a_fast_stroke_has_no_gaps_and_is_one_undo(play):
    player = play()
    player.draw((-40, 0), (40, 0), (20, 20))
    assert set(player.cells) == {(x, 0) for x in range(-40, 41)} | {(40 - n, n) for n in range(21)}
    player.press("Ctrl+Z")
    assert player.cells == {}


def test_a_click_toggles_and_pauses(play):
    player = play()
    player.press("Space")
    player.draw((3, -4))
    player.frames(10)
    assert player.cells == {(3, -4): 1} and "Paused" in player.toasts
    player.draw((3, -4))
    assert player.cells == {}


def test_a_stroke_waits_under_the_hand_while_the_world_runs(play):
    player = play()
    player.press("Space")
    player.button(pygame.MOUSEBUTTONDOWN, player.pixel(0, 0))
    player.move(player.pixel(2, 0))
    player.frames(20)
    assert player.cells == {} and player.game.world.generation > 5
    assert player.game.window.surface.get_at(player.pixel(1, 0))[:3] == player.game.theme.ages[0]
    player.button(pygame.MOUSEBUTTONUP, player.pixel(2, 0))
    assert len(player.cells) == 3 and player.game.pace.playing


def test_shift_draws_straight(play):
    player = play()
    player.key(pygame.KEYDOWN, "left shift", pygame.KMOD_LSHIFT)
    player.draw((0, 0), (9, 15), (30, 1))
    assert set(player.cells) == {(x, 0) for x in range(31)}


def test_the_eraser_takes_dying_cells_too(play):
    player = play(picture("## ##"), parse_rule("Brian's Brain"))
    player.press(".", "3")
    assert 2 in player.cells.values()
    player.draw((0, 0))
    assert player.cells == {}


def test_shift_and_the_wheel_size_the_brush(play):
    player = play()
    player.move(player.pixel(0, 0))
    player.key(pygame.KEYDOWN, "left shift", pygame.KMOD_LSHIFT)
    player.wheel(1)
    player.draw((0, 0))
    assert player.cells == as_dict(picture("## ##")) and player.game.camera.zoom == 10


@pytest.mark.parametrize("density", [0.1, 0.6])
def test_spray_keeps_its_density_however_often_it_passes(play, density):
    player = play()
    player.press("2")
    player.game.tool.density, player.game.tool.size = density, 32
    player.draw(*[(-30, 0), (30, 0)] * 3)
    assert player.game.world.extract(Rect(-30, -15, 60, 30)).population / 1800 == pytest.approx(density, abs=0.06)


@pytest.mark.parametrize("tool", "124")
@pytest.mark.parametrize("fold", [2, 4, 8])
def test_symmetry(play, tool, fold):
    player = play()
    player.press(tool)
    player.game.do(f"symmetry-{fold}")
    player.draw((20, 7), (24, 8))
    cells = set(player.cells)
    reflections = [{(-x, y) for x, y in cells}, {(x, -y) for x, y in cells}, {(y, x) for x, y in cells}]
    assert cells and [each == cells for each in reflections] == [True, fold > 2, fold > 4]


def test_drawing_zoomed_out_works_up_to_a_cap(play):
    player = play()
    player.game.viewpoint.jump_to(Camera((1280, 720), zoom=1 / 8))
    player.drag((400, 300), (500, 300))
    assert player.game.world.bounds[2:] == (808, 8)
    before = player.cells
    player.game.viewpoint.jump_to(Camera((1280, 720), zoom=2.0**-40))
    player.drag((400, 300), (500, 300))
    assert "Zoom in to draw" in player.toasts and player.cells == before


def test_a_stamp_turns_flips_and_steps(play):
    player = play()
    player.take_stamp(GLIDER, "Glider")
    player.press("R", "X", "PageDown", "PageDown", "PageUp")
    player.draw((10, 10))
    expected = naive_run(as_dict(GLIDER.turned().flipped_x()), 1)
    left, top = map(min, zip(*expected, strict=True))
    assert set(player.cells) == {(x - left + 9, y - top + 9) for x, y in expected}
    player.press("Esc")
    assert player.game.tool.name == "brush"


@pytest.mark.parametrize(("name", "start"), [("Life", 0), ("AntiLife", 1), ("Brian's Brain", 0)])
@pytest.mark.parametrize("aim", [(1, 0), (0, -1), (-1, 1), (-1, -1)])
def test_the_slingshot_fires_where_it_is_aimed(play, name, start, aim):
    player = play(rule=parse_rule(name), generation=start)
    player.press("5")
    player.settle()
    player.draw((0, 0), (9 * aim[0], 9 * aim[1]))
    assert player.game.pace.playing
    before = player.game.world.extract()
    after = naive_run(as_dict(before), 48, parse_rule(name), player.game.world.generation)
    dx, dy = (min(place[axis] for place in after) - corner for axis, corner in enumerate((before.x, before.y)))
    assert after == as_dict(before.moved(dx, dy))
    alignment = (dx * aim[0] + dy * aim[1]) / math.hypot(dx, dy) / math.hypot(*aim)
    assert alignment > (0.7 if name == "Brian's Brain" else 0.99)  # its quick ships fly only along rows and columns


def test_the_slingshot_says_when_nothing_flies(play):
    player = play(rule=parse_rule("B/S"))
    player.press("5")
    player.settle()
    player.draw((0, 0), (9, 9))
    assert "No spaceship" in player.toasts and player.cells == {}


@pytest.mark.parametrize("far", [0, FAR])
def test_a_selection_moves_turns_flips_and_goes(play, far):
    player = play(picture("#.....# #...... ##.....", far, -far), generation=far)
    player.game.viewpoint.jump_to(player.game.camera.at(far, -far))
    bystander = {(far + 6, -far): 1}
    player.press("6")
    player.draw((far - 1, -far), (far + 2, 2 - far))
    player.draw((far, -far), (far - 10, 5 - far))
    moved = as_dict(ELL.at(far - 10, 5 - far)) | bystander
    assert player.cells == moved
    player.press("R")
    assert player.game.world.extract(player.game.selection).shape == ELL.turned().shape
    player.press("R", "R", "R", "X", "Y", "X", "Y")
    assert player.cells == moved
    player.press("Delete")
    assert player.cells == bystander
    player.press("Q")
    assert all(player.game.selection.contains(*place) for place in player.cells.keys() - bystander.keys())


def test_a_selection_is_never_pushed_off_the_edge(play):
    player = play(ELL, parse_rule("Life:T12,12"))
    player.press("Ctrl+A")
    player.draw((0, 0), (5, 0))
    assert player.cells == as_dict(ELL) and "outside" in player.toasts
    assert player.game.selection == ELL.bounds


def test_cut_puts_rle_on_the_clipboard(play):
    player = play(picture("## ##"), parse_rule("Star Wars"))
    player.press(".", ".")
    before = player.game.world.extract()
    player.press("Ctrl+A", "Ctrl+X")
    copied = read_pattern(pygame.scrap.get_text().encode(), "the clipboard")
    assert (copied.cells, copied.rule, player.cells) == (before, parse_rule("Star Wars"), {})


def test_a_stamp_on_the_seam_of_a_torus_stays_whole(play):
    player = play(rule=parse_rule("Life:T12,12"))
    player.take_stamp(GLIDER)
    player.draw((5, -6))
    assert set(player.cells) == {((x + 6) % 12 - 6, (y + 6) % 12 - 6) for x, y, _ in GLIDER.at(4, -7)}


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_large_selection_turns_beside_the_loop_unless_the_world_changes(play, interrupted):
    cells = soup(1500, 1500, 0.2, seed=1)
    player = play(cells)
    player.press("Ctrl+A")
    player.game.do("turn")
    if interrupted:
        player.game.edit(clears=cells.bounds)
    player.settle()
    assert player.game.world.extract() == (EMPTY if interrupted else cells.turned())


def test_a_selection_is_identified_on_its_own(play):
    player = play(picture(".#......## ..#.....## ###......."))
    player.press("6")
    player.draw((-2, -2), (4, 4))
    player.game.do("identify-selection")
    player.settle()
    assert player.toasts == "Glider: spaceship, c/4 diagonal, period 4"


@pytest.mark.parametrize("name", ["2x2", "34 Life"])
def test_ships_are_found_where_soups_give_none(name):
    rule = parse_rule(name)
    ship = fleet(rule)[0][0]
    later = World(ship.phases[0], rule)
    later.step(24)
    assert later.extract().shape == ship.phases[0].shape and later.extract() != ship.phases[0]


def drop_a_file(player, folder):
    (folder / "a.rle").write_text("3o!")
    player.post(pygame.DROPFILE, file=str(folder / "a.rle"))
    player.frames()


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    "replace",
    [
        drop_a_file,
        lambda player, _: player.press("Ctrl+N"),
        lambda player, _: player.press("Tab", "Enter"),
        lambda player, _: player.game.do("tour"),
        lambda player, _: player.press("Ctrl+Z"),
    ],
)
def test_a_selection_ends_with_its_world(play, tmp_path, replace, hidden):
    player = play(ELL)
    player.game.open(Pattern(GLIDER))
    player.press("Ctrl+A", "1" if hidden else "6")
    replace(player, tmp_path)
    player.settle()
    player.press("6")
    assert player.game.selection is None


def test_a_selection_outlasts_steps_and_the_undo_of_an_edit(play):
    player = play(GLIDER)
    player.press("Ctrl+A", ".", "Delete", "Ctrl+Z")
    assert player.game.selection == GLIDER.bounds

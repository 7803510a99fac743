import pytest

from engine.cells import Cells
from engine.rules import parse_rule
from engine.warming import warm_trials
from game.features.guide.census_panel import CensusPanel
from game.features.guide.compass import Compass
from game.features.guide.hover_label import HoverLabel
from game.library.sources import open_pattern
from game.play.pace import MAX
from tests.oracle import picture

GLIDER, BLOCK, R_PENTOMINO = picture(".#. ..# ###"), picture("## ##"), picture(".## ##. .#.")


@pytest.fixture(autouse=True)
def compiled():
    warm_trials()


def rest(player, seconds=0.5):
    for _ in range(round(seconds * 10)):
        player.frames(1, 0.1)
        player.settle()


def card_at(player, *cell):
    player.move(player.pixel(*cell))
    rest(player)
    specimen = player.feature(HoverLabel).specimen
    return specimen and (specimen.name, specimen.facts)


def census_of(player):
    player.press("K")
    player.settle()
    census = player.feature(CensusPanel).census
    return {alike[0].name: len(alike) for alike in census.species}, census


def run_to(player, generation):
    player.game.history.seek(generation)
    player.settle()


def is_centred_on(player, cells):
    x, y = player.game.camera.centre
    return cells.bounds.grown(1).contains(x, y)


def test_the_card_names_what_is_under_the_pointer(play):
    pulsar, gun = (open_pattern(name).cells for name in ("pulsar", "Gosper glider gun"))
    player = play(Cells.union([GLIDER.moved(10, 10), BLOCK, pulsar.at(-30, -6), gun.at(10, -20).flipped_y()]))
    assert card_at(player, 11, 11) == ("Glider", "c/4 diagonal · period 4")
    assert card_at(player, 0, 0) == ("Block", "still life")
    assert card_at(player, -24, 0) == ("Pulsar", "oscillator · period 3")
    assert card_at(player, -10, 15) is None


@pytest.mark.parametrize("name", ["Gosper glider gun", "R-pentomino", "Pentadecathlon"])
def test_the_card_knows_whole_machines(play, name):
    cells = open_pattern(name).cells.at(0, 0)
    assert card_at(play(cells), *next(iter(cells))[:2])[0] == name


def test_the_card_goes_when_its_object_does_and_never_blocks_the_brush(play):
    player = play(BLOCK)
    assert card_at(player, 0, 0)
    player.press("Delete")
    assert player.feature(HoverLabel).specimen is None
    player.draw((6, 0))
    assert player.cells == {(6, 0): 1}


def test_across_a_seam_and_in_another_rule(play):
    split = Cells.of(((x + 19 + 20) % 40 - 20, (y + 14 + 15) % 30 - 15) for x, y, _ in GLIDER)
    player = play(split, parse_rule("B3/S23:T40,30"))
    assert card_at(player, -20, -14)[0] == "Glider"
    assert census_of(player)[0] == {"Glider": 1}
    brain = play(Cells.of([(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)]), parse_rule("/2/3"))
    assert card_at(brain, 0, 0)[1] == "c orthogonal"


@pytest.mark.parametrize(("rule", "speed"), [("B3/S23", 30), ("B3/S23", MAX), ("B3/S23:T100,100", 2500)])
def test_g_rides_with_a_ship_at_any_speed(play, rule, speed):
    player = play(GLIDER, parse_rule(rule))
    player.move(player.pixel(3, 3))
    player.press("G")
    player.settle()
    player.game.pace.set_speed(speed)
    player.game.pace.play()
    player.frames(31)
    player.game.pace.pause()
    player.frames(15, 0.1)
    assert player.game.world.generation > 8 and is_centred_on(player, player.game.world.extract())
    player.press("G")
    assert not player.game.is_on("follow")


def test_the_ride_ends_at_the_crash_and_starts_from_the_menu(play):
    player = play(Cells.union([GLIDER, BLOCK.moved(30, 30)]))
    player.click_on("View")
    player.click_on("Follow an object")
    player.settle()
    assert player.game.is_on("follow")
    run_to(player, 400)
    player.frames()
    assert not player.game.is_on("follow") and "the ride ends" in player.toasts


def test_g_with_nothing_to_follow_says_so(play):
    player = play()
    player.press("G")
    player.settle()
    assert "nothing to follow" in player.toasts


@pytest.mark.parametrize("generation", [1103, 10**12])
def test_the_r_pentominos_census_is_the_published_one(play, generation):
    player = play(R_PENTOMINO)
    run_to(player, generation)
    counts, census = census_of(player)
    assert counts == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}
    assert not census.restless
    visited = set()
    for _ in range(2):
        player.click_on("Glider")
        player.frames(40, 0.1)
        in_view = player.game.world.extract(player.game.camera.visible.grown(-15))
        assert in_view.population in (5, 10)
        visited.add(player.game.camera.centre)
    assert len(visited) == 2


def test_a_huge_world_has_the_middle_of_the_view_counted(play):
    player = play(open_pattern("Gosper glider gun").cells)
    run_to(player, 10**9)
    counts, census = census_of(player)
    assert census.area.width == 1024 and counts["Gosper glider gun"] == 1 and 60 < counts["Glider"] < 72


@pytest.mark.parametrize("size", [(800, 600), (3840, 2160)])
def test_the_census_fits_the_window(play, size):
    player = play(open_pattern("soup:200x200", seed=1).cells, size=size)
    run_to(player, 3000)
    assert len(census_of(player)[0]) > 8
    player.frames()
    ui = player.game.ui
    panel = next(rect for rect in ui.shown if rect.top == 70 and rect.right > ui.area.centerx)
    assert ui.area.contains(panel)


@pytest.mark.parametrize("place", [(500, 0), (-(10**40), 10**39), (0, -300), (3, 900)])
def test_the_arrow_points_the_way_back(play, place):
    player = play(BLOCK.moved(*place))
    rest(player)
    compass, ui = player.feature(Compass), player.game.ui
    across, down = compass.rect.centerx - ui.area.centerx, compass.rect.centery - ui.area.centery
    assert across * place[0] + down * place[1] > 0 and ui.area.contains(compass.rect)
    assert compass.rect.collidelistall(ui.shown) == [ui.shown.index(compass.rect)]
    player.drag(ui.pixels(compass.rect).center)
    rest(player, 3)
    assert is_centred_on(player, BLOCK.moved(*place)) and compass.target is None


def test_the_arrow_goes_the_moment_that_the_view_lands_on_its_target(play):
    player = play(BLOCK.moved(500, 500))
    rest(player)
    game, compass = player.game, player.feature(Compass)
    game.viewpoint.jump_to(game.camera.at(501, 501))
    game.ui.begin(game.window.surface, game.theme)
    compass.draw(game)
    assert compass.target and game.ui.is_free(game.ui.area)


def test_the_arrow_shows_between_far_parts_too(play):
    player = play(Cells.union([BLOCK.moved(-5000, 0), BLOCK.moved(3000, 0)]))
    rest(player)
    assert player.feature(Compass).target.contains(3000, 0)


def test_identify_takes_the_whole_world_when_nothing_is_selected(play):
    player = play(R_PENTOMINO)
    player.press("I")
    player.settle()
    assert player.toasts == "R-pentomino: methuselah, settles at generation 1,103"

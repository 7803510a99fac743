import itertools

import pygame
import pytest

from engine.cells import Cells
from engine.numbers import brief, readable
from engine.rules import parse_rule
from game.features.common.cards import Confirm, card_frame
from game.features.guide.census_panel import CensusPanel
from game.features.top_bar.menu_bar import MENUS
from game.play.game import Card
from game.play.pace import MAX
from game.widgets import canvas
from game.widgets.text_field import TextField
from tests.oracle import picture

SIZES = [(800, 600), (1024, 768), (1280, 720), (1080, 1920), (3840, 2160)]


@pytest.mark.parametrize("size", SIZES)
def test_panels_are_whole_and_apart_at_any_size(play, monkeypatch, size):
    player = play(picture("##"), parse_rule("Life without Death"), 999_999_999_999, size)
    game, panels, cut = player.game, [], []
    draw_panel, shortened = game.ui.panel, canvas.shortened

    def watched(words, *args):
        cut.extend({words} - {shortened(words, *args)})
        return shortened(words, *args)

    def look():
        game.wake()
        player.frames()
        panels.clear()
        player.frames()
        assert all(game.ui.area.contains(panel) for panel in panels) and not cut

    monkeypatch.setattr(canvas, "shortened", watched)
    game.ui.panel = lambda rect, *args: panels.append(rect) or draw_panel(rect, *args)
    for name in [
        *(tool.name for tool in game.tools),
        "select-all",
        *(action.name for action in game.actions.values() if {"N", "P"} & {*action.keys}),
    ]:
        game.do(name)
        player.settle()
        look()
        assert not any(one.colliderect(other) for one, other in itertools.combinations(panels, 2))
    for menu in MENUS:
        if sum(action.menu == menu for action in game.actions.values()) > 1 or menu == "Help":
            player.click_on(menu)
            assert game.cards
            look()
            game.do("escape")


def test_a_menu_item_runs_and_the_click_stays_off_the_world(play):
    player = play()
    player.click_on("View")
    player.click_on("Grid lines")
    assert player.game.painter.grid and not player.game.cards
    player.click_on("Theme")
    player.drag((400, 400))
    assert not player.game.cards and player.cells == {}


def test_the_dock_and_the_transport_bar_take_clicks(play):
    player = play()
    player.click_on("Spray")
    speed = player.place_of("Speed")
    player.drag(speed.center, (speed.right + 400, speed.y - 300))
    player.click_on("Play")
    assert (player.game.tool.name, player.game.pace.speed, player.game.pace.playing) == ("spray", MAX, True)


def test_a_card_has_the_keyboard(play):
    player = play()
    player.press("H", "Q", "Space")
    assert player.cells == {} and not player.game.pace.playing
    player.press("H")
    assert not player.game.cards


@pytest.mark.parametrize(("answer", "done"), [("Replace", [1]), ("Cancel", [])])
def test_confirming(play, answer, done):
    player, ran = play(), []
    player.game.show(Confirm("Sure?", "It exists.", "Replace", lambda: ran.append(1)))
    player.click_on(answer)
    assert ran == done and not player.game.cards


def test_a_text_field_edits(play):
    class Form(Card):
        field = TextField("old")

        def draw(self, game):
            self.field.draw(game.ui, card_frame(game, self, "Name", 300, 120))

    player = play()
    player.game.show(Form())
    player.type("glidder")
    player.press("Left", "Left", "Backspace", "Home", "Delete")
    player.type("Ø\0")
    assert Form.field.text == "Ølider"


def test_the_hint_goes_for_good_once_it_is_followed(play):
    player = play()
    player.click_on("Drag to draw")
    player.draw((0, 0), (5, 5))
    player.drag((500, 400), (520, 400), button=pygame.BUTTON_RIGHT)
    player.wheel(1)
    with pytest.raises(AssertionError, match="nothing on screen"):
        play().click_on("Drag to draw")


def test_numbers_stay_short():
    assert [readable(n) for n in (0, 1234567, 10**100, 2**20000)] == ["0", "1,234,567", "1.00×10¹⁰⁰", "3.98×10⁶⁰²⁰"]
    assert [brief(n) for n in (0.5, 30, 999.7, 2500, 45e6, 3e9)] == ["0.5", "30", "1k", "2.5k", "45M", "3.00×10⁹"]


@pytest.mark.parametrize("size", [(800, 600), (1000, 640), (1920, 1080)])
@pytest.mark.parametrize("shape", [(100, 100), (400, 20)])
def test_no_panel_covers_a_fitted_pattern(play, size, shape):
    player = play(Cells.of([(0, 0), (shape[0] - 1, shape[1] - 1)]), size=size)
    game = player.game
    player.press("F")
    player.frames(10, 0.25)
    (left, top), (right, bottom) = game.camera.screen_of(0, 0), game.camera.screen_of(*shape)
    assert pygame.Rect(left, top, right - left, bottom - top).collidelist([*map(game.ui.pixels, game.ui.shown)]) < 0


def test_a_new_world_drops_the_old_pace_and_census(play):
    player = play(Cells.of([(0, 0), (1, 0), (2, 0)]))
    player.game.pace.speed = 1e6
    player.press("K")
    player.settle()
    player.move(player.place_of("Census").center)  # which holds it still
    player.press("Ctrl+N")
    player.settle()
    assert player.game.pace.speed == 30
    assert not player.feature(CensusPanel).census.species


def test_a_click_counts_in_the_frame_when_a_panel_beneath_has_gone(play):
    player = play()
    ui, beneath, card = player.game.ui, pygame.FRect(0, 0, 50, 50), pygame.FRect(500, 300, 200, 200)
    player.move(card.center)
    ui.shown = [beneath, card]
    ui.begin(ui.surface, ui.theme)
    assert not ui.hovered(ui.area)
    ui.cover(card)
    assert ui.hovered(card)

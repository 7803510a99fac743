"""Real keys on real layouts. The oracle is the text that X says each key press types."""

import string
import subprocess

import pygame
import pytest

from game.view.sdl import library
from game.widgets.keys import chord_of
from tests.desktop import until
from tests.oracle import as_dict, picture
from tests.programs import needs

on_x = needs("Xvfb", "xdotool", "setxkbmap")
BLINKER = picture("###")

# X's numbers for the keys, named as on a US keyboard.
KEYS = [*range(10, 22), *range(24, 36), *range(38, 50), *range(51, 62)]
Q, A, CTRL, SHIFT, ALT_GR = 24, 38, 37, 50, 108
LATIN = ["us", "us dvorak", "us colemak", "gb", "de", "fr", "be", "es", "it", "pt", "se", "ch", "cz", "hu", "tr", "jp"]
OTHER_SCRIPTS = ["ru", "ua", "gr", "il"]


def with_layout(window, desktop, layout):
    player = window(BLINKER)
    subprocess.run(["setxkbmap", *layout.split()], env=desktop.environment, check=True)
    player.game.window.sdl.focus()
    desktop.xdotool(f"mousemove 640 200 key {SHIFT}")
    until(lambda: player.frames() or player.game.ui.inputs.inside)
    return player


def presses(desktop, modifier):
    """The chord that each key makes, and what it types. Escape after each clears a dead key's accent."""
    keys = " ".join(f"{key} Escape" for key in KEYS)
    hold, let_go = (f"keydown {modifier} ", f" keyup {modifier}") if modifier else ("", "")
    desktop.xdotool(f"{hold}key --delay 4 {keys}{let_go}")
    events = []
    until(lambda: events.extend(pygame.event.get()) or sum(map(is_escape, events)) == len(KEYS))
    chord = typed = ""
    for event in events:
        if is_escape(event):
            yield chord, typed
            chord = typed = ""
        elif event.type == pygame.KEYDOWN:
            chord = chord_of(event)
        elif event.type == pygame.TEXTINPUT:
            typed = event.text


def is_escape(event):
    return event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE


@on_x
@pytest.mark.parametrize("layout", LATIN + OTHER_SCRIPTS)
def test_every_shortcut_can_be_typed_and_does_what_it_says(window, desktop, layout):
    with_layout(window, desktop, layout)
    pygame.key.start_text_input()
    plain, shifted, third = (list(presses(desktop, modifier)) for modifier in (0, SHIFT, ALT_GR))
    assert {chord for chord, _ in plain + shifted + third} >= {*string.ascii_uppercase, *"1234567+-[].,"}
    meant = [(chord, typed) for chord, typed in plain + shifted if typed and typed in "+-[].,"]
    if layout in LATIN:
        meant += [(chord, typed.upper()) for chord, typed in plain if typed.isascii() and typed.isalpha()]
    assert len(meant) >= 4 and [(chord, typed) for chord, typed in meant if chord != typed] == []


@on_x
@pytest.mark.parametrize(("layout", "key"), [("us", A), ("fr", Q), ("us dvorak", A), ("ru", A)])
def test_panning_left_does_nothing_else(window, desktop, layout, key):
    player = with_layout(window, desktop, layout)
    desktop.xdotool(f"keydown {key}")
    until(lambda: player.frames() or player.game.camera.x < 0)
    assert player.cells == as_dict(BLINKER)


@on_x
def test_a_soup_on_azerty_does_not_pan(window, desktop):
    player = with_layout(window, desktop, "fr")
    desktop.xdotool(f"keydown {A}")
    until(lambda: player.frames() or player.game.world.population > 100)
    player.frames(5)
    assert player.game.camera.x == 0


@on_x
def test_text_input_is_on_only_in_a_field_and_no_early_letter_is_lost(window, desktop):
    player = with_layout(window, desktop, "us")
    assert not library().SDL_IsTextInputActive()
    desktop.xdotool("key j 1 2")
    until(lambda: player.frames() or library().SDL_IsTextInputActive())
    desktop.xdotool("key 3 Return")
    until(lambda: player.frames() or player.game.world.generation)
    player.settle()
    assert player.game.world.generation == 123 and not library().SDL_IsTextInputActive()


@on_x
def test_a_shortcut_in_a_field_does_not_type_its_cyrillic_letter(window, desktop):
    player = with_layout(window, desktop, "ru")
    player.press("J")
    player.type("7")
    desktop.xdotool(f"key {CTRL}+{A} Right 17 Return")
    until(lambda: player.frames() or not player.game.cards)
    assert player.game.history.generation == 78


@pytest.mark.parametrize("modifier", [pygame.KMOD_LGUI, pygame.KMOD_LCTRL])
def test_on_a_mac_backspace_clears_and_cmd_or_control_undoes(play, monkeypatch, modifier):
    for module in "game.widgets.keys", "game.app.input_router":
        monkeypatch.setattr(f"{module}.is_mac", lambda: True)
    player = play(BLINKER)
    player.press("Backspace")
    assert player.cells == {}
    player.key(pygame.KEYDOWN, "Z", modifier)
    player.press("H")
    assert player.cells == as_dict(BLINKER) and player.place_of("Cmd+Z")

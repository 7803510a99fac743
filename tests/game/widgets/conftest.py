import pygame
import pytest

from tests.programs import ON_WINDOWS


@pytest.fixture
def window(desktop, monkeypatch):
    """`window(cells)` is a game in this process, on the desktop."""
    from tests.player import Player

    pygame.display.quit()
    monkeypatch.setenv("DISPLAY", desktop.display)
    monkeypatch.setenv("SDL_VIDEODRIVER", "windows" if ON_WINDOWS else "x11")
    monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
    players = []
    yield lambda *args: players.append(Player(*args)) or players[-1]
    for player in players:
        player.close()
    pygame.display.quit()

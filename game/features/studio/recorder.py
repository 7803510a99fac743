"""Pictures from the window: live recording, screenshots, and saving to the pictures folder beside the loop."""

import math
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import FRect

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.features.studio.replay import film_of_footage
from game.play.feature import FILES, Action, Feature
from game.play.game import Game
from game.play.history.footage import Footage
from game.recording.export import export, new_picture_path, save_picture
from game.recording.film import Film, RenderOptions, Report
from game.widgets.controls import button, square

LONGEST_RECORDING = 300  # seconds


def options_of(game: Game) -> RenderOptions:
    return RenderOptions(game.theme, game.painter.grid)


class Recorder(Feature):
    """Recording only logs a few numbers a frame. The frames are painted when it stops, from the world's history."""

    def __init__(self) -> None:
        self.recording: Footage | None = None

    def actions(self, game: Game) -> list[Action]:
        return [Action("screenshot", "Screenshot", ("F12",), self._screenshot, FILES, 60, "File", over_cards=True)]

    def before_quit(self, game: Game) -> None:
        self.stop(game)

    def record(self, game: Game) -> None:
        self.recording = Footage(math.inf)
        game.log_to(self.recording)

    def stop(self, game: Game) -> None:
        if self.recording:
            film = film_of_footage(list(self.recording.frames))
            self.recording = None
            self.save_gif(game, lambda _: film)

    def save_gif(self, game: Game, plan: Callable[[Report], Film]) -> None:
        options = options_of(game)
        _save(game, "Making the GIF", ".gif", lambda path, job: export(plan(job.report), options, path, job.report))

    def _screenshot(self, game: Game) -> None:
        picture = pygame.Surface(game.camera.size, depth=32)
        game.painter.paint(picture, game.world, game.camera)
        _save(game, "Saving the picture", ".png", lambda path, _: save_picture(picture, path))

    def update(self, game: Game) -> None:
        if self.recording and not game.cards and game.history.seeking is None:
            game.log_to(self.recording)
            if self.recording.length >= LONGEST_RECORDING:
                game.toast(f"A recording stops after {LONGEST_RECORDING // 60} minutes.")
                self.stop(game)

    def escape(self, game: Game) -> bool:
        was_recording = self.recording is not None
        self.stop(game)
        return was_recording


class RecordingBar(Feature):
    """The clock and the buttons of a live recording. Apart from the recorder, to come first down the side."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def draw(self, game: Game) -> None:
        recorder = self._recorder
        if not recorder.recording:
            return
        ui = game.ui
        seconds = int(recorder.recording.length)
        rect = ui.at_side(288, 44)
        ui.cover(rect)
        ui.box(rect, game.theme.panel, 12, game.theme.record, 240)
        ui.box(square((rect.x + 22, rect.centery), 12), game.theme.record, 6)
        ui.text(f"Recording  {seconds // 60}:{seconds % 60:02}", (rect.x + 38, rect.centery), weight="semibold")
        stop = FRect(rect.right - 128, rect.y + 6, 86, 32)
        if button(ui, stop, "Stop", icon="square", fill=game.theme.record, tip="Stop and save", keys="Ctrl+G"):
            recorder.stop(game)
        if button(ui, square((rect.right - 22, rect.centery), 32), icon="trash-2", flat=True, tip="Discard"):
            recorder.recording = None


def _save(game: Game, label: str, extension: str, write: Callable[[Path, Job], object]) -> None:
    def announce(_: object) -> None:
        game.toast(f"Saved {path.name} in {path.parent}", "Open folder", lambda: _open_folder(path.parent))

    path = new_picture_path(extension)
    game.start_job(label, lambda job: write(path, job), announce).saves = True


def _open_folder(folder: Path) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            subprocess.Popen([opener, folder], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError:
        raise GlowlifeError(f"found no file manager to open {folder}") from None

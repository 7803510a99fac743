"""The clock and the buttons of a live recording."""

from pygame import FRect

from game.features.studio.recorder import Recorder
from game.play.game import Feature, Game
from game.widgets.controls import button, square


class RecordingBar(Feature):
    def draw(self, game: Game) -> None:
        studio = game.part(Recorder)
        if not studio.recording:
            return
        ui, seconds = game.ui, int(studio.recording.length)
        rect = ui.at_side(288, 44)
        ui.cover(rect)
        ui.box(rect, game.theme.panel, 12, game.theme.record, 240)
        ui.box(square((rect.x + 22, rect.centery), 12), game.theme.record, 6)
        ui.text(f"Recording  {seconds // 60}:{seconds % 60:02}", (rect.x + 38, rect.centery), weight="semibold")
        stop = FRect(rect.right - 128, rect.y + 6, 86, 32)
        if button(ui, stop, "Stop", icon="square", fill=game.theme.record, tip="Stop and save", keys="Ctrl+G"):
            studio.stop(game)
        if button(ui, square((rect.right - 22, rect.centery), 32), icon="trash-2", flat=True, tip="Discard"):
            studio.recording = None

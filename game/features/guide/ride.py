"""Ride along with an object: the camera keeps it in the middle."""

from fractions import Fraction

from engine.errors import GlowlifeError
from game.features.guide.hover_label import HoverLabel, sample_round
from game.features.guide.specimens import Specimen, ship_near, specimen_at
from game.play.feature import VIEW, Action, Feature
from game.play.game import Game
from game.play.viewpoint import CameraMode
from game.view.camera import Camera

_REACH = 60  # units: a ship is hard to point at
_WIDEST_SEARCH = 256  # cells on each side
_EASED_UP_TO = 60  # generations a second. Any faster, and an easing camera would be left behind


class Ride(Feature):
    def __init__(self, hover_label: HoverLabel) -> None:
        self._hover_label = hover_label
        self._specimen: Specimen | None = None
        self._centre = Fraction(0), Fraction(0)
        self._zoom: float | None = None  # to reach on the way in
        self._world: object = None

    def actions(self, game: Game) -> list[Action]:
        return [Action("follow", "Follow an object", ("G",), self._toggle, VIEW, 20, "View", on=_is_riding)]

    def _toggle(self, game: Game) -> None:
        """Follow what is under the pointer; or, from the menu, the ship nearest to the middle."""
        if self.escape(game):
            return
        if spotted := self._hover_label.specimen:
            self._announce(game, spotted)
            return
        camera, world, pointing = game.camera, game.world, game.pointing
        cell = game.cell if pointing else camera.middle_cell
        near = max(_REACH * game.ui.scale / camera.zoom, 3)
        sample = sample_round(game, cell, _WIDEST_SEARCH)

        def find(_: object) -> Specimen:
            found = (ship_near(sample, cell, near) or specimen_at(sample, cell, near / 6, True)) if pointing else None
            if found := found or ship_near(sample, cell, _WIDEST_SEARCH):
                return found
            raise GlowlifeError("There is nothing to follow here: point at a glider or a spaceship")

        game.start_job("Looking", find, lambda found: self._announce(game, found) if game.world is world else None)

    def begin(self, game: Game, specimen: Specimen, zoom: float | None = None) -> None:
        self._specimen, self._zoom, self._world = specimen, zoom, game.world
        self._centre = specimen.centre_at(game.world.generation)
        game.viewpoint.ride(self._camera)

    def update(self, game: Game) -> None:
        specimen = self._specimen
        if specimen is None or not _is_riding(game) or game.history.seeking is not None:
            return
        if game.world is not self._world or not specimen.is_in(game.world):
            game.viewpoint.fly_to(self._camera(game.camera))
            game.toast(f"{specimen.name}: the ride ends here")
            return
        old_x, old_y = self._centre
        self._centre = specimen.centre_at(game.world.generation)
        dx, dy = self._centre[0] - old_x, self._centre[1] - old_y
        if game.pace.speed > _EASED_UP_TO or max(abs(dx), abs(dy)) > 4:
            game.viewpoint.camera = game.camera.at(game.camera.x + dx, game.camera.y + dy)

    def escape(self, game: Game) -> bool:
        riding = _is_riding(game)
        if riding:
            game.viewpoint.set_mode(CameraMode.FREE)
        return riding

    def _announce(self, game: Game, specimen: Specimen) -> None:
        self.begin(game, specimen)
        game.toast(f"Following: {specimen.name}. Press G or move the view to stop")

    def _camera(self, camera: Camera) -> Camera:
        if self._zoom and abs(camera.zoom / self._zoom - 1) < 0.02:
            self._zoom = None
        return Camera(camera.size, *self._centre, self._zoom or camera.zoom)


def _is_riding(game: Game) -> bool:
    return game.viewpoint.mode == CameraMode.RIDE

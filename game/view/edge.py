"""The edge of a bounded world: a solid wall for a box, a dashed seam for a torus, and a dimmed outside."""

import math

import pygame

from engine.rect import Rect
from engine.rules import Topology
from game.view.camera import Camera
from game.view.theme import Theme, mix

_DASH = 12  # pixels
SMALL_GRID = 320  # a torus or box up to this wide is shown whole


def small_grid(topology: Topology) -> Rect | None:
    small = 0 < topology.width <= SMALL_GRID and 0 < topology.height <= SMALL_GRID
    return topology.clip(Rect(0, 0, 0, 0).grown(SMALL_GRID)) if small else None


def draw_edge(surface: pygame.Surface, topology: Topology, camera: Camera, theme: Theme) -> None:
    width, height = camera.size
    inside = topology.clip(camera.visible.grown(math.ceil(8 / camera.zoom)))
    outside = mix(theme.background, theme.edge, 0.1)
    if inside is None:
        surface.fill(outside)
        return
    left, top = map(math.floor, camera.screen_of(inside.x, inside.y))
    right, bottom = map(math.ceil, camera.screen_of(inside.right, inside.bottom))
    screen = surface.get_rect()
    for part in ((0, 0, width, top), (0, bottom, width, height), (0, 0, left, height), (right, 0, width, height)):
        if min(part[2:]) > 0:
            surface.fill(outside, screen.clip(part))
    thickness = 2 if camera.zoom >= 2 else 1
    frame = pygame.Rect(left, top, right - left, bottom - top).inflate(2 * thickness, 2 * thickness)
    dash = _DASH if topology.wraps else max(frame.size)
    drawn = dash - _DASH // 3 if topology.wraps else dash
    for x in range(frame.left, frame.right, dash):
        for y in (frame.top, bottom):
            surface.fill(theme.edge, screen.clip(frame.clip(x, y, drawn, thickness)))
    for y in range(frame.top, frame.bottom, dash):
        for x in (frame.left, right):
            surface.fill(theme.edge, screen.clip(frame.clip(x, y, thickness, drawn)))

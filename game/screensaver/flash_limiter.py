"""The last guard against a flash: whatever a pattern does, the picture's brightness may change only slowly."""

import numpy as np
import pygame

from game.view.pixels import pixels_of

LARGEST_JUMP = 0.06  # of full scale, between frames. The promise is 10%, and we measure only a sample
_SAMPLES = 2048


class FlashLimiter:
    def __init__(self) -> None:
        self.brightness = 0.0
        self._places = np.random.default_rng(0).random((2, _SAMPLES))  # a regular grid could fall between the cells

    def soften(self, surface: pygame.Surface) -> bool:
        """Veil a 32-bit frame that is much brighter or darker than the last. Returns whether it had to."""
        found = self._brightness_of(surface)
        self.brightness = min(max(found, self.brightness - LARGEST_JUMP), self.brightness + LARGEST_JUMP)
        if found == self.brightness:
            return False
        darker = self.brightness < found
        veil = pygame.Surface(surface.get_size(), 0, surface)
        veil.fill("black" if darker else "white")
        veil.set_alpha(round(255 * abs(found - self.brightness) / (found if darker else 1 - found)))
        surface.blit(veil)
        return True

    def _brightness_of(self, surface: pygame.Surface) -> float:
        pixels, pitch = pixels_of(surface)
        xs, ys = (self._places * np.array(surface.get_size())[:, None]).astype(np.intp)
        sample = pixels[ys * pitch + xs]
        return sum(float(((sample >> shift) & 255).mean()) for shift in surface.get_shifts()[:3]) / (3 * 255)

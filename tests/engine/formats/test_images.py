import io

import numpy as np
import pytest
from PIL import Image

from engine.errors import GlowlifeError
from engine.formats import images, read_pattern
from tests.oracle import picture

SEVEN = picture("#.## ###. .#..")
BLACK, WHITE, GREEN, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (0, 255, 0, 255), (9, 9, 9, 0)


def drawn(live, dead, margin=0, scale=1, kind="PNG", mode="RGBA"):
    alive = np.pad(SEVEN.to_array(), margin).repeat(scale, 0).repeat(scale, 1)
    return saved(Image.fromarray(np.array([dead, live], np.uint8)[alive]).convert(mode), kind)


def saved(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind, lossless=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "L"), ("GIF", "P"), ("BMP", "1"), ("PPM", "1"), ("TIFF", "RGB"), ("WEBP", "RGB")]
)
def test_dark_pixels_live_where_no_background_shows(kind, mode):
    pattern = read_pattern(drawn(BLACK, WHITE, kind=kind, mode=mode), "a")
    assert (pattern.cells, pattern.notice) == (SEVEN, "took the dark pixels as live")


@pytest.mark.parametrize("colours", [(BLACK, WHITE), (WHITE, BLACK), (GREEN, BLACK), (WHITE, CLEAR)])
@pytest.mark.parametrize("scale", [1, 10])
def test_the_background_is_dead(colours, scale):
    assert read_pattern(drawn(*colours, 2, scale), "a").cells == SEVEN.moved(2, 2)


def test_a_bitmap_in_text():
    assert read_pattern(b"P1\n# seven\n4 3\n1 0 1 1\n1 1 1 0\n0 1 0 0\n", "a").cells == SEVEN


def test_refusals(monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 99)
    cases = {
        "more than two colours": saved(Image.fromarray(np.array([[0, 9, 255]], np.uint8))),
        "only one colour": saved(Image.new("L", (8, 8))),
        "at most": saved(Image.new("L", (10, 10))),
        "damaged": drawn(BLACK, WHITE)[:45],
        "JPEG": drawn(BLACK, WHITE, kind="JPEG", mode="L"),
    }
    for cause, data in cases.items():
        with pytest.raises(GlowlifeError, match=cause):
            read_pattern(data, "a")

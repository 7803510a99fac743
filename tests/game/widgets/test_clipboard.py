"""The clipboard, on a real X server with xclip as the other program, or on Windows."""

import io
import signal
import subprocess

import pytest
from PIL import Image

from engine.errors import GlowlifeError
from engine.formats import to_rle
from engine.pattern import Pattern
from game.library.sources import soup
from game.widgets import clipboard
from game.widgets.clipboard import x11
from tests import windows
from tests.desktop import until
from tests.oracle import picture
from tests.programs import ON_WINDOWS, needs

XCLIP = "xclip", "-selection", "clipboard"
on_x = needs("Xvfb", "xclip")
on_any_desktop = needs("Xvfb") if ON_WINDOWS else on_x


def offer(desktop, folder, data, kind="UTF8_STRING"):
    if ON_WINDOWS:
        return until(lambda: windows.copy(data, kind))
    (folder / "offered").write_bytes(data)
    owner = desktop.start(*XCLIP, "-quiet", "-target", kind, folder / "offered", stderr=subprocess.DEVNULL)
    until(lambda: subprocess.run([*XCLIP, "-o", "-target", kind], capture_output=True).stdout == data)
    return owner


def paste(player):
    """With the loop running, as it must to answer for a copy of its own."""
    player.press("Ctrl+V")
    until(lambda: player.frames() or not player.game.jobs)
    return player.game.stamps.held.cells if player.game.tool.name == "stamp" else None


@on_x
def test_the_longest_text_reaches_another_program_and_one_byte_more_is_refused(window, desktop, tmp_path):
    player, longest = window(), "o" * x11.largest_property()
    clipboard.put_text(longest)
    with pytest.raises(clipboard.ClipboardRefusal):
        clipboard.put_text(longest[:-1] + "é")
    with (tmp_path / "got").open("w") as file:
        other = desktop.start(*XCLIP, "-o", stdout=file)
        until(lambda: player.frames() or other.poll() is not None)
    assert (tmp_path / "got").stat().st_size == len(longest) > 16_000_000


@on_x
def test_a_cut_too_large_for_the_clipboard_removes_nothing_and_offers_a_file(window):
    cells = soup(4800, 4800, seed=1)
    player = window(cells)
    clipboard.put_text("before")
    player.press("Ctrl+A", "Ctrl+X")
    player.settle()
    assert "the clipboard carries 16.8 MB" in player.toasts
    assert (player.game.world.population, clipboard.get_text()) == (cells.population, "before")
    player.click_on("Save as a file")
    assert type(player.game.cards[0]).__name__ == "SaveCard"


@on_any_desktop
def test_a_paste_that_comes_in_pieces_is_whole_every_time(window, desktop, tmp_path):
    cells, player = soup(2200, 2200, seed=1), window()
    offer(desktop, tmp_path, to_rle(Pattern(cells)).encode())
    for _ in range(2):
        assert paste(player) == cells
        player.press("1")


@on_any_desktop
def test_a_copied_image_is_pasted(window, desktop, tmp_path):
    image, data = Image.new("1", (9, 9), "white"), io.BytesIO()
    image.paste("black", (3, 4, 6, 5))
    image.save(data, "PNG")
    player = window()
    offer(desktop, tmp_path, data.getvalue(), "image/png")
    assert paste(player).shape == picture("###").shape


@on_any_desktop
def test_our_own_copy_is_pasted_and_an_empty_clipboard_says_so(window):
    cells = soup(40, 40, seed=1)
    player = window(cells)
    if ON_WINDOWS:  # where a copy outlives the program that made it
        until(lambda: windows.copy(b"", "text"))
    assert paste(player) is None and "no text" in player.toasts
    player.press("Ctrl+C")
    assert paste(player) == cells


@on_x
def test_an_owner_that_hangs_is_named_and_outlives_its_late_answer(window, desktop, tmp_path):
    window()
    owner = offer(desktop, tmp_path, "3o! é".encode())
    owner.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(GlowlifeError, match="does not answer"):
            clipboard.get_text()
    finally:
        owner.send_signal(signal.SIGCONT)
    assert clipboard.get_text() == "3o! é"


def test_what_sdl_cannot_send_is_marked_and_the_rest_arrives(play):
    play()
    clipboard.put_text("caf\udce9\0 é")
    assert clipboard.get_text() == "caf\ufffd\ufffd é"

"""pythonw.exe, which a shortcut and the screensaver run, has no standard streams at all."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.folders import ROOT
from tests import windows
from tests.desktop import until
from tests.programs import ON_WINDOWS, needs

pytestmark = [pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has pythonw"), needs("Xvfb")]
PYTHONW = Path(sys.executable).with_name("pythonw.exe")
# A child of the tests may be handed their streams, which one of Explorer's never is.
AS_FROM_EXPLORER = "import sys, main; sys.stdin = sys.stdout = sys.stderr = None; {}; sys.exit(main.main())"
BUG = "import game.cli.play; game.cli.play.run = lambda _: 1 / 0"


def start(desktop, arguments, first="pass"):
    variables = {"PYTHONPATH": os.fspath(ROOT)}
    options = {"creationflags": subprocess.DETACHED_PROCESS}
    return desktop.start(PYTHONW, "-c", AS_FROM_EXPLORER.format(first), *arguments, variables=variables, **options)


@pytest.mark.parametrize("arguments", [["soup"], ["screensaver", "/s"]])
def test_it_plays_and_closes_without_a_word(desktop, arguments):
    program = start(desktop, arguments)
    until(lambda: desktop.screenshot().getcolors(1000) is None, 120, 0.3)  # the progress screen has fewer colours
    windows.close_window()
    assert program.wait(60) == 0


@pytest.mark.parametrize(
    ("arguments", "first", "cause", "status"),
    [
        (["glidr"], "pass", "did you mean", 1),
        (["--speed", "nan"], "pass", "not a speed", 2),
        (["screensaver", "--theme", "plaid"], "pass", "no theme called 'plaid'", 1),
        ([], BUG, "ZeroDivisionError", 1),
    ],
)
def test_a_failure_is_told_in_a_message_box(desktop, arguments, first, cause, status):
    program = start(desktop, arguments, first)
    assert cause in until(windows.message_box_text, 120)
    windows.close_message_box()
    assert program.wait(60) == status

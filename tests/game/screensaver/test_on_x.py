"""The real command, in real windows, and inside the real xscreensaver."""

import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import tempfile
import time
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest

from engine.folders import ASSETS, ROOT
from game.cli import run_command_line
from game.view.theme import theme_names
from tests.desktop import Desktop, until
from tests.programs import ON_WINDOWS, needs

pytestmark = needs("Xvfb", "xdotool")
XORG_CONF = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
EndSection
Section "Device"
    Identifier "monitors"
    Driver "dummy"
    VideoRam 64000
EndSection
"""
# As Windows' settings dialog does, it owns a small window and names it.
PREVIEW_OWNER = """
import pygame
pygame.display.init()
pygame.display.set_mode((200, 120), pygame.NOFRAME)
print(pygame.display.get_wm_info()["window"], flush=True)
while True:
    pygame.event.wait()
"""
SOUP = ("--scenes", "soup", "--seed", "1", "--scene-length", "10", "--no-captions")


def is_showing(grab):
    """Whether there is a colourful picture, and it moves."""
    first = np.asarray(grab(), int)
    time.sleep(0.15)
    return (np.ptp(first, axis=2) > 25).mean() > 0.01 and (np.asarray(grab()) != first).any()


def showing(desktop, *options, grab=None, **details):
    saver = desktop.glowlife("screensaver", *SOUP, *options, stderr=subprocess.PIPE, **details)
    until(lambda: is_showing(grab or desktop.screenshot), 60)
    return saver


def ends_cleanly(saver):
    return saver.communicate(timeout=20)[1] == "" and saver.returncode == 0


@pytest.mark.parametrize("action", ["key Return", "click 1"])
def test_a_key_or_a_click_ends_it_and_it_leaves_nothing_behind(desktop, home, action):
    saver = showing(desktop, "/S")
    desktop.xdotool(action)
    assert ends_cleanly(saver) and not [path for path in home.rglob("*") if path.is_file()]


def test_it_fills_the_screen_and_ignores_a_jiggle_but_not_a_move(desktop):
    saver = showing(desktop)
    assert np.asarray(desktop.screenshot()).any(axis=2).all()
    desktop.xdotool("mousemove_relative 4 3 sleep 0.1 mousemove_relative -- -6 -2 sleep 0.3")
    assert saver.poll() is None
    desktop.xdotool("mousemove_relative 40 0")
    assert ends_cleanly(saver)


@needs("Xorg", "xrandr", "openbox")
def test_it_fills_every_monitor(tmp_path):
    """Xvfb has only one. Xorg's dummy driver has several."""
    (tmp_path / "xorg.conf").write_text(XORG_CONF)
    files = ["-config", tmp_path / "xorg.conf", "-logfile", tmp_path / "log"]
    desktop = Desktop(
        server=[shutil.which("Xorg", path=f"/usr/lib/xorg:{os.defpath}"), *files, "-sharevts", "-novtswitch"]
    )
    try:
        desktop.start("xrandr", "--addmode", "DUMMY1", "640x480").wait()
        layout = "--output DUMMY0 --mode 800x600 --output DUMMY1 --mode 640x480 --right-of DUMMY0"
        assert desktop.start("xrandr", *layout.split()).wait() == 0
        desktop.start("xrandr", "--query").wait()  # only now does the second count as connected
        desktop.start("openbox", stderr=subprocess.DEVNULL)
        saver = showing(desktop)
        for monitor in (0, 0, 800, 600), (800, 0, 1440, 480):
            until(lambda monitor=monitor: is_showing(lambda: desktop.screenshot().crop(monitor)), 10)
            assert np.asarray(desktop.screenshot().crop(monitor)).any(axis=2).all()
        desktop.xdotool("key a")
        assert ends_cleanly(saver)
    finally:
        desktop.close()


@needs("xlogo")
@pytest.mark.parametrize("option", ["-root -window-id {:#x}", "/p {}"])
def test_a_preview_stays_in_its_small_window_until_sigterm(desktop, option):
    desktop.start("xlogo", "-geometry", "200x120+50+40", "-bw", "0", stderr=subprocess.DEVNULL)
    frame = desktop.xdotool("search --sync --onlyvisible --name xlogo").strip()
    tree = subprocess.check_output(["xwininfo", "-display", desktop.display, "-children", "-id", frame], text=True)
    window = int(tree.split("child:")[1].split()[0], 16)
    saver = showing(desktop, *option.format(window).split(), grab=lambda: desktop.screenshot().crop((50, 40, 250, 160)))
    assert desktop.screenshot().getbbox() == (50, 40, 250, 160)
    desktop.xdotool("mousemove 100 100 click 1 key a sleep 0.2")
    assert saver.poll() is None
    saver.terminate()
    assert ends_cleanly(saver)


@pytest.mark.skipif(not ON_WINDOWS, reason="it is Windows' preview")
def test_a_preview_ends_when_its_window_goes(desktop):
    owner = desktop.start(sys.executable, "-c", PREVIEW_OWNER, stdout=subprocess.PIPE)
    place = 540, 300, 740, 420
    saver = showing(desktop, "/p", owner.stdout.readline().strip(), grab=lambda: desktop.screenshot().crop(place))
    assert desktop.screenshot().getbbox() == place
    owner.kill()
    assert ends_cleanly(saver)


def test_a_window_that_does_not_exist_gets_one_clear_line(desktop):
    saver = desktop.glowlife("screensaver", "--window-id", "0x999999", stderr=subprocess.PIPE)
    assert saver.communicate(timeout=60)[1] == "glowlife: there is no window 0x999999 on this display\n"
    assert saver.returncode == 1


@pytest.fixture
def account():
    """A home, a command and Popen's options for an ordinary user: xscreensaver runs no saver for root."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        if os.geteuid():
            yield home, [sys.executable, str(ROOT / "main.py")], {}
            return

        def within_reach(path):
            if all(part.stat().st_mode & 1 for part in (path, *path.parents)):
                return path
            return shutil.copytree(path, home / path.name, ignore=shutil.ignore_patterns(".*"))

        version = "python{}.{}".format(*sys.version_info)
        python = shutil.which(version, path=os.defpath) or within_reach(Path(sys.base_prefix)) / "bin" / version
        packages, kernels = within_reach(Path(site.getsitepackages()[0])), home / "kernels"
        shutil.copytree(os.environ["NUMBA_CACHE_DIR"], kernels)
        command = [
            "env",
            f"PYTHONPATH={packages}",
            f"NUMBA_CACHE_DIR={kernels}",
            python,
            within_reach(ROOT) / "main.py",
        ]
        subprocess.run(["chown", "-R", "nobody", home], check=True)
        yield home, list(map(str, command)), {"user": "nobody"}


@needs("xscreensaver")
def test_xscreensaver_starts_it_and_stops_it(desktop, account):
    home, glowlife, as_user = account
    program = home / "glowlife-screensaver"
    program.write_text(f'#!/bin/sh\necho $$ >~/pid\nexec {shlex.join(glowlife)} screensaver "$@" 2>~/errors\n')
    program.chmod(0o755)
    settings = ["mode: one", "selected: 0", "fade: False", "unfade: False", "lock: False"]
    (home / ".xscreensaver").write_text("\n".join([*settings, f"programs: {program} --root {' '.join(SOUP)} \\n\n"]))
    variables = {"HOME": str(home), "PATH": os.defpath, "XDG_CONFIG_HOME": str(home)}
    desktop.start("xscreensaver", "--no-splash", variables=variables, stderr=subprocess.DEVNULL, **as_user)

    def activate():
        quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        desktop.start("xscreensaver-command", "--activate", **quietly).wait()
        return (home / "pid").exists()

    until(activate, 90, 0.5)
    until(lambda: is_showing(desktop.screenshot), 90)
    status = Path("/proc", (home / "pid").read_text().strip(), "cmdline")
    assert b"--root" in status.read_bytes()

    def wakes():
        desktop.xdotool("key a sleep 0.2")
        return not status.exists() or not status.read_bytes()

    until(wakes)
    assert not re.search("glowlife|Traceback|Warning", (home / "errors").read_text())  # Xlib may miss the window


@needs("xscreensaver")
def test_xscreensaver_shows_what_was_installed(desktop, account):
    """From no ~/.xscreensaver at all, with the launcher in a folder whose name needs quoting."""
    home, glowlife, as_user = account
    variables = {"HOME": str(home), "XDG_DATA_HOME": str(home), "GLOWLIFE_HOME": str(home / 'it\'s \\n "mine"')}
    assert desktop.start(*glowlife, "screensaver", "--install", variables=variables, **as_user).wait() == 0
    settings = home / ".xscreensaver"
    settings.write_text(settings.read_text().replace("--root", f"--root {' '.join(SOUP)}"))
    daemon = [*glowlife[:-2], "xscreensaver", "--no-splash"]  # with the variables that this account's Python needs
    desktop.start(*daemon, variables=variables, stderr=subprocess.DEVNULL, **as_user)
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    until(lambda: desktop.start("xscreensaver-command", "--activate", **quietly).wait() == 0, 90, 0.5)
    until(lambda: is_showing(desktop.screenshot), 90)
    root = subprocess.check_output(["xprop", "-display", desktop.display, "-root", "_SCREENSAVER_STATUS"], text=True)
    assert root.split()[-1] == "1"  # the first of its programs, and not one that it fell back on
    desktop.start("xscreensaver-command", "--exit", **quietly).wait()


def test_every_control_of_the_settings_dialog_is_an_option(monkeypatch):
    chosen = []
    monkeypatch.setattr("game.cli.screensaver._show_settings", lambda: chosen.append(True))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    controls = [control.attrib for control in ElementTree.parse(ASSETS / "glowlife-screensaver.xml").iter()]
    options = [
        control[key].replace("%", control.get(end, "."))
        for control in controls
        for key in ("arg", "arg-set", "arg-unset")
        for end in ("low", "high")
        if key in control
    ]
    assert all(run_command_line(["screensaver", *option.split(), "/c:1234"]) == 0 for option in options)
    assert len(chosen) == len(options)
    assert {option.split()[1] for option in options if option.startswith("--theme")} == set(theme_names())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--theme neon,plaid", "no theme called 'plaid'"),
        ("--scenes opera", "no scene called 'opera'"),
        ("--patterns nowhere", "no such folder"),
        ("--scene-length 0", "from 5 to 600"),
        ("/p", "/p HWND"),
        ("--window-id lots", "not a window's number"),
    ],
)
def test_a_bad_option_gets_one_line(desktop, options, cause):
    saver = desktop.glowlife("screensaver", *options.split(), stderr=subprocess.PIPE)
    (line,) = saver.communicate(timeout=60)[1].splitlines()
    assert cause in line and saver.returncode

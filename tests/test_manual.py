"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from engine.folders import PATTERNS, ROOT
from game.cli import COMMANDS
from tests.desktop import until
from tests.programs import needs

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = [block for page in PAGES for block in re.findall(r"^```\w*\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)]
# A line with brackets is a synopsis. After a prompt comes the output.
SHOWN = {line: None for block in BLOCKS for line in re.findall(r"^glowlife ([^[\n]*)$", block, re.M)}
SHOWN |= {line: out for block in BLOCKS for line, out in re.findall(r"^\$ glowlife (.*)\n((?:[^$].*\n)*)", block, re.M)}
WINDOWLESS = [line for line in SHOWN if line.split()[0] in COMMANDS.keys() - {"play", "screensaver"}]


@pytest.mark.parametrize("line", WINDOWLESS)
def test_a_command_without_a_window(line, tmp_path):
    shutil.copytree(PATTERNS, tmp_path / "patterns")
    words = shlex.split(line, comments=True)
    done = subprocess.run([sys.executable, ROOT / "main.py", *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / words[words.index("-o") + 1]).stat().st_size if "-o" in words else done.stdout
    assert SHOWN[line] in (None, done.stdout)


@needs("Xvfb")
@pytest.mark.parametrize("line", [line for line in SHOWN if line not in WINDOWLESS])
def test_a_command_with_a_window(line, desktop):
    program = desktop.glowlife(*shlex.split(line, comments=True), stderr=subprocess.PIPE)

    def glowing():  # the progress screen has far fewer colours
        return program.poll() is not None or desktop.screenshot().getcolors(1000) is None

    until(glowing, seconds=120, pause=0.3)
    desktop.stop(program)
    assert (program.returncode, program.stderr.read()) == (0, "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

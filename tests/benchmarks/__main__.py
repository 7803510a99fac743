"""Measure Glowlife beside its peers: `python -m tests.benchmarks [TOPIC...] [--write]`.

Each topic is a module here with a `measure()` that returns Markdown. Run it on an idle machine.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from engine.atomic import atomic_write
from engine.folders import ROOT

PAGE = ROOT / "docs" / "performance.md"
TOPICS = [path.stem for path in sorted(Path(__file__).parent.glob("[a-z]*.py")) if "\ndef measure(" in path.read_text()]


def measure(topic):
    """In a process of its own, so that no topic inherits another's memory, threads or video driver."""
    command = [sys.executable, "-c", f"from tests.benchmarks.{topic} import measure; print(measure())"]
    quiet = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    return subprocess.run(command, cwd=ROOT, env=quiet, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def write(topic, figures):
    section = re.compile(rf"(?<=<!-- {topic} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page, found = section.subn(lambda _: figures + "\n", PAGE.read_text("utf-8"), count=1)
    assert found, f"{PAGE} has no section for {topic}"
    with atomic_write(PAGE) as file:
        file.write(page.encode())


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"of {', '.join(TOPICS)} (default: all)")
parser.add_argument("--write", action="store_true", help="also put the tables in docs/performance.md")
options = parser.parse_args()
for topic in options.topics or TOPICS:
    figures = measure(topic)
    print(f"## {topic}\n\n{figures}\n", flush=True)
    if options.write:
        write(topic, figures)

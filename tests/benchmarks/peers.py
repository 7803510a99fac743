"""What the benchmark's topics share: Golly's timings, its patterns, and Markdown tables."""

import re
import subprocess
import tempfile
from pathlib import Path

from engine.formats import save_pattern

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")


def golly_file(name):
    return next(GOLLY_PATTERNS.rglob(name))


def time_golly(pattern, generations, algorithm, timeout=None):
    """Seconds by bgolly's own clock, loading excluded, and the population that it reaches."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pattern.rle" if algorithm == "QuickLife" else "pattern.mc")
        save_pattern(pattern, path)
        command = ["bgolly", "-b", "-a", algorithm, "-m", str(generations), "-i", str(generations), path]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=timeout).stdout
    stamps = re.findall(r"^([\d.e-]+) (?:pop )?([\d,]+)$", output, re.MULTILINE)
    return float(stamps[-2][0]) - float(stamps[1][0]), int(stamps[-1][1].replace(",", ""))


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)

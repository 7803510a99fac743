"""LifeViewer's scripts, which stand in a pattern's comments between `[[` and `]]`."""

import re

# The spaces tell a script from a wiki's link, as in [[Glider]].
_SCRIPT = re.compile(r"(?<!\S)\[\[\s.*?(?:(?<=\s)\]\]|\Z)", re.DOTALL)
_LABEL = re.compile(r'"[^"]*+"')
_GAP = "\0"


def without_script(comments: list[str]) -> tuple[tuple[str, ...], str]:
    """The comments that are for people, and the script."""
    text = "\n".join(comments)
    if not (parts := _SCRIPT.findall(text)):
        return tuple(comments), ""
    lines = _SCRIPT.sub(_GAP, text).split("\n")
    kept = [line.replace(_GAP, "").rstrip() for line in lines if not line or line.strip(_GAP + " ")]
    return tuple(kept), "\n".join(parts)


def adds_cells(script: str) -> bool:
    return bool(re.search(r"(?i)\b(PASTE|RANDOMIZE)\b", _LABEL.sub("", script)))

"""The name, author and comments that go into a saved file. A changed pattern is never credited to its old author."""

from dataclasses import replace

from engine.formats import load_pattern
from engine.pattern import Pattern
from game import library

_FOR_THE_LIBRARY = ("Rank: ", "Pace: ", "Displacement: ")


def credited(pattern: Pattern, changed: bool = False) -> Pattern:
    """With the words that are true of it now. Running a pattern does not change it: a file says the generation.

    Under another rule it counts as changed. A changed library pattern keeps nothing that the library said about it.
    Words from anywhere else may be the user's own, so all are kept, and the author moves into a comment.
    """
    if original := _library_original(pattern):
        if changed or pattern.rule != original.rule:
            added = (line for line in _without_ours(pattern.comments) if line not in original.comments)
            return replace(pattern, name="", author="", comments=(f"Based on {original.name}.", *added))
        return replace(pattern, comments=_without_ours(pattern.comments))
    changed |= pattern.stated_rule not in (None, pattern.rule)
    if changed and pattern.author:
        origin = f"Changed from {pattern.name or 'a pattern'} by {pattern.author}."
        return replace(pattern, author="", comments=(origin, *pattern.comments))
    return pattern


def is_from_library(pattern: Pattern) -> bool:
    return _library_original(pattern) is not None


def _library_original(pattern: Pattern) -> Pattern | None:
    """Known by its name and its source, so a copy that was saved and opened again is known too."""
    sources = [line for line in pattern.comments if line.startswith("Source: ")]
    entry = library.find(pattern.name) if sources else None
    return load_pattern(entry.path) if entry and f"Source: {entry.source}" in sources else None


def _without_ours(comments: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(line for line in comments if not line.startswith(_FOR_THE_LIBRARY))

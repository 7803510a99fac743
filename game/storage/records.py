"""Versioned JSON, and what becomes of a file that cannot be read."""

import json
import time
from pathlib import Path
from typing import Any


class NewerFormat(Exception):
    """A later release wrote the file, so it is left alone."""


def encode(fields: dict[str, Any], format_number: int) -> bytes:
    return json.dumps({**fields, "format": format_number}, indent=1).encode()


def decode(data: bytes, newest_format: int) -> dict[str, Any]:
    """Raises ValueError for damage."""
    try:
        fields = json.loads(data)
    except RecursionError:
        fields = None
    if not isinstance(fields, dict) or type(fields.get("format")) is not int:
        raise ValueError("it has no format number")
    if fields.pop("format") > newest_format:
        raise NewerFormat
    return fields


def set_aside(path: Path, what: str) -> str:
    """Rename a damaged file, so that it is neither read again nor lost. Returns the message for the user."""
    aside = path.with_name(f"{path.name}.damaged-{time.time_ns()}")
    try:
        path.rename(aside)
    except OSError:
        return f"{what} is damaged, and was skipped: {path}"
    return f"{what} was damaged, and is set aside as {aside}"

"""Whole numbers as people type and read them."""

import re
from fractions import Fraction

from engine.errors import GlowlifeError

MAX_DIGITS = 1000
_FORMS = "write a whole number such as 1000, 1e9 or 2^40"


def parse_count(text: str) -> int:
    """Such as `1000`, `1,000`, `1e9`, `2.5e6` or `2^40`, from 0 to 10^1000."""
    plain = "".join(text.split()).replace("_", "").replace("**", "^").lower()
    if re.fullmatch(r"\d{1,3}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    match = re.fullmatch(r"(\d+(?:\.\d+)?)(?:(e\+?|\^)(\d+))?", plain, re.ASCII)
    if not match or (not match[2] and "." in plain):  # 1.000 is one to some and a thousand to others
        raise GlowlifeError(f"{text[:40]!r} is not a count: {_FORMS}")
    too_large = GlowlifeError(f"{text[:40]!r} is too large: the most is 1e{MAX_DIGITS}")
    if len(plain) > MAX_DIGITS + 1:
        raise too_large
    number, exponent = Fraction(match[1]), int(match[3] or 0)
    if exponent * (number.numerator.bit_length() if match[2] == "^" else 1) > 10 * MAX_DIGITS:
        raise too_large
    value = number**exponent if match[2] == "^" else number * 10**exponent
    if value.denominator != 1:
        raise GlowlifeError(f"{text[:40]!r} is not a count: {_FORMS}")
    if value > 10**MAX_DIGITS:
        raise too_large
    return int(value)


def counted(number: int, noun: str) -> str:
    """Such as "1 cell" or "2,000 cells"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"

"""Whole numbers as people type and read them."""

import re
from decimal import Decimal
from fractions import Fraction

from engine.errors import GlowlifeError

MAX_DIGITS = 1000
# Safe in every shell: cmd.exe drops a bare ^, and zsh takes a bare ** for file names.
COUNT_EXAMPLES = '1000, 1e9 or "2**40"'
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FORMS = f"write a whole number such as {COUNT_EXAMPLES}"


def parse_count(text: str) -> int:
    """Such as `1000`, `1,000`, `1e9`, `2.5e6`, `2**40` or `2^40`, from 0 to 10^1000.

    Quotes round it are dropped, since the examples have them and a field in the window has no shell to take them off.
    """
    plain = "".join(text.split()).strip("\"'").replace("_", "").replace("**", "^").lower()
    if re.fullmatch(r"\d{1,3}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    match = re.fullmatch(r"(\d+(?:\.\d+)?)(?:(e\+?|\^)(\d+))?", plain, re.ASCII)
    if not match or (not match[2] and "." in plain):  # 1.000 is one to some and a thousand to others
        raise GlowlifeError(f"{text[:40]!r} is not a count: {_FORMS}")
    too_large = GlowlifeError(f"{text[:40]!r} is too large: the most is 1e{MAX_DIGITS}")
    if len(plain) > MAX_DIGITS + 1:
        raise too_large
    number = Fraction(match[1])
    exponent = int(match[3] or 0)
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


def readable(number: int, digits: int = 12) -> str:
    """In full up to so many digits, and as a power of ten beyond."""
    if abs(number) < 10**digits:
        return f"{number:,}"
    mantissa, exponent = f"{Decimal(number):.2e}".split("e+")
    return f"{mantissa}×10{exponent.translate(_SUPERSCRIPTS)}"


def cell_count(number: int, digits: int = 12) -> str:
    return "1 cell" if number == 1 else f"{readable(number, digits)} cells"


def brief(number: float) -> str:
    """About three figures: 0.5, 30, 1.2k, 45M."""
    for power, suffix in enumerate(("", "k", "M")):
        if number < 999.5 * 1000**power:
            scaled = number / 1000**power
            return f"{round(scaled, 1 if scaled < 10 else 0):g}{suffix}"
    return readable(round(number), 0)

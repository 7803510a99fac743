"""Numbers of any size, short enough for a panel."""

from decimal import Decimal

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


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

"""Numbers as people read and type them."""

import math

from activation_lab.core.errors import InputError

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def show(value: float, digits: int = 3) -> str:
    """`value` to `digits` significant figures, with a real minus sign. Never "nan"."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 10 ** (digits - 1) <= abs(value) < 1e6 and digits < 6:
        digits = len(f"{abs(value):.0f}")
    text = f"{value + 0.0:.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else text).replace("-", "−")


def show_unrounded(value: float, digits: int = 3) -> str:
    """With more digits if need be, so that a sigmoid's 0.99992 is not shown as the 1 that it never reaches."""
    for count in range(digits, digits + 6):
        if (text := show(value, count)) != show(float(f"{value:.0f}"), count):
            return text
    return show(value, digits)


def percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:.{decimals}f}\N{NO-BREAK SPACE}%"


def power_of_ten(exponent: int) -> str:
    return show(10.0**exponent, 6) if -2 <= exponent <= 3 else "10" + str(exponent).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def read(text: str) -> float:
    """A typed number, with a decimal point or comma, an exponent, and either minus sign."""
    try:
        value = float(text.strip().replace(",", ".").replace("−", "-").replace("–", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{text.strip()[:40]!r} is not a number. Type one such as 0.5, −2 or 1e-3.")
    return value

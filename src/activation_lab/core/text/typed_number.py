"""A number that a student types as an answer."""

import math
import re
import unicodedata

from activation_lab.core.errors import InputError

from .numbers import read, show

_TIMES_TEN = re.compile(r"[×x*·]10\^?\(?([-+−]?\d+)\)?$")
_SPACE_BETWEEN_DIGITS = re.compile(r"\d\s+(?!\d{3}(?!\d))\d")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+−–]?[1-9]\d{0,2},\d00")


def read_answer(text: str, in_percent: bool = False) -> float:
    """Also 95 %, 1/4, 3×10^-2 and 1 000. With `in_percent`, a bare 95 is 95 % too. Raises InputError."""
    raised = re.sub("(?<=10)(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "^", text)
    spaced = unicodedata.normalize("NFKC", raised).replace("\N{FRACTION SLASH}", "/")
    plain = "".join(spaced.split())
    refusal = InputError(f"“{' '.join(text.split())[:40]}” is not a number. Type one such as 0.5, −2, 1/4 or 95 %.")
    # Normalising would make 2² into 22, and 1½ into 11/2.
    if _SPACE_BETWEEN_DIGITS.search(spaced) or re.search(r"\d[⁰¹²³⁴⁵⁶⁷⁸⁹¼½¾⅐-⅞]", raised):
        raise refusal
    if _THOUSANDS_OR_DECIMALS.fullmatch(plain):
        whole, decimal = plain.replace(",", ""), show(read(plain), 6)
        raise InputError(f"“{plain}” could be {whole} or {decimal}. Type one of those.")
    top, divided, bottom = plain.removesuffix("%").partition("/")
    try:
        value = read(_TIMES_TEN.sub(r"e\1", top)) / (read(bottom) if divided else 1)
    except (InputError, ZeroDivisionError):
        raise refusal from None
    if not math.isfinite(value):
        raise refusal
    return value / 100 if in_percent or plain.endswith("%") else value


def show_answer(value: float, in_percent: bool, digits: int = 6) -> str:
    return f"{show(100 * value, digits)}\N{NO-BREAK SPACE}%" if in_percent else show(value, digits)

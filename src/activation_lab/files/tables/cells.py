"""What a table's cell holds: a number as a spreadsheet might write it, a gap, or a word."""

import re
from collections.abc import Iterable

from activation_lab.core.data.table import LARGEST_VALUE

_GAPS = frozenset({"", "na", "nan", "?", "n/a", "#n/a", "<na>", "null"})
GAPS_AMONG_NUMBERS = frozenset({"-", "--", "–", "—", ".", "none"})
"""Elsewhere these may be class names."""
_SIGNS = str.maketrans("．，－−–\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’", ".,---     ")
CURRENCY = re.compile(
    r"(?:US|AU?|CA?|NZ|HK|MX|NT|R|S)?\$|[¢-¥֏؋৳฿៛\u20a0-\u20c0﷼＄￡￥円元원]|(?:zł|[Kk]r|Kč|Ft|lei|лв|руб|грн|Rs|Rp)\.?"
    r"|USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR"
)
_SIGN = rf" *(?:{CURRENCY.pattern}) *"
_DRESSED = re.compile(
    rf"([-+(]?)(?:{_SIGN})?([-+(]?) ?([\d.,]+(?: +[\d.,]+)*)([eE][-+]?\d{{1,4}})? ?(\)?)(?: ?(%)|{_SIGN})?(\)?)"
)
_ACCOUNTING_ZERO = re.compile(rf"{_SIGN}[-—]|[-—]{_SIGN}")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., ])(?:\d{2,3}\2)*\d{3})(?!\2)([.,]\d*)?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _parts(cell: str) -> tuple[str, str, str, bool] | None:
    """The sign, the digits with their marks, the exponent, and whether it is a percentage."""
    text = (cell if cell.isascii() and "'" not in cell else cell.translate(_SIGNS)).strip()
    if len(text) >= 400:
        return None
    if not (match := _DRESSED.fullmatch(text)):
        return ("", "0", "", False) if _ACCOUNTING_ZERO.fullmatch(text) else None
    first, second, digits, exponent, inner, percent, outer = match.groups("")
    if (first + second).count("(") != len(inner + outer):
        return None
    # Accounts put a negative amount in brackets.
    return (first + second).replace("(", "-"), digits, exponent, bool(percent)


def number_in(cell: str, mark: str = ".") -> float | None:
    """`mark` is the decimal mark. It matters only for a number such as 1,234, which could be read either way."""
    if not (parts := _parts(cell)) or len(parts[0]) > 1:
        return None
    sign, digits, exponent, percentage = parts
    if not _PLAIN.fullmatch(digits) or (_EITHER_WAY.fullmatch(digits) and mark not in digits and not exponent):
        if not (grouped := _GROUPED.fullmatch(digits)):
            return None
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    value = float(f"{sign}{digits.replace(',', '.')}e{int(exponent[1:] or 0) - 2 * percentage}")
    return value if abs(value) <= LARGEST_VALUE else None


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in _GAPS


def is_word(cell: str) -> bool:
    return not is_gap(cell) and cell.strip().lower() not in GAPS_AMONG_NUMBERS and number_in(cell) is None


def decimal_marks(cells: Iterable[str]) -> tuple[str, str]:
    """The decimal mark that these cells prove, and a cell that could be read either way. Each may be empty."""
    doubtful = ""
    for cell in cells:
        if ("," in cell or "." in cell) and (parts := _parts(cell)) and number_in(cell) is not None:
            digits = parts[1]
            if _EITHER_WAY.fullmatch(digits) and not parts[2]:
                doubtful = doubtful or cell.strip()
            else:
                last = digits[max(digits.rfind(","), digits.rfind("."))]
                return (last if digits.count(last) == 1 else ".,".replace(last, "")), ""
    return "", doubtful


def number_text(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")

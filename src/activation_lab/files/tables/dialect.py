"""What parts a table's cells, and what quotes them."""

import csv
import re

import clevercsv

from .cells import number_in


def find_dialect(text: str) -> tuple[str, str]:
    """The delimiter and the quotation mark. A space stands for any run of spaces and tabs."""
    # The last of the first lines lie clear of any title; a few are enough, and detection is slow on many.
    lines = [line[:400] for line in text[:200_000].splitlines()[:100] if any(map(str.isalnum, line))]
    lines = lines[max(len(lines) // 2, len(lines) - 30) if len(lines) > 5 else 0 :]
    for delimiters in (",;\t|", " "):
        found = clevercsv.Detector().detect("\n".join(lines), delimiters=list(delimiters)) if lines else None
        if found and found.delimiter and found.delimiter in delimiters:
            quote = found.quotechar if '"' not in text and found.quotechar else '"'
            return " " if found.delimiter == "\t" and _is_aligned(lines, quote) else found.delimiter, quote
    return ",", '"'


def _is_aligned(lines: list[str], quote: str) -> bool:
    """Whether tabs only line the columns up: alone they part the cells badly, and with spaces evenly."""
    by_tabs = list(csv.reader((line.rstrip() for line in lines), delimiter="\t", quotechar=quote))
    spaced = (line.replace("\t", " ").strip() for line in lines)
    by_both = csv.reader(spaced, delimiter=" ", quotechar=quote, skipinitialspace=True)
    ragged = len(set(map(len, by_tabs))) > 1
    packed = all(any(map(_holds_several_numbers, cells)) for cells in by_tabs)
    return (ragged or packed) and len(set(map(len, by_both))) == 1


def with_spaced_numbers_parted(text: str) -> str:
    """Tab-separated text whose first cells hold several numbers each, before a name that may have spaces in it."""
    first = [line.partition("\t")[0] for line in text[:200_000].splitlines()[:20] if line.strip()]
    even = len(first) > 1 and len({len(cell.split()) for cell in first}) == 1
    if not (even and all(map(_holds_several_numbers, first[1:]))):
        return text
    return re.sub(r"^[^\t\r\n]+", lambda cell: "\t".join(cell[0].split()), text, flags=re.MULTILINE)


def _holds_several_numbers(cell: str) -> bool:
    return number_in(cell) is None and sum(number_in(piece) is not None for piece in cell.split()) > 1

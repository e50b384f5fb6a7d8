"""Where a table starts: its title, its row of column names and its first row of data."""

import re
from itertools import pairwise, zip_longest

from .cells import is_word, number_in


def find_header(rows: list[list[str]], width: int, present: bool | None) -> tuple[list[str], int]:
    """The column names, empty if there are none, and how many rows come before the data.

    `present` is the user's word on whether the first row below any title holds names.
    """
    header, start = _likely_header(rows, width)
    if present and not header and start < len(rows):
        return rows[start], start + 1
    return ([], start - 1) if header and present is False else (header, start)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _likely_header(rows: list[list[str]], width: int) -> tuple[list[str], int]:
    later = rows[len(rows) // 2 :]
    numeric = [
        place
        for place, cells in enumerate(zip_longest(*later, fillvalue=""))
        if sum(number_in(cell) is not None for cell in cells) > sum(map(is_word, cells))
    ]
    if not numeric:
        return _header_above_text(rows, width)

    header: list[str] = []
    start = 0
    for index, cells in enumerate(rows):
        judged = [cells[place] for place in numeric if place < len(cells)]
        numbers, words = sum(number_in(cell) is not None for cell in judged), sum(map(is_word, judged))
        whole = 2 * _filled(cells) > max(map(_filled, later))
        if whole and not header and _names_are_numbers(cells, numeric, rows[index + 1 :]):
            return cells, index + 1
        if (whole or header) and (numbers > words or _resembles(cells, rows[index + 1 :])):
            break
        # Below a full heading comes a row of units or of data; but a title can fill two columns.
        if whole and (words or numbers) and (_filled(cells) > _filled(header) or (width == 2 and not numbers)):
            header, start = cells, index + 1
        elif not header and words + numbers + (len(cells) < width) + (_filled(cells) == 1):
            start = index + 1
    if header[:1] == ["#"] and _filled(header) == width + 1:
        return header[1:], start  # NumPy's savetxt writes "# x y".
    return ([header[0].lstrip("# "), *header[1:]] if header and header[0].startswith("# ") else header), start


def _resembles(cells: list[str], below: list[list[str]]) -> bool:
    """Whether this is a row of data despite a stray word: it holds a fraction, or a class that comes again."""
    others = [row for row in below if row != cells and len(row) == len(cells) and any(map(number_in, row))]
    comes_again = any(is_word(cell) and row[place] == cell for row in others for place, cell in enumerate(cells))
    return comes_again or (bool(others) and any((number_in(cell) or 0) % 1 for cell in cells))


def _header_above_text(rows: list[list[str]], width: int) -> tuple[list[str], int]:
    """With no numbers to go by, a name is a cell that does not come again in its column."""
    fullest = max(map(_filled, rows[len(rows) // 2 :]))
    start = next(index for index, cells in enumerate(rows) if 2 * _filled(cells) > min(fullest, width))
    first = rows[start]
    below = (cells for cells in rows[start + 1 :] if cells != first)
    if any(is_word(name) and name == cell for cells in below for name, cell in zip(first, cells, strict=False)):
        return [], start
    return first, start + 1


def _names_are_numbers(cells: list[str], numeric: list[int], below: list[list[str]]) -> bool:
    """Headings such as 0, 1, 2 from pandas, or a run of years, unlike anything beneath them."""
    places = [place for place in numeric if place < len(cells) and number_in(cells[place]) is not None]
    if len(places) < 2 or not all(re.fullmatch(r"[0-9]{1,4} *", cells[place]) for place in places):
        return False
    counts = [int(cells[place]) for place in places]
    if any(after != before + 1 for before, after in pairwise(counts)) or 1 < counts[0] < 1900:
        return False
    beneath = {cell.strip() for row in below for cell in row}
    if any(is_word(cell) and cell.strip() in beneath for cell in cells):
        return False
    if (not cells[0].strip() and all(row[0].strip() for row in below)) or len(counts) > 5:
        return True
    unlike = [
        _is_unlike(count, [row[place] for row in below if place < len(row)])
        for count, place in zip(counts, places, strict=True)
    ]
    return 2 * sum(unlike) > len(unlike) and (len(cells) > 2 or counts[0] > 1)


def _is_unlike(count: int, cells: list[str]) -> bool:
    """Whether a whole number stands above fractions, or far outside the numbers beneath it."""
    values = [value for value in map(number_in, cells) if value is not None]
    if not values:
        return False
    low, high = min(values), max(values)
    margin = (high - low) / 2
    return 2 * sum(bool(value % 1) for value in values) > len(values) or not low - margin <= count <= high + margin

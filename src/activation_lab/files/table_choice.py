"""From a sheet's columns to a table to learn from: the target, the inputs, and what is left out and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.data.table import FEWEST_ROWS, MOST_CLASSES, Table
from activation_lab.core.errors import InputError
from activation_lab.model.experiment import MOST_INPUTS
from activation_lab.model.settings import Choice, canonical

from .cells import NO_WORD, Column, number_text
from .sheet import Sheet

TASK = Choice(
    "Task", "Whether the target names a class or is a quantity.", {"classes": "Classes", "regression": "Regression"}
)
_FEW_NUMBERS, _MOST_LISTED = 10, 12
_TARGET_NAMES = ("target", "label", "class", "outcome", "category")
_COUNTER_NAMES = ("id", "index", "row", "rowid", "row_id", "rownames", "no", "no.", "#")


@dataclass(frozen=True)
class Wanted:
    """What the user asked for. None leaves the choice to the sheet's contents."""

    target: str | int | None = None
    inputs: str | Sequence[str | int] | None = None
    task: str | None = None
    skip_strays: bool = False
    """Leave out the rows that have a word among numbers, rather than refuse the table."""


class StrayError(InputError):
    """A column of numbers holds something else."""


class Selection:
    """The columns that `wanted` comes to. Raises InputError for a name that the sheet lacks."""

    def __init__(self, sheet: Sheet, wanted: Wanted) -> None:
        self.sheet, self._wanted = sheet, wanted
        if not any(column.numeric for column in sheet.columns):
            raise InputError(f"{sheet.name} has no numeric column to use as an input. {self._listing()}")
        self.target = self._likely_target() if wanted.target is None else self._find(wanted.target)
        self.task = self._likely_task() if wanted.task is None else TASK.check(_task_name(wanted.task))
        others = [column for column in sheet.columns if column is not self.target]
        self.reasons = {column: reason for column in others if (reason := self._unfit(column))}
        """Why a column is not an input by default."""
        if wanted.inputs is None:
            self.inputs = [column for column in others if column not in self.reasons]
        else:
            self.inputs = list(dict.fromkeys(map(self._find, self._names(wanted.inputs))))

    def table(self) -> Table:
        """Raises InputError if these columns cannot be learnt from."""
        self._check_columns()
        used = [*self.inputs, self.target]
        numbers = used if self.target.numeric else self.inputs
        gaps = {
            column: np.isnan(column.values) & (~column.strays if column in numbers else column.codes == NO_WORD)
            for column in used
        }
        kept = ~np.logical_or.reduce(list(gaps.values()))
        notes = [*self.sheet.notes, *self._gap_notes(gaps, kept)]
        for column in numbers:
            if (strays := column.strays & kept).any():
                notes.append(self._stray_note(column, strays))
                kept &= ~strays
        if (count := int(kept.sum())) < FEWEST_ROWS:
            skipped = f" {notes[-1]}" if count < len(kept) else ""
            raise InputError(f"{self.sheet.name} has too few rows: {count} of the {FEWEST_ROWS} needed.{skipped}")

        targets, classes = self._classes(kept) if self.task == "classes" else (self.target.values[kept], ())
        points = np.empty((count, len(self.inputs)))
        for place, column in enumerate(self.inputs):
            points[:, place] = column.values[kept]
        notes += [f"In {column.name}, {column.note}." for column in used if column.note]
        if self._wanted.inputs is None and self.reasons:
            notes.append(f"Left out: {_some(f'{column.name} ({why})' for column, why in self.reasons.items())}.")
        names = tuple(column.name for column in self.inputs)
        return Table(
            self.sheet.name, points, targets, names, self.target.name, classes, len(kept) - count, notes=tuple(notes)
        )

    def _listing(self) -> str:
        return f"Its columns are: {_some((column.name for column in self.sheet.columns), 40)}."

    def _matches(self, name: str | int) -> list[Column]:
        columns, text = self.sheet.columns, " ".join(str(name).split())
        return (
            [column for column in columns if column.name == text]
            or [column for column in columns if canonical(column.name).casefold() == canonical(text).casefold()]
            or [column for place, column in enumerate(columns, start=1) if str(place) == text]
        )

    def _find(self, name: str | int) -> Column:
        matches = self._matches(name)
        if len(matches) != 1:
            amount = "several columns like" if matches else "no column"
            raise InputError(f"{self.sheet.name} has {amount} {str(name)[:60]!r}. {self._listing()}")
        return matches[0]

    def _names(self, inputs: str | Sequence[str | int]) -> list[str | int]:
        if not isinstance(inputs, str):
            return list(inputs) if isinstance(inputs, Iterable) else [inputs]
        # Commas part the names, but a name may hold commas too: the longest that fits is taken.
        pieces, names = inputs.split(","), list[str | int]()
        while pieces:
            size = next((size for size in (4, 3, 2) if self._matches(",".join(pieces[:size]))), 1)
            names.append(",".join(pieces[:size]).strip())
            del pieces[:size]
        return [name for name in names if name]

    def _likely_target(self) -> Column:
        columns = [column for column in self.sheet.columns if len(column.words) > 1 or column.numeric]
        asked = [match for name in self._names(self._wanted.inputs or ()) for match in self._matches(name)]
        columns = [column for column in columns if column not in asked] or columns
        named = [column for column in columns if canonical(column.name) in _TARGET_NAMES]
        ends = [each for each in (columns[-1], columns[0]) if not each.numeric and 1 < len(each.words) <= MOST_CLASSES]
        repeating = [column for column in ends if len(column.words) < len(column.values)]
        return [*named, *repeating, columns[-1]][0]

    def _likely_task(self) -> str:
        values = self.target.values[~np.isnan(self.target.values)]
        distinct = np.unique(values)
        few = len(distinct) <= min(_FEW_NUMBERS, max(len(values) / 2, 2)) and not (distinct % 1).any()
        return "classes" if few or not self.target.numeric else "regression"

    def _unfit(self, column: Column) -> str:
        if column.empty:
            return "empty"
        if not column.numeric:
            mixed = column.strays.any() and not np.isnan(column.values).all()
            return f"text such as {self._cell(column, column.strays)}" if mixed else "text"
        return "counts the rows" if column is self.sheet.columns[0] and self._counts_rows(column) else ""

    def _counts_rows(self, column: Column) -> bool:
        values, name = column.values, canonical(column.name)
        if (values % 1).any() or len(np.unique(values)) < len(values):
            return False
        if name.startswith("unnamed:") or (not column.named and any(each.named for each in self.sheet.columns)):
            return True
        alone = not any(each.numeric for each in self.sheet.columns[1:] if each is not self.target)
        in_order = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
        return not alone and (name in _COUNTER_NAMES or (in_order and not column.named))

    def _check_columns(self) -> None:
        name, target = self.sheet.name, self.target
        if target in self.inputs:
            raise InputError(f"{target.name} is the target, so it cannot be an input too.")
        if not self.inputs:
            raise InputError(f"{name} needs a numeric column besides {target.name} as an input. {self._listing()}")
        if len(self.inputs) > MOST_INPUTS:
            raise InputError(f"{name} has {len(self.inputs)} inputs, over the limit of {MOST_INPUTS}. Choose fewer.")
        for column in (*self.inputs, target):
            if column.empty:
                raise InputError(f"Column {column.name} of {name} is empty.")
            if not column.numeric and (column is not target or self.task == "regression"):
                role = "a regression target" if column is target else "an input"
                raise InputError(f"Column {column.name} cannot be {role}: it holds {self._unfit(column)}.")

    def _cell(self, column: Column, among: Flags) -> str:
        row = int(among.argmax())
        return f"{column.text(row)[:40]!r} in row {self.sheet.row_numbers[row]}"

    def _gap_notes(self, gaps: dict[Column, Flags], kept: Flags) -> list[str]:
        if kept.all():
            return []
        names = _some((column.name for column, missing in gaps.items() if missing.any()), 4)
        return [f"Skipped for a missing value in {names}: {self._rows(~kept)}."]

    def _stray_note(self, column: Column, strays: Flags) -> str:
        if not self._wanted.skip_strays:
            more = f" ({count - 1:,} more like it)" if (count := int(strays.sum())) > 1 else ""
            raise StrayError(
                f"{self.sheet.name}: {self._cell(column, strays)}, column {column.name}, is not a usable "
                f"number{more}. Correct it, or empty the cell to skip the row."
            )
        return f"Skipped for a word in {column.name}: {self._rows(strays)}."

    def _rows(self, among: Flags) -> str:
        numbers = self.sheet.row_numbers[among].tolist()
        return f"row{'s' * (len(numbers) > 1)} {_some(map(str, numbers), 5)}"

    def _classes(self, kept: Flags) -> tuple[Floats, tuple[str, ...]]:
        """Numbers in order and then words in order, so that the order of the rows plays no part."""
        target = self.target
        values, codes = target.values[kept], target.codes[kept]
        numbers, present = np.unique(values[codes == NO_WORD]), np.unique(codes[codes != NO_WORD])
        if (count := len(numbers) + len(present)) > MOST_CLASSES:
            advice = "Choose regression" if target.numeric else "Choose another target"
            raise InputError(f"{target.name} has {count:,} classes, over the limit of {MOST_CLASSES}. {advice}.")
        ordered = sorted(present.tolist(), key=lambda code: (target.words[code].casefold(), target.words[code]))
        names = (*map(number_text, numbers.tolist()), *(target.words[code] for code in ordered))
        if count < 2:
            raise InputError(f"{target.name} has only one class, {names[0][:40]!r}; two are needed. {self._listing()}")
        targets = np.searchsorted(numbers, values).astype(np.float64)
        for place, code in enumerate(ordered, start=len(numbers)):
            targets[codes == code] = place
        return targets, names


def _task_name(task: str) -> str:
    return "classes" if canonical(str(task)) == "classification" else task


def _some(names: Iterable[str], most: int = _MOST_LISTED) -> str:
    listed = list(names)
    return ", ".join(name[:90] for name in listed[:most]) + (f" and {len(listed) - most:,} more" * (len(listed) > most))

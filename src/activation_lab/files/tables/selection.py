"""From a sheet's columns to a table to learn from: the target, the inputs, and what is left out and why.

A table's notes are saved with it, so they name columns and rows and quote no cell that is not in use.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.data.table import FEWEST_ROWS, MOST_CLASSES, Table
from activation_lab.core.errors import InputError
from activation_lab.core.nn.memory import check_table_fits
from activation_lab.model.experiment import MOST_INPUTS
from activation_lab.model.settings import Choice, canonical

from .categories import MOST_TEXT_VALUES, Categories, categories, has_few_whole_numbers, holds_classes, value_count
from .identifiers import identifies_rows
from .names import Name, find_columns, find_targets
from .picture_label import picture_label
from .sheet import Column, Sheet, abridged
from .target import likely_target

TASK = Choice(
    "Task",
    "Whether the target names a class, is a quantity, or is a set of yes-or-no labels.",
    {"classes": "Classes", "regression": "Regression", "multi_label": "Multi-label"},
)


@dataclass(frozen=True)
class ColumnOptions:
    """What the user asked for. None leaves the choice to the sheet's contents."""

    target: Name | Sequence[Name] | None = None
    inputs: str | Sequence[Name] | None = None
    task: str | None = None
    skip_strays: bool = False
    """Leave out the rows that have a word among numbers, rather than refuse the table."""
    match_case: bool = False
    """Keep apart the classes that differ only in letter case."""
    worked_example: bool = False
    """Even one row will do."""


class StrayError(InputError):
    """A column of numbers holds something else."""


def can_be_input(column: Column) -> bool:
    return column.quantitative or 0 < value_count(column) <= MOST_TEXT_VALUES


class Selection:
    """The columns that `options` come to. Raises InputError for a name that the sheet lacks, or an unclear target."""

    def __init__(self, sheet: Sheet, options: ColumnOptions) -> None:
        self.sheet, self._options = sheet, options
        asked = None if options.inputs is None else find_columns(sheet, options.inputs)
        if not asked and not any(each.quantitative or holds_classes(each, MOST_TEXT_VALUES) for each in sheet.columns):
            raise InputError(f"{sheet.name} has no numeric column to use as an input. {sheet.listing}")
        task = None if options.task is None else TASK.check(_task_name(options.task))
        self._identifiers = [column for column in sheet.columns if identifies_rows(column, sheet)]
        if options.target is None:
            self.targets = [likely_target(sheet, self._possible_targets(asked or []), task)]
        else:
            self.targets = find_targets(sheet, options.target)
        self.task = task or self._likely_task()
        others = [column for column in sheet.columns if column not in self.targets]
        usual = self._usual_inputs(others)
        self.inputs = usual if asked is None else asked
        self.reasons = {column: self._reason(column) for column in others if column not in usual}
        """Why a column is not an input by default."""

    def table(self) -> Table:
        """Raises InputError if these columns cannot be learnt from."""
        self._check_columns()
        kept, notes = self._usable_rows()
        fewest = 1 if self._options.worked_example else FEWEST_ROWS
        if (count := int(kept.sum())) < fewest:
            advice = notes[-1] if notes else "Fewer will do for a worked example, with given weights."
            raise InputError(f"{self.sheet.name} has too few rows: {count} of the {fewest} needed. {advice}")

        one_hot = {column: categories(column, kept) for column in self.inputs if not column.quantitative}
        points, names = self._points(kept, one_hot)
        classes = self._classes(kept) if self.task == "classes" else None
        in_columns = len(self.targets) > 1 or self.task == "multi_label"
        if in_columns:
            targets = np.column_stack([column.numbers[kept] for column in self.targets])
        else:
            targets = classes.positions.astype(np.float64) if classes else self.targets[0].numbers[kept]
        notes += [each.note for each in (*one_hot.values(), classes) if each and each.note]
        return Table(
            self.sheet.name,
            points,
            targets,
            names,
            self._target_name,
            classes.names if classes else (),
            len(kept) - count,
            notes=(*self.sheet.notes, *notes, *self._column_notes()),
            target_names=tuple(column.name for column in self.targets) if in_columns else (),
            multi_label=self.task == "multi_label",
        )

    @property
    def _target_name(self) -> str:
        return ", ".join(column.name for column in self.targets)

    def _likely_task(self) -> str:
        first, *others = self.targets
        if others:
            labels = all(column.quantitative and not _not_labels(column).any() for column in self.targets)
            return "multi_label" if labels else "regression"
        if picture_label(self.sheet.columns) is first:
            return "classes"
        too_short_for_classes = self._options.worked_example and value_count(first) < 2
        quantity = too_short_for_classes or not has_few_whole_numbers(first)
        return "regression" if first.numeric and quantity else "classes"

    def _possible_targets(self, inputs: list[Column]) -> list[Column]:
        free = [column for column in self.sheet.columns if column not in inputs] or list(self.sheet.columns)
        return [column for column in free if column not in self._identifiers] or free

    def _usual_inputs(self, others: list[Column]) -> list[Column]:
        return (
            [column for column in others if column.quantitative and column not in self._identifiers]
            or [column for column in others if not column.numeric and holds_classes(column, MOST_TEXT_VALUES)]
            or [column for column in others if column.numeric][-1:]
        )

    def _reason(self, column: Column) -> str:
        if column.empty:
            return "empty"
        if column.numeric:
            return "identifies the rows"
        if column.strays.any() and not np.isnan(column.values).all():
            return f"text in {self.sheet.rows_text(column.strays)}"
        return "text"

    def _check_columns(self) -> None:
        name = self.sheet.name
        for target in self.targets:
            if target in self.inputs:
                raise InputError(f"{target.name} is the target, so it cannot be an input too.")
        if not self.inputs and self._options.inputs is not None:
            raise InputError("Choose at least one input.")
        if not self.inputs:
            raise InputError(
                f"{name} has no numeric column to use as an input for {self._target_name}. {self.sheet.listing}"
            )
        for column in (*self.inputs, *self.targets):
            if column.empty:
                raise InputError(f"Column {column.name} of {name} is empty.")
        for column in self.inputs:
            if not can_be_input(column):
                raise InputError(
                    f"Column {column.name} cannot be an input: it holds text, such as "
                    f"{self._cell(column, column.strays)}, and has {value_count(column):,} different values, "
                    f"over the limit of {MOST_TEXT_VALUES}."
                )
        self._check_targets()

    def _check_targets(self) -> None:
        if (count := len(self.targets)) > MOST_CLASSES:
            raise InputError(f"{self.sheet.name} has {count:,} targets, over the limit of {MOST_CLASSES}.")
        if count > 1 and self.task == "classes":
            raise InputError("Classes come from one target column. Several make a regression, or multi_label.")
        for target in self.targets:
            if self.task == "regression" and not target.quantitative:
                cell = self._cell(target, target.strays)
                raise InputError(f"Column {target.name} cannot be a regression target: it holds text, such as {cell}.")
            if self.task == "multi_label" and (others := _not_labels(target)).any():
                raise InputError(
                    f"Column {target.name} cannot be a label: it holds {self._cell(target, others)}, "
                    "and a label is 0 or 1, or True or False."
                )

    def _usable_rows(self) -> tuple[Flags, list[str]]:
        """The rows with no gap and no stray word, and notes on the rest."""
        used = [*self.inputs, *self.targets]
        kept = ~np.logical_or.reduce([column.gaps for column in used])
        notes = []
        if not kept.all():
            names = abridged((column.name for column in used if column.gaps.any()), 4)
            notes.append(f"Skipped for a missing value in {names}: {self.sheet.rows_text(~kept)}.")
        for column in used:
            if column.numeric and (strays := column.strays & kept).any():
                if not self._options.skip_strays:
                    raise self._stray_error(column, strays)
                notes.append(f"Skipped for a word in {column.name}: {self.sheet.rows_text(strays)}.")
                kept &= ~strays
        return kept, notes

    def _points(self, kept: Flags, one_hot: dict[Column, Categories]) -> tuple[Floats, tuple[str, ...]]:
        names: list[str] = []
        starts = []
        for column in self.inputs:
            starts.append(len(names))
            names += (
                [f"{column.name} = {name}" for name in one_hot[column].names] if column in one_hot else [column.name]
            )
        if len(names) > MOST_INPUTS:
            counting = ", counting one for each value of a text column" if one_hot else ""
            raise InputError(
                f"{self.sheet.name} has {len(names):,} inputs{counting}, "
                f"over the limit of {MOST_INPUTS:,}. Choose fewer."
            )
        check_table_fits(self.sheet.name, int(kept.sum()), len(names))
        points = np.zeros((np.count_nonzero(kept), len(names)))
        for column, start in zip(self.inputs, starts, strict=True):
            if column in one_hot:
                points[np.arange(len(points)), start + one_hot[column].positions] = 1
            else:
                points[:, start] = column.numbers[kept]
        return points, tuple(names)

    def _classes(self, kept: Flags) -> Categories:
        target = self.targets[0]
        classes = categories(target, kept, self._options.match_case)
        if (count := len(classes.names)) > MOST_CLASSES:
            advice = "Choose regression" if target.numeric else "Choose another target"
            raise InputError(f"{target.name} has {count:,} classes, over the limit of {MOST_CLASSES}. {advice}.")
        if self._options.worked_example and classes.names in (("0",), ("1",)):
            return Categories(("0", "1"), target.numbers[kept].astype(np.intp), "")
        if count < 2:
            only = classes.names[0][:40]
            raise InputError(f"{target.name} has only one class, {only!r}; two are needed. {self.sheet.listing}")
        return classes

    def _column_notes(self) -> list[str]:
        notes = [f"In {column.name}, {column.note}." for column in (*self.inputs, *self.targets) if column.note]
        if self._options.inputs is None and self.reasons:
            notes.append(f"Left out: {abridged(f'{column.name} ({why})' for column, why in self.reasons.items())}.")
        if self._options.target is None:
            notes.append(f"The target was taken to be {self._target_name}.")
        return notes

    def _cell(self, column: Column, among: Flags) -> str:
        row = int(among.argmax())
        return f"{column.text(row)[:40]!r} in row {self.sheet.row_numbers[row]}"

    def _stray_error(self, column: Column, strays: Flags) -> StrayError:
        more = f" ({count - 1:,} more like it)" if (count := int(strays.sum())) > 1 else ""
        place = f"column {column.name}" if column.named else column.name
        return StrayError(
            f"{self.sheet.name}: {self._cell(column, strays)}, {place}, is not a usable "
            f"number{more}. Correct it, or empty the cell to skip the row."
        )


def _not_labels(column: Column) -> Flags:
    """The cells that hold something other than 0 or 1. A stray word among numbers is dealt with elsewhere."""
    if not column.quantitative:
        return ~column.gaps
    return ~(np.isin(column.numbers, (0, 1)) | np.isnan(column.numbers))


def _task_name(task: str) -> str:
    return {"classification": "classes", "multilabel": "multi_label"}.get(canonical(str(task)), task)

"""A folder of hand-ins, as a table of marks."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from activation_lab.core.callbacks import do_nothing
from activation_lab.core.errors import InputError
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.numbers import show
from activation_lab.files.csv_export import check_csv_destination, write_csv
from activation_lab.files.disk import PathName, as_path, same_file
from activation_lab.model.lessons.assignment import Item, student_key

from .hand_in import read_hand_in
from .handout import read_key
from .scoring import Score, Scorer

MOST_FILES = 5000
FIRST_HEADINGS = ("Student", "Total", "Out of", "Left to mark")
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass
class Row:
    student: str
    file: str
    saved: str
    work_id: str
    scores: list[Score]
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> float:
        return sum(score.points or 0 for score in self.scores)


@dataclass(frozen=True)
class Marks:
    title: str
    items: list[Item]
    rows: list[Row]
    left_out: list[str]
    """A sentence for each file that has no row."""

    @property
    def header(self) -> list[str]:
        questions = [f"{item.name} ({show(item.points, 6)})" for item in self.items]
        return [*FIRST_HEADINGS, *questions, "Notes", "File", "Saved (UTC)"]

    @property
    def summary(self) -> str:
        left_out = f", and left out {counted(len(self.left_out), 'file')}" if self.left_out else ""
        return f"Marked {counted(len(self.rows), 'hand-in')}{left_out}."

    def notes(self, row: Row) -> list[str]:
        pairs = zip(self.items, row.scores, strict=True)
        return [*row.notes, *dict.fromkeys(f"Step {item.index + 1}: {each.note}" for item, each in pairs if each.note)]

    def cells(self, row: Row) -> list[object]:
        pairs = list(zip(self.items, row.scores, strict=True))
        left = sum(item.points for item, score in pairs if score.points is None)
        totals = row.total, sum(item.points for item in self.items), left
        marked = [score.given if score.points is None else _plain(score.points) for score in row.scores]
        return [row.student, *map(_plain, totals), *marked, " ".join(self.notes(row)), row.file, row.saved]


def mark_folder(key_name: PathName, folder: PathName, show_progress: Callable[[float], object] = do_nothing) -> Marks:
    """Raises InputError only for the key or the folder. No file in the folder stops the rest."""
    scorer, root = Scorer(read_key(key_name)), as_path(folder)
    left_out: list[str] = []
    paths = [path for path in _files_in(root, left_out) if not same_file(path, as_path(key_name))]
    if len(paths) > MOST_FILES:
        raise _too_many_files(root)
    rows = []
    for done, path in enumerate(paths):
        show_progress(done / len(paths))
        try:
            rows.append(_row(scorer, path, _printable(path.relative_to(root).as_posix())))
        except InputError as error:
            left_out.append(_printable(str(error)))
    rows = _latest(rows, left_out)
    _note_lookalikes(rows)
    rows.sort(key=lambda row: (row.student.casefold(), row.file))
    return Marks(scorer.key.title, scorer.items, rows, left_out)


def check_marks_destination(path: Path) -> None:
    check_csv_destination(path, FIRST_HEADINGS)


def write_marks(path: Path, marks: Marks) -> None:
    write_csv(path, marks.header, map(marks.cells, marks.rows))


def _row(scorer: Scorer, path: Path, name: str) -> Row:
    hand_in = read_hand_in(path, name)
    if hand_in.assignment != scorer.key.title:
        raise InputError(f"{name} is from {hand_in.student} for another assignment, “{hand_in.assignment}”.")
    if not hand_in.answers(scorer.key):
        raise InputError(f"{name} is from {hand_in.student} for a version of this assignment with other steps.")
    notes = [] if hand_in.handout == scorer.fingerprint else ["Made from a handout that differs from this key’s."]
    return Row(hand_in.student, name, hand_in.saved, hand_in.work_id, scorer.scores(hand_in), notes)


def _files_in(root: Path, left_out: list[str]) -> Iterator[Path]:
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. If the hand-ins came as a zip file, unzip it first.")
    count = 0

    def unreadable(error: OSError) -> None:
        left_out.append(_printable(f"Cannot open {error.filename}."))

    for folder, inner, names in os.walk(root, onerror=unreadable):
        inner[:] = sorted(filter(_is_visible, inner))
        count += len(names) + len(inner)
        # Each hand-in may come in a folder of its own, with a hidden file or two.
        if count > 4 * MOST_FILES:
            raise _too_many_files(root)
        for path in (Path(folder, name) for name in sorted(filter(_is_visible, names))):
            if path.is_file():
                yield path
            else:
                left_out.append(_printable(f"{path.relative_to(root)} is not an ordinary file."))


def _too_many_files(root: Path) -> InputError:
    return InputError(f"{root} holds too many files. Choose a folder of at most {MOST_FILES:,} hand-ins.")


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name not in _SYSTEM_FILES


def _latest(rows: list[Row], left_out: list[str]) -> list[Row]:
    """Of several copies of one student's work, the one that was saved last."""
    kept: dict[tuple[str, str], Row] = {}
    for row in sorted(sorted(rows, key=lambda row: len(row.file)), key=lambda row: row.saved, reverse=True):
        first = kept.setdefault((student_key(row.student), row.work_id), row)
        if first is not row:
            relation = "a duplicate" if row.saved == first.saved else "an earlier version"
            left_out.append(f"{row.file} is {relation} of {first.file}, which was marked.")
    return list(kept.values())


def _note_lookalikes(rows: list[Row]) -> None:
    by_name, by_work = defaultdict[str, list[Row]](list), defaultdict[str, list[Row]](list)
    for row in rows:
        by_name[student_key(row.student)].append(row)
        by_work[row.work_id].append(row)
    for groups, words in ((by_name, "Separate work under the same name"), (by_work, "Began as the same work as")):
        for group in groups.values():
            for row in group if len(group) > 1 else ():
                row.notes.append(f"{words}: {', '.join([each.file for each in group[:6] if each is not row])}.")


def _plain(points: float) -> float:
    return int(points) if points == int(points) else round(points, 6)


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\N{NO-BREAK SPACE}" else "?" for each in text)

"""Marking a folder of hand-ins, in a process of its own, and showing the table."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTableView, QWidget

from activation_lab.controller.assignments import jobs
from activation_lab.controller.processes.job_handle import JobHandle
from activation_lab.controller.processes.worker import Worker
from activation_lab.core.text.numbers import percent
from activation_lab.files.assignments.marking import FIRST_HEADINGS, Marks, write_marks
from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.widgets.basics import STRETCH, Button, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_WIDEST_COLUMN, _DETAILS_HEIGHT = 200, 96


class _MarksModel(QAbstractTableModel):
    def __init__(self, marks: Marks, parent: QWidget) -> None:
        super().__init__(parent)
        self._rows = marks.rows
        self._header, self._cells = marks.header, [marks.cells(each) for each in marks.rows]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self._cells[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return " ".join(str(cell)[:200].split()) + (" *" if self._has_note(index) else "")
        if role == Qt.ItemDataRole.TextAlignmentRole and not isinstance(cell, str):
            return Qt.AlignmentFlag.AlignCenter
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return "\n".join(self._header[section].rsplit(": ", 1))
        return None

    def _has_note(self, index: Index) -> bool:
        student, place = self._rows[index.row()], index.column() - len(FIRST_HEADINGS)
        if index.column() == 0:
            return bool(student.notes)
        return 0 <= place < len(student.scores) and bool(student.scores[place].note)

    def in_full(self, index: Index) -> str:
        return f"{self._header[index.column()]}\n{self._cells[index.row()][index.column()]}"


class JobDialog(QDialog):
    """Its process lives no longer than it does, so closing it cancels the work."""

    def __init__(self, parent: QWidget, title: str, doing: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.status, self.error = label(f"{doing}…", "title", wrap=True), ErrorLine()
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        explain(self.details, "Details", "You can select these words, and copy them.")
        self.close_button = Button("Close", "Close this window.", self.reject)
        self.job = JobHandle(Worker(self), self)
        self.job.updated.connect(lambda share: self.status.setText(f"{doing}… {percent(share, 0)}"))
        self.job.failed.connect(self._give_up)
        self.finished.connect(self._end)

    def _give_up(self, reason: str) -> None:
        self.status.hide()
        self.error.say(reason)

    def _end(self) -> None:
        self.job.worker.close()
        self.deleteLater()


class CheckDialog(JobDialog):
    def __init__(self, parent: QWidget, key: Path) -> None:
        super().__init__(parent, f"Check {key.name}", "Replaying")
        self.setObjectName("check-dialog")
        buttons = row(STRETCH, self.close_button)
        self.setLayout(column(self.status, self.error, self.details, buttons, margins=(14, 12)))
        self.details.hide()
        self.setMinimumWidth(640)
        self.job.finished.connect(self._show)
        self.job.submit(jobs.check, key)

    def _show(self, lines: list[str]) -> None:
        self.status.setText(lines[0])
        self.details.setPlainText("\n".join(lines[1:]))
        self.details.setVisible(len(lines) > 1)


class MarksDialog(JobDialog):
    def __init__(self, parent: QWidget, key: Path, folder: Path) -> None:
        super().__init__(parent, "Marks", "Marking")
        self.setObjectName("marks-dialog")
        self.marks: Marks | None = None
        self._suggestion = key.with_name(f"{key.stem}-marks.csv")
        self.table, self.left_out = QTableView(wordWrap=False), QPlainTextEdit(readOnly=True)
        explain(self.table, "Marks", "A row for each student. Choose a cell to see the answer behind it.")
        explain(self.left_out, "Files that were not marked", "Each with the reason.")
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.details.setPlaceholderText("Choose a cell to see the answer behind it. One with * has a note.")
        for box in (self.details, self.left_out):
            box.setFixedHeight(_DETAILS_HEIGHT)
        self.save_button = Button("Save as CSV…", "Save the table for a spreadsheet.", self._ask, "primary")
        self.save_button.setEnabled(False)
        self._saved = label(kind="muted")
        buttons = row(self._saved, STRETCH, self.close_button, self.save_button)
        below = row(self.details, self.left_out)
        self.setLayout(column(self.status, self.table, below, self.error, buttons, margins=(14, 12)))
        self.left_out.hide()
        self.resize(parent.size() * 0.94)
        self.job.finished.connect(self._show)
        self.job.submit(jobs.mark, key, folder)

    def save(self, path: Path) -> None:
        marks = self.marks
        if marks and self.error.attempt(lambda: write_marks(path, marks)):
            self._saved.setText(f"Saved {path.name}.")

    def _show(self, marks: Marks) -> None:
        self.marks, self._model = marks, _MarksModel(marks, self)
        self.status.setText(f"{marks.title}. {marks.summary}")
        self.table.setModel(self._model)
        self.table.horizontalHeader().setResizeContentsPrecision(20)
        self.table.resizeColumnsToContents()
        for place in range(self._model.columnCount()):
            self.table.setColumnWidth(place, min(self.table.columnWidth(place), _WIDEST_COLUMN))
        self.table.selectionModel().currentChanged.connect(self._explain)
        self.left_out.setPlainText("\n".join(["Not marked:", *marks.left_out]))
        self.left_out.setVisible(bool(marks.left_out))
        self.save_button.setEnabled(bool(marks.rows))

    def _explain(self, index: QModelIndex) -> None:
        assert self.marks is not None
        place, chosen = index.column() - len(FIRST_HEADINGS), self.marks.rows[index.row()]
        if 0 <= place < len(self.marks.items):
            item, score = self.marks.items[place], chosen.scores[place]
            lines = [
                item.step.task if item.kind == "task" else item.step.question,
                f"{chosen.student}: {score.given}" if score.given else "" if score.note else "No answer.",
                score.expected and f"Expected: {score.expected}",
                score.note,
            ]
        else:
            lines = [self._model.in_full(index), *(self.marks.notes(chosen) if index.column() == 0 else ())]
        self.details.setPlainText("\n".join(filter(None, lines)))

    def _ask(self) -> None:
        file_to_save(self, "Save the marks", self._suggestion, "Tables (*.csv)", self.save)

"""Asking who the student is, and telling them what is unanswered before they hand in."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from activation_lab.controller.assignments import drafts
from activation_lab.controller.assignments.sitting import Sitting
from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.errors import InputError
from activation_lab.files.assignments.hand_in import SUFFIX, HandIn, read_hand_in
from activation_lab.files.assignments.to_do import runs_that_cannot_count, still_to_do
from activation_lab.model.lessons.assignment import LONGEST_NAME, checked_name
from activation_lab.model.lessons.lesson import Lesson
from activation_lab.view.documents.questions import file_to_open, file_to_save
from activation_lab.view.widgets.basics import STRETCH, Button, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine

_KINDS, _WIDTH, _MOST_LISTED = f"Hand-ins (*{SUFFIX})", 460, 10


class NameDialog(QDialog):
    """`start` is given the student's work, and a remark for them if there is one."""

    def __init__(self, parent: QWidget, handout: Lesson, start: Callable[[HandIn, str], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Start the assignment")
        self.setObjectName("name-dialog")
        self.setMinimumWidth(_WIDTH)
        self._handout, self._start = handout, start
        self.name, self.error = QLineEdit(maxLength=LONGEST_NAME), ErrorLine()
        self.name.setObjectName("student-name-field")
        explain(self.name, "Your name or student number", "As your teacher asked. It is written into your hand-in.")
        self.name.returnPressed.connect(self._take_name)
        words = "Your work is kept on this computer as you go. Type the same again to carry on."
        if handout.personal_data:
            words += " It also decides your data points."
        summary = label(handout.summary, wrap=True)
        buttons = row(
            Button("Carry on from a hand-in…", "Open work that you saved on another computer.", self._ask, "link"),
            STRETCH,
            Button("Cancel", "Do not start.", self.reject),
            Button("Start", "Start, or carry on.", self._take_name, "primary"),
        )
        asking = label("Your name or student number", "title"), self.name, label(words, "muted", wrap=True), self.error
        heading = label(handout.title, "headline", wrap=True)
        self.setLayout(column(heading, summary, *asking, buttons, spacing=8, margins=(14, 12)))
        summary.setVisible(bool(handout.summary))
        self.name.setFocus()
        self.finished.connect(self.deleteLater)

    def carry_on_from(self, path: Path) -> None:
        self.error.attempt(lambda: self._take_file(path))

    def _ask(self) -> None:
        file_to_open(self, "Carry on from a hand-in", usual_folder(), f"{_KINDS};;All files (*)", self.carry_on_from)

    def _take_name(self) -> None:
        self.error.attempt(lambda: self._begin(drafts.blank(self._handout, checked_name(self.name.text()))))

    def _take_file(self, path: Path) -> None:
        work = read_hand_in(path)
        if not work.answers(self._handout):
            raise InputError(f"{path.name} is a hand-in for another assignment, or another version of this one.")
        self._begin(work)

    def _begin(self, work: HandIn) -> None:
        """`work` is blank, or comes from a file. Work that is already here is never lost."""
        remark = ""
        try:
            draft = drafts.load(self._handout, work.student)
        except InputError as error:
            draft, remark = None, f"{error} It was moved to {drafts.set_aside(work)}."
        if draft and draft.answers(self._handout) and not work.saved:
            work = draft
        elif draft and draft.steps != work.steps:
            remark = f"The work that this computer had for you was moved to {drafts.set_aside(work)}."
        self.accept()
        self._start(work, remark)


class HandInDialog(QDialog):
    def __init__(self, parent: QWidget, sitting: Sitting, saved: Callable[[Path], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hand in")
        self.setObjectName("hand-in-dialog")
        self.setMinimumWidth(_WIDTH)
        self._sitting, self._saved, self.error = sitting, saved, ErrorLine()
        lines = [f"Step {item.name} {lack}" for item, lack in still_to_do(sitting.lesson, sitting.responses)]
        lines += runs_that_cannot_count(sitting.lesson, sitting.responses)
        more = [f"and {len(lines) - _MOST_LISTED} more"] if len(lines) > _MOST_LISTED else []
        heading = "Still to do" if lines else "Every question is answered, and every task tried."
        self.missing = label("\n".join(lines[:_MOST_LISTED] + more), wrap=True)
        words = label("The app sends nothing. Save the file, and give it to your teacher.", "muted", wrap=True)
        buttons = row(
            STRETCH,
            Button("Keep working", "Go back to the assignment.", self.reject),
            Button("Save anyway…" if lines else "Save…", "Choose where to save the hand-in.", self._ask, "primary"),
        )
        self.setLayout(column(label(heading, "title"), self.missing, words, self.error, buttons, margins=(14, 12)))
        self.missing.setVisible(bool(lines))
        self.finished.connect(self.deleteLater)

    def save(self, path: Path) -> None:
        if self.error.attempt(lambda: self._sitting.save_hand_in(path)):
            self.accept()
            self._saved(path)

    def _ask(self) -> None:
        words = f"{self._sitting.lesson.title[:40]} - {self._sitting.student[:40]}"
        name = "".join(each if each.isalnum() or each in " -" else "_" for each in words)
        file_to_save(self, "Save the hand-in", usual_folder() / f"{name}{SUFFIX}", _KINDS, self.save)

"""The preview of a table: choose the target and the inputs, and see what will be skipped and why."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QListWidget, QListWidgetItem, QProgressBar, QTableView

from activation_lab.controller.documents import file_jobs
from activation_lab.controller.documents.document import Document, remember
from activation_lab.controller.documents.file_jobs import Pasted, Preview
from activation_lab.controller.processes.worker import Worker
from activation_lab.core.data.table import Table
from activation_lab.files.sources import switch_to
from activation_lab.view.widgets.basics import (
    STRETCH,
    Button,
    Card,
    Combo,
    column,
    explain,
    label,
    plain_tooltip,
    row,
    unsized,
)
from activation_lab.view.widgets.messages import Banner, ErrorLine
from activation_lab.view.widgets.segments import Segments
from activation_lab.view.window import MainWindow

from .preview_model import PreviewModel

_TASKS = {
    "classes": ("Classes", "Each different value of the target is a class."),
    "regression": ("Regression", "The target is a quantity, to be predicted as closely as possible."),
    "multi_label": ("Labels", "Multi-label: each target is a yes-or-no question of its own, answered 1 or 0."),
}
_NAME = Qt.ItemDataRole.UserRole


class TableDialog(QDialog):
    def __init__(self, window: MainWindow, document: Document) -> None:
        super().__init__(window)
        self._document, self._store = document, window.store
        self._origin: Path | Pasted = Pasted("")
        self._header: bool | None = None
        self._options: dict[str, Any] = {}
        self._settings: dict[str, Any] = {}
        self._last_used: tuple[Path | Pasted, dict[str, Any]] = self._origin, {}
        self._shown: Preview | None = None
        # A process of its own holds the cells: no other job can cancel the reading, and its memory goes with it.
        self._worker = Worker(self)
        self._build()
        self._pending: dict[str, Any] | None = None
        self._worker.finished.connect(self._receive)
        self._worker.failed.connect(self._refuse)
        self._worker.died.connect(self._on_worker_died)
        self.finished.connect(self._worker.close)
        self.resize(min(960, window.width()), min(560, window.height()))

    def _build(self) -> None:
        self.setObjectName("table-dialog")
        self.setWindowTitle("Open table")
        self._heading = label(kind="headline")
        unsized(self._heading)
        self.target = Combo("Target", "The column that the network learns to predict.")
        self.target.setPlaceholderText("Choose a column…")
        self.more_targets = Combo("Another target", "Predict several columns at once. Choose one again to drop it.")
        self.more_targets.setPlaceholderText("Add another target…")
        self.header = QCheckBox("First row is a header")
        explain(self.header, "First row is a header", "Whether the first row holds the columns’ names, or data.")
        self.task = Segments(_TASKS)
        self.inputs = QListWidget()
        self.inputs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        explain(self.inputs, "Inputs", "What the network is given. A text column becomes one input for each value.")
        every = Button(
            "All", "Use the usual inputs: every column of numbers but an id.", lambda: self._ask(inputs=None), "link"
        )
        none = Button("None", "Untick every column.", lambda: self._ask(inputs=()), "link")
        self.cells = QTableView(wordWrap=False)
        self.cells.setTabKeyNavigation(False)
        self.cells.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        explain(self.cells, "First rows", "The first rows as they were read. Grey columns are not used.")
        self._model = PreviewModel(self)
        self.cells.setModel(self._model)
        self._progress = QProgressBar(maximum=0, textVisible=False)
        self.summary, self.notes, self.error = (
            label(kind="title", wrap=True),
            label(kind="muted", wrap=True),
            ErrorLine(),
        )
        self.skip_strays = QCheckBox("Skip such rows")
        explain(self.skip_strays, "Skip such rows", "Leave out the rows that have a word where a number belongs.")
        self.replaces = Banner("warning")
        cancel = Button("Cancel", "Change nothing (Esc).", self.reject)
        self.use = Button("Use this table", "Start a network on these columns (Enter).", self._use, "primary")
        self.use.setDefault(True)
        named = {"target-choice": self.target, "inputs-list": self.inputs, "cells": self.cells, "use-button": self.use}
        named |= {"all-button": every, "none-button": none, "cancel-button": cancel, "skip-switch": self.skip_strays}
        named |= {"header-switch": self.header, "more-targets-choice": self.more_targets}
        for name, widget in (named | {f"{key}-button": each for key, each in self.task.buttons.items()}).items():
            widget.setObjectName(f"table-{name}")

        self._need_target = (self.more_targets, self.task, self.inputs, every, none)
        self._choices = Card(width=250)
        inputs_title = row(label("INPUTS", "section"), STRETCH, every, none, spacing=0)
        self._choices.setLayout(
            column(
                label("TARGET", "section"),
                self.target,
                self.more_targets,
                row(self.task, STRETCH),
                inputs_title,
                self.inputs,
                margins=(10, 10),
            )
        )
        below = (self._progress, self.summary, self.notes, self.error, self.skip_strays, self.replaces)
        layout = column(
            self._heading,
            row(self._choices, self.cells, spacing=8),
            *below,
            row(self.header, STRETCH, cancel, self.use),
            margins=(14, 12),
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.target.currentIndexChanged.connect(self._choose_target)
        self.more_targets.activated.connect(self._add_or_drop_target)
        self.cells.horizontalHeader().sectionClicked.connect(self._answer_with)
        self.header.clicked.connect(self._choose_header)
        self.task.chosen.connect(lambda task: self._ask(task=task))
        self.inputs.itemChanged.connect(lambda _: self._ask(inputs=self._ticked()))
        self.skip_strays.clicked.connect(lambda skip: self._ask(skip_strays=skip))

    def warm_up(self) -> None:
        self._worker.submit(file_jobs.load_readers)

    def read(self, origin: Path | Pasted, choices: dict[str, Any] | None = None) -> None:
        """`choices` may hold `header`, the fields of `ColumnOptions`, and `settings` to apply with the table."""
        if self.isVisible():
            self._worker.close()
        self._origin, self._options = origin, dict(choices or {})
        self._header, self._settings = self._options.pop("header", None), self._options.pop("settings", {})
        self._heading.setText(origin.name)
        self.header.hide()
        self._read_afresh()
        self.open()

    def reopen(self) -> None:
        """The table that was last used, with the columns that were chosen."""
        self.read(*self._last_used)

    def _read_afresh(self) -> None:
        self._shown = None
        self._model.show(None)
        self.target.offer({}, "")
        self.inputs.clear()
        self._choices.setEnabled(False)
        self.skip_strays.setChecked(self._options.get("skip_strays", False))
        self._say(("Reading…",), "", False)
        self._ask()

    def _ask(self, **changes: Any) -> None:
        self._options = self._options | changes
        self._start(file_jobs.preview)

    def _use(self) -> None:
        self._start(file_jobs.chosen_table)

    def _start(self, job: Any) -> None:
        self._pending = None
        self.use.setEnabled(False)
        self._progress.setVisible(job is file_jobs.chosen_table or self._shown is None)
        self._worker.submit(job, self._header, self._options, keep=self._origin)

    def _choose_header(self, present: bool) -> None:
        # The columns get other names, so what was chosen by name no longer applies.
        self._header, self._options = present, {}
        self._read_afresh()

    def _answer_with(self, place: int) -> None:
        if self.target.currentIndex() < 0:
            self.target.setCurrentIndex(place)

    def _choose_target(self) -> None:
        if self._shown and self._shown.targets:
            self._change_targets([self.target.currentData(), *self._shown.targets[1:]])
        else:
            self._ask(target=[self.target.currentData()])

    def _add_or_drop_target(self) -> None:
        name, targets = self.more_targets.currentData(), self._shown.targets if self._shown else ()
        self._change_targets([each for each in targets if each != name] if name in targets else [*targets, name])

    def _change_targets(self, targets: list[str]) -> None:
        inputs = self._options.get("inputs")
        self._ask(target=targets, task=None, inputs=inputs and [name for name in inputs if name not in targets])

    def _ticked(self) -> list[str]:
        items = map(self.inputs.item, range(self.inputs.count()))
        return [item.data(_NAME) for item in items if item.checkState() == Qt.CheckState.Checked]

    def _receive(self, result: Preview | Table | None) -> None:
        if isinstance(result, Preview):
            self._show(result)
        elif result:
            changes = self._pending = switch_to(result) | self._settings
            self._store.once_ready(changes, lambda: self._apply(changes))

    def _apply(self, changes: dict[str, Any]) -> None:
        """Unless the user has cancelled, or chosen otherwise, while a large table was being prepared."""
        if changes is not self._pending:
            return
        self._pending = None
        if self.isVisible() and self.error.attempt(lambda: self._store.edit(changes)):
            self._last_used = self._origin, self._options | {"header": self._header}
            if isinstance(self._origin, Path):
                remember(self._origin)
            self.accept()

    def _show(self, preview: Preview) -> None:
        first, self._shown = self._shown is None, preview
        if preview.targets:
            self._options["target"] = list(preview.targets)
            if self._options.get("inputs"):
                self._options["inputs"] = list(preview.inputs)
            self.task.set_value(preview.task)
        self._choices.setEnabled(True)
        for widget in self._need_target:
            widget.setEnabled(bool(preview.targets))
        self.task.setVisible(bool(preview.targets))
        self.header.setChecked(preview.has_header)
        self.header.show()
        self.target.offer({name: name for name in preview.names}, "".join(preview.targets[:1]))
        others = [name for name in preview.names if name not in preview.targets[:1]]
        self.more_targets.offer({name: f"Drop {name}" if name in preview.targets else name for name in others}, "")
        self._list_inputs(preview)
        self._model.show(preview)
        self._say(preview.words, preview.error, preview.has_strays)
        self.use.setEnabled(bool(preview.targets) and not preview.error)
        if first:
            self.target.setFocus()
            metrics = self.cells.fontMetrics()
            for place, (name, cells) in enumerate(zip(preview.names, preview.cells, strict=True)):
                widest = metrics.horizontalAdvance(max(name, *cells, "left out", key=len))
                self.cells.setColumnWidth(place, min(widest + 20, 220))

    def _list_inputs(self, preview: Preview) -> None:
        self.inputs.blockSignals(True)
        for place, name in enumerate(preview.names):
            item = self.inputs.item(place) or QListWidgetItem(self.inputs)
            reason = "target" if name in preview.targets else preview.unfit.get(name)
            usable = name in preview.usable
            item.setText(f"{name} ({reason})" if reason else name)
            item.setToolTip(plain_tooltip(item.text()))
            item.setData(_NAME, name)
            flag = Qt.ItemFlag
            item.setFlags(
                flag.ItemIsEnabled | flag.ItemIsUserCheckable | flag.ItemIsSelectable if usable else flag.NoItemFlags
            )
            item.setCheckState(Qt.CheckState.Checked if name in preview.inputs else Qt.CheckState.Unchecked)
        self.inputs.blockSignals(False)

    def _say(self, words: tuple[str, ...], error: str, has_strays: bool) -> None:
        self._progress.hide()
        for line, text in ((self.summary, "".join(words[:1])), (self.notes, "\n".join(words[1:7]))):
            line.setText(text)
            line.setVisible(bool(text))
        self.error.say(error)
        self.skip_strays.setVisible(has_strays or self.skip_strays.isChecked())
        lost = [words for kind, words in self._document.unsaved.items() if kind != "formulas"]
        warning = f"This replaces unsaved work: {' and '.join(lost)}. Undo brings it back."
        self.replaces.say(warning if lost and not error else "")

    def _refuse(self, reason: str) -> None:
        self._say((), reason, False)

    def _on_worker_died(self) -> None:
        self._refuse("Reading stopped, perhaps for lack of memory. Try a smaller table.")

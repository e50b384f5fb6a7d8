"""Small dialogs. None runs an event loop of its own, so training carries on behind them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox, QWidget

from activation_lab.controller.documents.document import Document
from activation_lab.core.callbacks import do_nothing
from activation_lab.files import playground
from activation_lab.view.widgets.basics import STRETCH, Button, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine


def _open(dialog: QDialog, name: str) -> None:
    dialog.setObjectName(name)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def file_to_open(parent: QWidget, title: str, folder: Path, kinds: str, chosen: Callable[[Path], object]) -> QDialog:
    dialog = QFileDialog(parent, title, str(folder.absolute()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    _open(dialog, "open-dialog")
    return dialog


def file_to_save(
    parent: QWidget,
    title: str,
    suggestion: Path,
    kinds: str,
    chosen: Callable[[Path], object],
    others: Sequence[str] = (),
) -> None:
    """The name ends in the suggestion's suffix, unless one of `others` is typed."""
    dialog = QFileDialog(parent, title, str(suggestion.absolute()), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)

    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in (suggestion.suffix.lower(), *others):
            chosen(path)
        elif (completed := path.with_name(path.name + suggestion.suffix)).exists():
            # The dialog took the ".03" of "rate 0.03" for a suffix, and so has not asked about replacing.
            file_to_save(parent, title, completed, kinds, chosen, others)
        else:
            chosen(completed)

    dialog.accepted.connect(accept)
    _open(dialog, "save-dialog")


def save_or_discard(
    parent: QWidget, document: Document, save: Callable[[], object], discard: Callable[[], object]
) -> None:
    choice = QMessageBox.StandardButton
    box = QMessageBox(parent)
    box.setWindowTitle("Unsaved work")
    box.setTextFormat(Qt.TextFormat.PlainText)
    question = f"Save over “{document.name}” first?" if document.origin.path else "Save it first?"
    box.setText(f"This work is not saved: {' and '.join(document.worth_saving.values())}.\n{question}")
    box.setStandardButtons(choice.Save | choice.Discard | choice.Cancel)
    box.button(choice.Discard).setText("&Don’t save")
    for button in box.buttons():
        button.setIcon(QIcon())
    box.setDefaultButton(choice.Save)
    actions = {choice.Save: save, choice.Discard: discard}
    box.finished.connect(lambda _: actions.get(box.standardButton(box.clickedButton()), do_nothing)())
    _open(box, "unsaved-dialog")


def link(parent: QWidget, chosen: Callable[[str], object]) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Open Playground link")
    field, error = QLineEdit(placeholderText="https://playground.tensorflow.org/#activation=relu&…"), ErrorLine()
    field.setObjectName("link-field")
    field.setMinimumWidth(520)
    explain(field, "Playground link", "The address of a TensorFlow Playground page, with everything after its #.")

    def accept() -> None:
        if error.attempt(lambda: playground.read_link(field.text())):
            dialog.accept()
            chosen(field.text())

    field.returnPressed.connect(accept)
    cancel, go = (
        Button("Cancel", "Change nothing.", dialog.reject),
        Button("Open", "Open this set-up.", accept, "primary"),
    )
    cancel.setObjectName("link-cancel-button")
    go.setObjectName("link-open-button")
    words = label("Paste a TensorFlow Playground link. Its set-up opens here; nothing is downloaded.")
    dialog.setLayout(column(words, field, error, row(STRETCH, cancel, go), spacing=8, margins=(14, 12)))
    _open(dialog, "link-dialog")

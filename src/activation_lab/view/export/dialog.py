"""Choosing what to export, with a preview of the result."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QWidget

from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.look import look
from activation_lab.view.theme import LIGHT, THEMES, Theme
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, column, label, row
from activation_lab.view.widgets.messages import ErrorLine
from activation_lab.view.widgets.segments import Segments

from . import formats
from .figure import Figure

_BACKGROUNDS = {"light": ("White", "For paper and light slides."), "dark": ("Dark", "For dark slides.")}
_FORMATS = {
    "svg": ("SVG", "Sharp at any size, with text that can be edited. For slides and the web."),
    "pdf": ("PDF", "Sharp at any size, with its fonts inside. For LaTeX and print."),
    "png": ("PNG", f"A picture at {formats.PNG_SCALE} times the screen’s resolution. Opens anywhere."),
}


_WRITER = ThreadPoolExecutor(1)
"""Python waits for it on exit, so closing the window loses no figure."""


def copy_figure(figure: Figure, theme: Theme = LIGHT) -> None:
    content = QMimeData()
    content.setImageData(formats.picture(figure, theme))
    QGuiApplication.clipboard().setMimeData(content)


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(320, 200)
        self._shown: tuple[Figure, Theme] | None = None
        self._image = QImage()
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._draw)

    def show_figure(self, figure: Figure, theme: Theme) -> None:
        self._shown = figure, theme
        self._soon.start()

    def _draw(self) -> None:
        if self._shown:
            size, ratio = self._shown[0].size, self.devicePixelRatioF()
            fit = min((self.width() - 2) / size.width(), (self.height() - 2) / size.height())
            self._image = formats.picture(*self._shown, fit * ratio)
            self._image.setDevicePixelRatio(ratio)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(QPointF(), self._image.deviceIndependentSize())
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(box.toRect().adjusted(-1, -1, 1, 1), look().theme.colour("faint"))
            painter.drawImage(box.toRect().topLeft(), self._image)


class ExportDialog(QDialog):
    """One for each window, so that it remembers the format, the background and the folder."""

    def __init__(self, parent: QWidget, done: Callable[[str], None], folder: Callable[[], Path]) -> None:
        super().__init__(parent)
        self.setObjectName("export-dialog")
        self.setWindowTitle("Export figure")
        self._tell, self._usual_folder = done, folder
        self._folder: Path | None = None
        self._figures: Mapping[str, Figure] = {}
        self.choice = Combo("Plots", "Which plots the figure shows.")
        self.choice.setMinimumContentsLength(20)
        self.background, self.format = Segments(_BACKGROUNDS), Segments(_FORMATS)
        self._preview, self.error = _Preview(), ErrorLine()
        cancel = Button("Cancel", "Export nothing (Esc).", self.reject)
        copy = Button("&Copy", "Put the figure on the clipboard, to paste into slides.", self._copy)
        save = Button("&Save…", "Save the figure in the chosen format (Enter).", self._ask_where, "primary")
        save.setDefault(True)
        named = {"cancel": cancel, "copy": copy, "save": save} | self.background.buttons | self.format.buttons
        for name, button in named.items():
            button.setObjectName(f"export-{name}-button")
        self.choice.setObjectName("export-choice")
        layout = column(
            row(self.choice, STRETCH, label("Background", "muted"), self.background),
            self._preview,
            self.error,
            row(label("Format", "muted"), self.format, STRETCH, cancel, copy, save),
            spacing=10,
            margins=(14, 12),
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(min(900, parent.width()), min(620, parent.height() - 40))
        self.choice.currentIndexChanged.connect(self._show)
        self.background.chosen.connect(self._show)

    def offer(self, figures: Mapping[str, Figure], chosen: str) -> None:
        """By their names. They were taken at one moment, so what is saved is what was previewed."""
        self._figures = figures
        self.choice.offer({name: name for name in figures}, chosen)
        self.error.say("")
        self._show()
        self.open()
        self.choice.setFocus(Qt.FocusReason.OtherFocusReason)

    @property
    def _chosen(self) -> tuple[Figure, Theme]:
        return self._figures[self.choice.currentData()], THEMES[self.background.value]

    def _show(self) -> None:
        self._preview.show_figure(*self._chosen)

    def _copy(self) -> None:
        copy_figure(*self._chosen)
        self.accept()
        self._tell("The figure is on the clipboard.")

    def _ask_where(self) -> None:
        kind = self.format.value
        suggestion = (self._folder or self._usual_folder()) / f"figure.{kind}"
        others = [f".{each}" for each in _FORMATS]
        file_to_save(self, "Save figure", suggestion, f"{kind.upper()} (*.{kind})", self._save, others)

    def _save(self, path: Path) -> None:
        self._report(path, _WRITER.submit(formats.draw(*self._chosen, path)))

    def _report(self, path: Path, writing: Future[None]) -> None:
        if not writing.done():
            QTimer.singleShot(10, self, partial(self._report, path, writing))
        elif self.error.attempt(writing.result):
            self._folder = path.parent
            self.accept()
            self._tell(f"Saved {path}.")
        else:
            self.open()  # It may have been closed meanwhile.

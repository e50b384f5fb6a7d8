"""Choosing what to export, with a preview of the result."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar, QWidget

from activation_lab.controller.background import in_background, when_done
from activation_lab.files.disk import check_writable
from activation_lab.model.figures.settings import GIF_SIZE, TITLE, Style, read_size, read_title
from activation_lab.model.lab import Lab
from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.theme import LIGHT, THEMES, Theme
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, boxed, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine
from activation_lab.view.widgets.segments import Segments

from . import formats
from .figure import Figure
from .gif_export import GifExport
from .motion_row import MotionRow, Motions
from .preview import FigurePreview

_BACKGROUNDS = {"light": ("White", "For paper and light slides."), "dark": ("Dark", "For dark slides.")}
_FORMATS = {
    "svg": ("SVG", "Sharp at any size, with text that can be edited. For slides and the web."),
    "pdf": ("PDF", "Sharp at any size, with its fonts inside. For LaTeX and print."),
    "png": ("PNG", "A picture that opens anywhere."),
    "gif": ("GIF", "An animation of a slider’s sweep or of training, which plays in slides."),
}
_AUTOMATIC, _TYPED = "", "typed"
_SIZES = {
    _AUTOMATIC: "Automatic",
    "1280x720": "16:9, 1280 × 720",
    "1920x1080": "16:9, 1920 × 1080",
    "1600x1200": "4:3, 1600 × 1200",
    "1200x1200": "Square, 1200 × 1200",
    _TYPED: "Other…",
}


@dataclass(frozen=True)
class Offer:
    figure: Figure
    keys: Sequence[str]
    """Those of its plots, by which an animation finds them again."""
    shows_training: bool
    """Training, more than the sliders, is what changes it."""


def copy_figure(figure: Figure, theme: Theme = LIGHT) -> None:
    content = QMimeData()
    content.setImageData(formats.picture(figure, theme))
    QGuiApplication.clipboard().setMimeData(content)


class ExportDialog(QDialog):
    """One for each window, so that it remembers the format, the size, the background and the folder."""

    def __init__(self, parent: QWidget, done: Callable[[str], None], folder: Callable[[], Path]) -> None:
        super().__init__(parent)
        self.setObjectName("export-dialog")
        self.setWindowTitle("Export figure")
        self._tell, self._usual_folder = done, folder
        self._folder: Path | None = None
        self._offers: Mapping[str, Offer] = {}
        self._page_options: Sequence[str] = ()
        self._export: GifExport | None = None
        self.choice = Combo("Plots", "Which plots the figure shows.")
        self.choice.setMinimumContentsLength(20)
        self.title = QLineEdit(placeholderText="Title (optional)", maxLength=TITLE.longest)
        explain(self.title, TITLE.label, TITLE.help)
        self.shape = Combo("Size", "In pixels. Automatic suits the plots, and for a GIF is 1280 × 720.")
        self.shape.offer(_SIZES, _AUTOMATIC)
        self.shape.setMinimumContentsLength(16)
        self.typed_size = QLineEdit("1600 × 900")
        self.typed_size.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 14))
        explain(self.typed_size, "Width and height", "In pixels, such as 1600x900.")
        self.background, self.format = Segments(_BACKGROUNDS), Segments(_FORMATS)
        self.motion, self._preview, self.error = MotionRow(), FigurePreview(), ErrorLine()
        self.progress = QProgressBar(textVisible=False)
        explain(self.progress, "Progress", "How much of the GIF has been drawn.")
        self._cancel = Button("Cancel", "Export nothing (Esc).", self.reject)
        self._copy = Button("&Copy", "Put a still figure on the clipboard, to paste into slides.", self._copy_figure)
        self._save_button = Button("&Save…", "Save it in the chosen format (Enter).", self._ask_where, "primary")
        self._save_button.setDefault(True)
        buttons = {"cancel": self._cancel, "copy": self._copy, "save": self._save_button}
        for name, button in (buttons | self.background.buttons | self.format.buttons).items():
            button.setObjectName(f"export-{name}-button")
        fields = {"title-field": self.title, "size-choice": self.shape, "size-field": self.typed_size}
        for name, widget in (fields | {"choice": self.choice, "progress": self.progress}).items():
            widget.setObjectName(f"export-{name}")
        self._lay_out()
        self.resize(min(900, parent.width()), min(620, parent.height() - 60))
        self.choice.currentIndexChanged.connect(self._suit_motion)
        for combo in (self.choice, self.shape, self.motion.choice):
            combo.currentIndexChanged.connect(self._show)
        for field in (self.typed_size, *self.motion.fields):
            field.editingFinished.connect(self._show)
        for signal in (self.title.textChanged, self.background.chosen, self.format.chosen):
            signal.connect(self._show)

    def _lay_out(self) -> None:
        top = boxed(row(self.choice, self.title, label("Background", "muted"), self.background, spacing=10))
        size = row(label("Size", "muted"), self.shape, self.typed_size)
        kind = boxed(row(row(label("Format", "muted"), self.format), size, spacing=18))
        self._drawing = boxed(row(label("Drawing the GIF", "muted"), self.progress, spacing=10))
        self._drawing.hide()
        self._choosers = top, kind, self.motion, self._save_button
        bottom = row(kind, STRETCH, self._cancel, self._copy, self._save_button)
        layout = column(
            top, self._preview, self.error, self._drawing, self.motion, bottom, spacing=10, margins=(14, 12)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def offer(
        self, offers: Mapping[str, Offer], chosen: str, lab: Lab, page_options: Sequence[str], motions: Motions
    ) -> None:
        """By their names. They were taken at one moment, so what is saved is what was previewed.

        `page_options` tell the figure command which page they come from, and `motions` what can be animated there.
        """
        self._offers, self._page_options = offers, page_options
        self.choice.offer({name: name for name in offers}, chosen)
        self.motion.offer(lab, motions)
        self.format.buttons["gif"].setEnabled(bool(motions))
        if not motions and self._animated:
            self.format.set_value("png")
        self._suit_motion()
        self._show()
        self.open()
        self.choice.setFocus(Qt.FocusReason.OtherFocusReason)

    def reject(self) -> None:
        """While a GIF is being drawn, this stops it, and keeps the choices on show."""
        if self._export:
            self.stop()
        else:
            super().reject()

    def stop(self) -> None:
        if self._export:
            self._export.cancel()
            self._set_export(None)

    @property
    def _animated(self) -> bool:
        return self.format.value == "gif"

    @property
    def _offer(self) -> Offer:
        return self._offers[self.choice.currentData()]

    def _chosen(self, animated: bool) -> tuple[Figure, Theme]:
        """Raises InputError."""
        size = self.typed_size.text() if self.shape.currentData() == _TYPED else self.shape.currentData() or None
        pixels = (GIF_SIZE if animated else None) if size is None else read_size(size, animated)
        style = Style(self.background.value, read_title(self.title.text()), pixels)
        figure = replace(self._offer.figure, status=self.motion.motion().status if animated else "")
        return figure.styled(style), THEMES[style.theme]

    def _suit_motion(self) -> None:
        self.motion.suit(self._offer.shows_training)

    def _show(self) -> bool:
        """Returns whether the choices can be drawn."""
        self.motion.setVisible(self._animated)
        self._copy.setEnabled(not (self._animated or self._export))
        self.typed_size.setVisible(self.shape.currentData() == _TYPED)
        return self.error.attempt(lambda: self._preview.show_figure(*self._chosen(self._animated)))

    def _copy_figure(self) -> None:
        if self._show():
            copy_figure(*self._chosen(animated=False))
            self.accept()
            self._tell("The figure is on the clipboard.")

    def _ask_where(self) -> None:
        if not self._show():
            return
        kind = self.format.value
        suggestion = (self._folder or self._usual_folder()) / f"figure.{kind}"
        others = [] if self._animated else [f".{each}" for each in _FORMATS if each != "gif"]
        file_to_save(self, "Save figure", suggestion, f"{kind.upper()} (*.{kind})", self._save, others)

    def _save(self, path: Path) -> None:
        self.error.attempt(partial(self._save_gif if self._animated else self._save_still, path))

    def _save_still(self, path: Path) -> None:
        def report(writing: Future[None]) -> None:
            if self.error.attempt(writing.result):
                self._saved(path)
            else:
                self.open()  # It may have been closed meanwhile.

        when_done(in_background(formats.draw(*self._chosen(animated=False), path)), self, report)

    def _save_gif(self, path: Path) -> None:
        check_writable(path)
        (figure, theme), motion = self._chosen(animated=True), self.motion.motion()
        places = [place.getRect() for _, place in figure.parts]
        options = [
            *self._page_options,
            *motion.options,
            f"--picked={json.dumps(dict(zip(self._offer.keys, places, strict=True)))}",
            f"--size={figure.size.width()}x{figure.size.height()}",
            f"--title={figure.title}",
            f"--theme={theme.name}",
        ]
        export = GifExport(self, motion.lab, options, path)
        export.progressed.connect(self.progress.setValue)
        export.ended.connect(partial(self._gif_ended, path))
        self._set_export(export)

    def _gif_ended(self, path: Path, failure: str) -> None:
        self._set_export(None)
        self.error.say(failure)
        if not failure:
            self._saved(path)

    def _set_export(self, export: GifExport | None) -> None:
        self._export = export
        self.progress.setValue(0)
        self._drawing.setVisible(export is not None)
        for widget in self._choosers:
            widget.setEnabled(export is None)
        (self._cancel if export else self._save_button).setFocus(Qt.FocusReason.OtherFocusReason)

    def _saved(self, path: Path) -> None:
        self._folder = path.parent
        self.accept()
        self._tell(f"Saved {path}.")

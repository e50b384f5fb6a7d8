"""Checks that text, formulas and icons put real marks on a picture."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from activation_lab.assets import resource
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.view.icons import app_icon
from activation_lab.view.typeset import typeset

from .harness import colours_in, require

_CHARACTERS = "aW7ασ−′×"


def _picture(paint: Callable[[QPainter], object]) -> QImage:
    image = QImage(160, 48, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.gray)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return image


def _written(text: str) -> QImage:
    return _picture(lambda painter: painter.drawText(8, 30, text))


def text_draws() -> None:
    """With no font, every character is the same empty box."""
    pictures = [_written(character) for character in _CHARACTERS]
    for character, picture in zip(_CHARACTERS, pictures, strict=True):
        require(colours_in(picture) > 1 and pictures.count(picture) == 1, f"no font draws {character!a}")


def formulas_draw() -> None:
    for definition in BUILT_IN.values():
        for latex in (definition.latex, definition.slope_latex):
            picture = _picture(typeset(latex, "black").render)
            require(colours_in(picture) > 1, f"a formula of {definition.name} is blank")


def icons_draw() -> None:
    require(colours_in(app_icon().pixmap(64).toImage()) > 1, "the app's icon is blank")
    for path in resource("icons").glob("*.svg"):
        require(colours_in(_picture(QSvgRenderer(str(path)).render)) > 1, f"{path.name} is blank")

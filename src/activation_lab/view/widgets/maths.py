"""A typeset formula."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from activation_lab.core.text.spoken import spoken
from activation_lab.view.look import look
from activation_lab.view.typeset import SetFormula, fitted

_TALLEST, _TOOLTIP_WIDTH = 84, 720
_TOO_LONG = "Point here for the formula"


class Maths(QWidget):
    """Left-aligned. It wraps rather than shrink below the body type, and if that is not enough, moves to its tooltip.

    It typesets after painting, so it never delays the window.
    """

    def __init__(self, height: int = 40) -> None:
        super().__init__()
        self.latex = ""
        self.drawing: SetFormula | None = None
        self._in_its_place = _TOO_LONG
        self._height = self._needed = height
        self._drawn = ("", "", 0.0)
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._typeset)
        self.setAccessibleName("Formula")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        look().changed.connect(self.updateGeometry)

    def set_latex(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self.update()

    def sentence(self) -> str:
        return spoken(self.latex)

    def sizeHint(self) -> QSize:
        return QSize(40, round(self._needed * look().theme.scale))

    def _wanted(self) -> tuple[str, str, float]:
        return self.latex, look().theme.roles["text"], self.width() / look().theme.scale

    def _typeset(self) -> None:
        latex, colour, width = self._drawn = self._wanted()
        self._in_its_place = _TOO_LONG
        try:
            drawing = fitted(latex, colour, width, self._height) if latex else None
        except Exception:  # The typesetter has no error of its own for faulty LaTeX, which a lesson may hold.
            drawing, self._in_its_place = None, latex
        too_long = drawing is not None and (drawing.size.width() > width + 0.5 or drawing.size.height() > _TALLEST)
        self.drawing = None if too_long else drawing
        self.setToolTip(self._picture(fitted(latex, colour, _TOOLTIP_WIDTH, _TALLEST)) if too_long else "")
        needed = max(self._height, round(self.drawing.size.height()) if self.drawing else 0)
        if needed != self._needed:
            self._needed = needed
            self.updateGeometry()
        self.update()

    def _picture(self, drawing: SetFormula) -> str:
        size, ratio, png = drawing.size * look().theme.scale, self.devicePixelRatioF(), QBuffer()
        pixmap = QPixmap((size * ratio).toSize())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            drawing.paint(painter, QPointF(), look().theme.scale * ratio)
        pixmap.save(png, "PNG")
        data = png.data().toBase64().toStdString()
        return f'<img width="{size.width():.0f}" src="data:image/png;base64,{data}">'

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, wanted = look().theme, self._wanted()
        if self._drawn != wanted:
            self._later.start()
        if not self.latex or self._drawn[:2] != wanted[:2]:
            return
        with QPainter(self) as painter:
            if self.drawing:
                top = (self.height() - self.drawing.size.height() * theme.scale) / 2
                self.drawing.paint(painter, QPointF(0, top), theme.scale)
            else:
                painter.setPen(theme.colour("muted"))
                words = painter.fontMetrics().elidedText(self._in_its_place, Qt.TextElideMode.ElideRight, self.width())
                painter.drawText(QRectF(self.rect()), Qt.AlignmentFlag.AlignVCenter, words)

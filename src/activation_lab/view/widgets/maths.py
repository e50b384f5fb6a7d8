"""A typeset formula."""

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from activation_lab.view.look import look
from activation_lab.view.typeset import typeset


class Maths(QWidget):
    """Left-aligned, and shrunk if it does not fit. It typesets after painting, so it never delays the window."""

    def __init__(self, height: int = 40) -> None:
        super().__init__()
        self.latex = ""
        self.drawing: QSvgRenderer | None = None
        self._height, self._drawn = height, ("", "")
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._typeset)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        look().changed.connect(self.updateGeometry)

    def set_latex(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self.setAccessibleName(latex)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(40, round(self._height * look().theme.scale))

    def _wanted(self) -> tuple[str, str]:
        return self.latex, look().theme.roles["text"]

    def _typeset(self) -> None:
        self._drawn = self._wanted()
        self.drawing = typeset(*self._drawn) if self.latex else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn != self._wanted():
            self._later.start()
        elif self.drawing and not (size := self.drawing.viewBoxF().size()).isEmpty():
            size *= min(look().theme.scale, self.width() / size.width(), self.height() / size.height())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.drawing.render(painter, QRectF(0, (self.height() - size.height()) / 2, *size.toTuple()))

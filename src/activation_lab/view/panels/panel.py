"""One named part of a page."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from activation_lab.view.look import look
from activation_lab.view.widgets.basics import STRETCH, column, row

_CORNER = 21


class _Corner(QWidget):
    """Keeps a place clear for the button that lets the panel fill the page."""

    def __init__(self) -> None:
        super().__init__()
        look().changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        side = round(_CORNER * look().theme.scale)
        self.setFixedSize(side, side)


class Panel(QWidget):
    def __init__(self, body: QLayout | None = None, heading: QBoxLayout | None = None) -> None:
        super().__init__()
        self.corner: QWidget | None = None
        if body:
            self.set_body(body, heading)

    def set_body(self, body: QLayout, heading: QBoxLayout | None = None) -> None:
        """With a `heading`, a row in `body`, the panel can fill the page, by a button at that row's end."""
        if heading:
            self.corner = _Corner()
            heading.addWidget(self.corner)
        self.setLayout(body)

    def set_plot(self, plot: QWidget) -> None:
        """For one with no heading: the button that fills the page gets a margin of its own."""
        self.corner = _Corner()
        self.setLayout(row(plot, column(self.corner, STRETCH), spacing=0))

    def set_slim(self, slim: bool) -> None:
        """Controls take their one-line form, or their usual one."""

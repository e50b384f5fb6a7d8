"""Hiding, locking and highlighting controls by name, for lessons and for Playground's `_hide` flags."""

from collections.abc import Iterable, Mapping
from functools import reduce

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QAbstractButton, QWidget
from shiboken6 import isValid

from activation_lab.controller.store import Store
from activation_lab.model.lessons.names import VIEW_TABS
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.plot import Plot
from activation_lab.view.widgets.basics import Button, scroll_to

from .look import look
from .page import Page
from .theme import series_colour

Control = QWidget | QAction
_RING_GAP, _RING_CHECK_MS = 4, 150


def usable(widget: QWidget) -> bool:
    """Whether a control is neither locked nor hidden, so that other ways to do the same are allowed too."""
    return widget.isEnabled() and not widget.isHidden()


def _part_in_view(widget: QWidget) -> QRect:
    """In the window's coordinates, less what has scrolled out of sight."""
    rect, parent = QRect(widget.mapTo(widget.window(), QPoint()), widget.size()), widget.parentWidget()
    return rect & _part_in_view(parent) if parent else rect


class _Ring(QWidget):
    """Outlines a control. It is masked to its rim, so what it surrounds is never repainted for its sake."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("highlight-ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def surround(self, targets: list[QWidget]) -> None:
        seen = reduce(QRect.united, map(_part_in_view, targets), QRect())
        self.setVisible(not seen.isEmpty())
        if not seen.isEmpty():
            # A plot has a margin of its own at the top, and its heading comes right down to it.
            above = -2 if isinstance(targets[0], Plot) else _RING_GAP
            box = seen.adjusted(-_RING_GAP, -above, _RING_GAP, _RING_GAP)
            if box != self.geometry():
                self.setGeometry(box)
                self.setMask(
                    QRegion(self.rect()) - QRegion(self.rect().adjusted(_RING_GAP, _RING_GAP, -_RING_GAP, -_RING_GAP))
                )
                self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(look().theme.colour(series_colour(1)), 2.4))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.4, 1.4, -1.4, -1.4), 6, 6)


class Controls(QObject):
    def __init__(self, window: QWidget, store: Store, pages: Mapping[str, Page]) -> None:
        super().__init__(window)
        self._window, self._store, self._pages = window, store, pages
        self._step_hidden = self._locked = self._applied_hidden = frozenset[str]()
        self._highlighted = ""
        self._was_hidden: list[Control] = []
        self._was_locked: list[Control] = []
        self._targets: list[QWidget] = []
        self._ring = _Ring(window)
        self.reveal_button = Button(
            "Show all controls", "Bring back what a lesson or a link has hidden or locked.", self.reveal, "link"
        )
        self.reveal_button.setObjectName("reveal-button")
        self.reveal_button.hide()
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._apply)
        # A control moves whenever any of its ancestors does; looking is simpler than listening to them all.
        self._ring_timer = QTimer(self, interval=_RING_CHECK_MS)
        self._ring_timer.timeout.connect(self._place_ring)
        look().control_added.connect(self._soon.start)
        store.changed.connect(self._follow_store)

    def named(self, name: str) -> list[QWidget]:
        return [widget for widget in self._window.findChildren(QWidget) if widget.property("control") == name]

    def press(self, name: str) -> None:
        """Click a button, unless it is a switch that is already on."""
        for button in [each for each in self.named(name) if isinstance(each, QAbstractButton) and each.isVisible()][:1]:
            if not button.isChecked():
                button.click()
        # A lesson goes on from the result.
        self._store.preparation.finish()

    def arrange(self, hidden: Iterable[str] = (), locked: Iterable[str] = (), highlighted: str = "") -> None:
        self._step_hidden, self._locked, self._highlighted = frozenset(hidden), frozenset(locked), highlighted
        self._apply()
        QTimer.singleShot(0, self, self._scroll_to_target)

    def reveal(self) -> None:
        for page in self._pages.values():
            page.choice.widen()
        self.arrange(highlighted=self._highlighted)
        self._store.edit({"hidden_controls": ()}, text="show all controls")

    @property
    def _hidden(self) -> frozenset[str]:
        return self._step_hidden.union(self._store.experiment.hidden_controls)

    def _follow_store(self) -> None:
        if self._hidden != self._applied_hidden:
            self._apply()

    def _apply(self) -> None:
        hidden = self._applied_hidden = self._hidden
        pages = self._pages.values()
        names: dict[Control, str] = {}
        if hidden or self._locked:
            controls: list[Control] = [*self._window.findChildren(QWidget), *self._window.findChildren(QAction)]
            names = {each: each.property("control") for each in controls}
        to_hide = [each for each, name in names.items() if name in hidden and not isinstance(each, Panel)]
        for page in pages:
            page.choice.hide_controls(hidden)
        to_lock = [each for each, name in names.items() if name in self._locked]
        for control in filter(isValid, [*self._was_hidden, *to_hide]):
            control.setVisible(control not in to_hide)
        for control in filter(isValid, [*self._was_locked, *to_lock]):
            control.setEnabled(control not in to_lock)
        self._was_hidden, self._was_locked = to_hide, to_lock
        narrowed = any(page.choice.narrowed and page.isVisible() for page in pages)
        self.reveal_button.setVisible(bool(hidden or self._locked or narrowed))
        self._targets = self.named(self._highlighted) if self._highlighted else []
        if self._highlighted in VIEW_TABS:
            self._targets += self.named("pages")  # The way there, while another page is on show.
        if self._highlighted:
            self._ring_timer.start()
        else:
            self._ring_timer.stop()
        self._place_ring()

    @property
    def target(self) -> QWidget | None:
        """The highlighted control, if it is on show."""
        return next((each for each in self._targets if isValid(each) and each.isVisible()), None)

    def _place_ring(self) -> None:
        """Panels that share a name are ringed as one."""
        shown = [each for each in self._targets if isValid(each) and each.isVisible()]
        self._ring.surround(shown if isinstance(self.target, Panel) else shown[:1])

    def _scroll_to_target(self) -> None:
        if self.target:
            scroll_to(self.target)
        self._place_ring()

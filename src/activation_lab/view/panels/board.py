"""Puts a page's panels where its rule says. They never change parent, so a sweep or a drag outlives a new layout."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from activation_lab.view.look import look
from activation_lab.view.widgets.basics import Button, explain, frame

from .arrangement import Part, leaves, placed, pruned
from .choice import PanelChoice
from .panel import Panel

_LEAST_SIZE = QSize(560, 320)


@dataclass(frozen=True)
class Room:
    """What a page's rule has to go on."""

    width: float
    height: float
    """Both in pixels of the usual type size, as are the widths that a rule gives."""
    shown: frozenset[str]
    large: bool
    """Presenting, or one panel fills the page: the controls belong in a slim row beneath."""

    def has(self, *names: str) -> bool:
        return not self.shown.isdisjoint(names)


class Board(QWidget):
    arranged = Signal()

    def __init__(
        self, choice: PanelChoice, panels: Mapping[str, Panel | Callable[[], Panel]], rule: Callable[[Room], Part]
    ) -> None:
        """A panel that is given as a function is built when it is first shown."""
        super().__init__()
        self._choice, self._sources, self._rule = choice, panels, rule
        self.panels: dict[str, Panel] = {}
        self._cards: list[QWidget] = []
        self.buttons: dict[str, Button] = {}
        self._order: list[str] = []
        self._forms: dict[str, tuple[bool, bool, float]] = {}
        self._held = ""
        """The panel whose button stays under the pointer that clicked it, so that a second click undoes the first."""
        for name, source in panels.items():
            if isinstance(source, Panel):
                self.panel(name)
        choice.changed.connect(self.arrange)
        look().changed.connect(self.arrange)

    def panel(self, name: str) -> Panel:
        if name not in self.panels:
            source = self._sources[name]
            panel = self.panels[name] = source if isinstance(source, Panel) else source()
            panel.setParent(self)
            panel.setObjectName(panel.objectName() or f"{name}-panel")
            panel.hide()
            if panel.corner:
                button = self.buttons[name] = Button("", "", partial(self._toggle_fill, name), "icon", "enlarge")
                button.setObjectName(f"{name}-fill-button")
                button.setParent(self)
                button.hide()
                for watched in (button, panel.corner):
                    watched.installEventFilter(self)
        return self.panels[name]

    def minimumSizeHint(self) -> QSize:
        return _LEAST_SIZE

    def arrange(self) -> None:
        if not self.isVisible():
            return
        choice, scale = self._choice, look().theme.scale
        large = choice.presenting or choice.filling in choice.shown
        room = Room(self.width() / scale, self.height() / scale, choice.shown, large)
        whole = pruned(self._rule(room), room.shown, scale)
        parts = list(leaves(whole)) if whole else []
        order = [part.name for part in parts]
        for name in self.panels.keys() - order:
            self.panels[name].hide()
        for part in parts:
            # Changing its form asks for a new layout, so doing that every time would never end.
            if self._forms.get(part.name) != (form := (part.slim, choice.presenting, scale)):
                self._forms[part.name] = form
                self.panel(part.name).set_slim(part.slim)
            self.panel(part.name).ensurePolished()
        places = list(placed(whole, self.rect(), self._needs)) if whole else []
        self._place_cards([rect for name, rect in places if not name])
        for name, rect in places:
            if name:
                self.panels[name].setGeometry(rect)
                self.panels[name].show()
        if order != self._order:
            self._order = order
            # Tab follows the stacking order.
            for name in order:
                self.panels[name].raise_()
                self.buttons.get(name, self.panels[name]).raise_()
        self._place_buttons()
        self.arranged.emit()

    def _needs(self, name: str, width: int | None) -> int:
        panel = self.panels[name]
        least, layout = panel.minimumSizeHint().expandedTo(panel.minimumSize()), panel.layout()
        if width is None:
            return least.width()
        if layout and layout.hasHeightForWidth():
            return max(layout.minimumHeightForWidth(width), panel.minimumHeight())
        return least.height()

    def _place_cards(self, rects: list[QRect]) -> None:
        while len(self._cards) < len(rects):
            self._cards.append(frame())
            self._cards[-1].setParent(self)
            self._cards[-1].lower()
        for card, rect in zip(self._cards, rects, strict=False):
            card.setGeometry(rect)
        for index, card in enumerate(self._cards):
            card.setVisible(index < len(rects))

    def _place_buttons(self) -> None:
        for name, button in self.buttons.items():
            corner, filling = self.panels[name].corner, name == self._choice.filling
            assert corner is not None
            button.setVisible(corner.isVisible() and button.property("control") not in self._choice.hidden_controls)
            if name != self._held:
                button.setGeometry(QRect(corner.mapTo(self, QPoint()), corner.size()))
            title = self._choice.declared[name].title
            words = "Bring the other panels back" if filling else f"{title}: fill the page"
            if words != button.accessibleName():
                explain(button, words, f"{words} (Esc)." if filling else "Let this panel fill the page.")
                button.set_glyph("shrink" if filling else "enlarge")

    def _toggle_fill(self, name: str) -> None:
        self._held = name if self.buttons[name].underMouse() else ""
        self._choice.toggle_fill(name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Button):
            if event.type() == QEvent.Type.Leave and self._held:
                self._held = ""
                self._place_buttons()
        elif event.type() in (QEvent.Type.Move, QEvent.Type.Show):
            self._place_buttons()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

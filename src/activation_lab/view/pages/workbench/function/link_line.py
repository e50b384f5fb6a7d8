"""Above the sliders: whether Weight and Bias act on the network, and the button that changes that."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.view.look import look
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, label, row
from activation_lab.view.widgets.messages import ElidedLine

_LINK = "Plot the network’s first hidden neuron, so that Weight and Bias edit it. Click any in the diagram for another."


class LinkLine(QWidget):
    """It is one size whether or not a neuron is linked, so that the sliders hold still."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._slim = store, False
        self._link = Button("Link a neuron", _LINK, lambda: store.edit({"linked": (1, 1)}), "link")
        self._unlink = Button("Unlink", "Stop following this neuron.", lambda: store.edit({"linked": ()}), "link")
        self._link.setObjectName("link-button")
        self._unlink.setObjectName("unlink-button")
        buttons = boxed(row(self._link, self._unlink))
        as_control(buttons, "linked")
        self._title, self._words = label("NEURON", "section"), ElidedLine("hint")
        self._words.setObjectName("link-label")
        self._words.setMinimumWidth(1)
        self._layout = column(row(self._title, STRETCH, buttons, spacing=0), self._words, spacing=0)
        self.setLayout(self._layout)
        self._redraw()
        subscribe(self, store, self._redraw, lambda: (store.experiment.linked, bool(store.experiment.hidden)))
        store.changed.connect(self._give_way)

    def set_slim(self, slim: bool) -> None:
        if slim != self._slim:
            self._slim = slim
            self._title.setVisible(not slim)
            self._layout.setDirection(QBoxLayout.Direction.RightToLeft if slim else QBoxLayout.Direction.TopToBottom)
            self._layout.setStretch(1, int(slim))
        self._give_way()

    def _give_way(self) -> None:
        """A lesson or a talk that has no neuron linked needs the room for its plots."""
        pressed_for_room = self._slim and (self._store.in_lesson or look().theme.scale > 1)
        self.setHidden(pressed_for_room and not self._store.experiment.linked)

    def _redraw(self) -> None:
        now, had_focus = self._store.experiment, self._link.hasFocus() or self._unlink.hasFocus()
        name = f"h{'.'.join(map(str, now.linked))}"
        self._words.say(f"w and b edit the network’s {name}." if now.linked else "w and b do not affect the network.")
        self._link.setEnabled(bool(now.hidden))
        shown, other = (self._unlink, self._link) if now.linked else (self._link, self._unlink)
        shown.show()
        if had_focus:
            shown.setFocus()
        other.hide()

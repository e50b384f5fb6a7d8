"""The controls that go with a map while it shows pictures."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.core.text.pictures import offer_text
from activation_lab.model.pictures import suited_settings
from activation_lab.view.look import look
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, column, explain, row, unsized
from activation_lab.view.widgets.bound import segments_for
from activation_lab.view.widgets.messages import ErrorLine

_WIDEST_GAP = 14


class PictureTabs(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        tabs = self._tabs = segments_for(store, "picture_view")
        for key, button in tabs.buttons.items():
            button.setObjectName(f"pictures-{key}-tab")
            button.setStyleSheet("padding-left: 2px; padding-right: 2px;")
        unsized(self)
        self.setLayout(row(STRETCH, tabs, STRETCH, spacing=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The tabs stand apart as far as there is room."""
        buttons, layout = self._tabs.buttons.values(), self._tabs.layout()
        assert layout is not None
        spare = self.width() - sum(button.sizeHint().width() for button in buttons)
        layout.setSpacing(max(2, min(spare // len(buttons), round(_WIDEST_GAP * look().theme.scale))))


class PictureActions(QWidget):
    """Clears the pad, and offers a set-up that suits pictures."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._error = store, ErrorLine()
        self._clear = Button("Clear", "Wipe the pad. So does a right click.", self._wipe, "link")
        self._clear.setObjectName("clear-drawing-button")
        as_control(self._clear, "drawing")
        self._offer = Button("", "", self._accept_offer, "link")
        self._offer.setObjectName("suit-pictures-button")
        as_control(self._offer, "suit_pictures")
        unsized(self)
        self.setLayout(column(row(STRETCH, self._clear, self._offer, STRETCH, spacing=0), self._error, spacing=0))
        subscribe(self, store, self._redraw, lambda: (self._suited, store.experiment.picture_view))

    @property
    def _suited(self) -> dict[str, int]:
        return suited_settings(self._store.lab)

    def _accept_offer(self) -> None:
        changes = self._suited
        self._store.once_ready(changes, lambda: self._error.attempt(lambda: self._store.edit(changes)))

    def _wipe(self) -> None:
        self._store.edit({"drawing": ()})

    def _redraw(self) -> None:
        self._clear.setVisible(self._store.experiment.picture_view == "draw")
        self._offer.setVisible(bool(self._suited))
        self._offer.setText(offer_text(self._suited))
        explain(self._offer, self._offer.text(), "Pictures need more data and neurons. Training starts again.")

"""One line above the page, about a file, a link or the restored session."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from activation_lab.view.widgets.basics import Button
from activation_lab.view.widgets.messages import Banner
from activation_lab.view.window import MainWindow

_GLANCE_MS, _MS_PER_CHARACTER, _OFFER_MS = 3000, 60, 8000


class Notice(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._banner: Banner | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.clear)

    @property
    def text(self) -> str:
        return self._banner.words.text() if self._banner else ""

    def tell(self, text: str, offer: tuple[str, str, Callable[[], object]] | None = None) -> None:
        """Goes away by itself. `offer` is a button's text, tooltip and action."""
        self._show("info", text, *([Button(*offer, kind="link")] if offer else []))
        if text:
            self._timer.start(_GLANCE_MS + _MS_PER_CHARACTER * len(text) + (_OFFER_MS if offer else 0))

    def warn(self, text: str) -> None:
        """Stays until it is dismissed."""
        self._show("warning", text)

    def clear(self) -> None:
        self._timer.stop()
        if self._banner:
            self._banner.hide()
            self._banner.deleteLater()
        self._banner = None

    def _show(self, kind: str, text: str, *buttons: Button) -> None:
        self.clear()
        if text:
            dismiss = Button("Dismiss", "Hide this message.", self.clear, "icon", "close")
            dismiss.setObjectName("file-notice-dismiss")
            self._banner = Banner(kind, *buttons, dismiss)
            self._banner.setObjectName("file-notice")
            self._window.notices.addWidget(self._banner)
            self._banner.say(text)

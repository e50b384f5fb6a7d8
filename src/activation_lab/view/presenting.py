"""Full screen with large type and thick lines, for a projector."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent

from activation_lab.view.widgets.basics import paint_once_settled

from .look import look
from .menus import add_action
from .window import MainWindow

_SCALE, _USUAL_WIDTH, _USUAL_HEIGHT = 1.2, 1366, 768
_SMALLEST_SCALE, _LARGEST_SCALE = 1.1, 3.0


def scale_for(screen: QSize) -> float:
    scale = _SCALE * min(screen.width() / _USUAL_WIDTH, screen.height() / _USUAL_HEIGHT)
    return min(max(scale, _SMALLEST_SCALE), _LARGEST_SCALE)


class Presenting(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._usual_state = window, window.windowState()
        self.action = add_action(window.menus.view, "&Present", self._follow_action, "F5", "F11")
        self.action.setObjectName("present-action")
        self.action.setCheckable(True)
        window.installEventFilter(self)
        window.closing.connect(self.stop)

    def stop(self) -> None:
        if self.action.isChecked():
            self.action.trigger()

    def _follow_action(self) -> None:
        window, on = self._window, self.action.isChecked()
        paint_once_settled(window)
        window.set_presenting(on)
        if on:
            self._usual_state = window.windowState()
            window.showFullScreen()
            look().set_scale(scale_for(window.screen().size()))
        else:
            look().set_scale(1.0)
            window.setWindowState(self._usual_state)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc reaches the window only if no control has a use for it."""
        if isinstance(event, QKeyEvent) and (event.type(), event.key()) == (QEvent.Type.KeyPress, Qt.Key.Key_Escape):
            if not self._window.page.choice.step_back():
                self.stop()
            return True
        return False

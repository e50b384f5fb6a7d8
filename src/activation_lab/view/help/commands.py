"""The Help menu, and F1."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.files import manual
from activation_lab.view.menus import Keys, add_action
from activation_lab.view.window import MainWindow

from .keys import KEYS
from .topics import topic_of

if TYPE_CHECKING:
    from .window import HelpWindow


class Help(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, menu = window, window.menus.help
        about = menu.actions()[0]
        self._manual = add_action(menu, "&Manual", self._explain_focus, "F1", Keys.HelpContents, before=about)
        add_action(menu, "&Glossary", lambda: self.open_at(manual.GLOSSARY), before=about)
        add_action(menu, "&Keys", lambda: self.open_at(KEYS), before=about)
        menu.insertSeparator(about)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._offer_in_dialog)

    def open_at(self, address: str) -> "HelpWindow":
        from .window import HelpWindow

        # Only a modal dialog's own child can be used while it is open.
        owner = QApplication.activeModalWidget() or self._window
        shown = owner.findChild(HelpWindow, options=Qt.FindChildOption.FindDirectChildrenOnly)
        shown = shown or HelpWindow(owner, self._window.menu_bar)
        shown.show()
        shown.search.clear()
        shown.open_at(address)
        shown.raise_()
        shown.activateWindow()
        shown.reader.setFocus()
        return shown

    def _explain_focus(self) -> None:
        focus = (QApplication.activeModalWidget() or self._window).focusWidget()
        self.open_at(topic_of(focus, self._window.page_key))

    def _offer_in_dialog(self) -> None:
        """A modal dialog shuts out the window's shortcuts."""
        if dialog := QApplication.activeModalWidget():
            dialog.addAction(self._manual)


def show_term(widget: QWidget, name: str) -> None:
    """Open the glossary of this widget's window at a term. `manual.term` gives its definition. Raises InputError."""
    found = widget.window().findChild(Help)
    assert found is not None
    found.open_at(manual.term(name).address)

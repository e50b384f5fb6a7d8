"""The menu bar. Features that bring menu items of their own add them to these menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from activation_lab.model.pages import PAGES
from activation_lab.view.panels.menu import PanelMenus

from .about import show_about
from .look import THEME_CHOICES, look
from .page import Controllers, Page

Keys = QKeySequence.StandardKey
Shortcut = QKeySequence.StandardKey | str


def add_action(
    menu: QMenu, text: str, run: Callable[[], object], *shortcuts: Shortcut, before: QAction | None = None
) -> QAction:
    action = QAction(text, menu)
    action.triggered.connect(lambda: run())
    _bind(action, *shortcuts)
    if before:
        menu.insertAction(before, action)
    else:
        menu.addAction(action)
    return action


def _bind(action: QAction, *shortcuts: Shortcut) -> None:
    bound: dict[str, QKeySequence] = {}
    for shortcut in shortcuts:
        for keys in [QKeySequence(shortcut)] if isinstance(shortcut, str) else QKeySequence.keyBindings(shortcut):
            bound.setdefault(keys.toString(), keys)
    action.setShortcuts(list(bound.values()))


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        bar: QMenuBar,
        controllers: Controllers,
        show_page: Callable[[str], None],
        page: Callable[[], Page],
        say: Callable[[str], None],
    ) -> None:
        self.file, self.edit, self.view, self.training, self.help = map(
            bar.addMenu, ("&File", "&Edit", "&View", "&Training", "&Help")
        )
        self.quit = add_action(self.file, "&Quit", window.close, "Ctrl+Q", Keys.Quit)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

        history = controllers.store.undo_group
        self.undo, self.redo = history.createUndoAction(window, "&Undo"), history.createRedoAction(window, "&Redo")

        def move(run: Callable[[], None], words: str) -> None:
            run()
            # The change may have been to the Workbench, which such a page does not show.
            if "train" not in page().choice.declared:
                say(words)

        for action in (self.undo, self.redo):
            # Qt's own connection would not wait for large data.
            action.triggered.disconnect()
        self.undo.triggered.connect(lambda: move(controllers.store.undo, f"Undone: {history.undoText()}."))
        self.redo.triggered.connect(lambda: move(controllers.store.redo, f"Redone: {history.redoText()}."))
        # Their short names stay the same, while their text names the last change.
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        _bind(self.undo, Keys.Undo)
        _bind(self.redo, Keys.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self.edit.addActions([self.undo, self.redo])

        for number, (key, info) in enumerate(PAGES.items(), start=1):
            add_action(self.view, info.title, partial(show_page, key), f"Ctrl+{number}")
        self.view.addSeparator()
        self.panel_menus = PanelMenus(self.view, lambda: page().choice)
        add_action(self.view, "&Reset view", lambda: page().reset_view(), "Ctrl+0")
        themes = self.view.addMenu("&Theme")
        group = QActionGroup(themes)
        for choice, text in THEME_CHOICES.items():
            action = group.addAction(add_action(themes, text, partial(look().choose, choice)))
            action.setCheckable(True)
            action.setChecked(choice == look().choice)
        add_action(self.view, "Switch &light and dark", _switch_theme, "Ctrl+D")
        themes.aboutToShow.connect(lambda: group.actions()[list(THEME_CHOICES).index(look().choice)].setChecked(True))

        about = add_action(self.help, "&About Activation Lab", lambda: show_about(window))
        about.setMenuRole(QAction.MenuRole.AboutRole)


def _switch_theme() -> None:
    look().choose("light" if look().theme.name == "dark" else "dark")

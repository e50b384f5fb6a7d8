"""The page of keys, made from the menus so that it cannot go out of date."""

from collections.abc import Iterator

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

KEYS = "keys"
_OUTSIDE_MENUS = """
## Within a control

| In | Keys |
| --- | --- |
| Anywhere | Tab and Shift+Tab move between the controls |
| A slider | The arrows move it a step; Page Up and Page Down move it further |
| The list of functions | The arrows choose; Space overlays |
| The function and its derivative | Left and Right move the probe; + and − zoom |
| The network diagram | The arrows move; Enter links a neuron; F2 types its bias; + and − resize the layer |
"""


def _on_every_keyboard(keys: QKeySequence) -> bool:
    """Qt also binds keys such as Save and F14, which it numbers after F12."""
    first: QKeyCombination = keys[0]  # type: ignore[index]
    return first.key() <= Qt.Key.Key_F12


def _rows(actions: list[QAction]) -> Iterator[str]:
    for action in actions:
        if isinstance(menu := action.menu(), QMenu):
            yield from _rows(menu.actions())
        elif usual := [each for each in action.shortcuts() if _on_every_keyboard(each)]:
            keys = (f"`{each.toString(QKeySequence.SequenceFormat.NativeText)}`" for each in usual)
            yield f"| {action.iconText().rstrip('…')} | {' or '.join(keys)} |"


def keys_page(bar: QMenuBar) -> str:
    lines = ["# Keys"]
    for menu in bar.actions():
        if rows := list(_rows([menu])):
            lines += ["", f"## {menu.text().replace('&', '')}", "", "| Command | Keys |", "| --- | --- |", *rows]
    return "\n".join([*lines, _OUTSIDE_MENUS])

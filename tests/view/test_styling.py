"""Parts that are out of sight take a new theme only when they are shown."""

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.files import manual
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.pages import PAGES
from activation_lab.view.look import look


def pictures(qtbot, window):
    found = {}
    for key in PAGES:
        window.show_page(key)
        qtbot.waitUntil(window.page.updatesEnabled)
        for _ in range(5):
            QApplication.processEvents()
        found[key] = window.page.grab().toImage()
    shown = window.help.open_at(manual.GLOSSARY)
    QApplication.processEvents()
    found["help"] = shown.contents.grab().toImage()
    shown.close()
    window.menus.training.popup(window.pos())
    found["menu"] = window.menus.training.grab().toImage()
    window.menus.training.close()
    return found


@pytest.mark.parametrize(("theme", "scale"), [("dark", 1.0), ("light", 1.2)])
def test_hidden_parts_catch_up(qtbot, open_window, theme, scale):
    early = open_window()
    pictures(qtbot, early)
    look().choose(theme)
    look().set_scale(scale)
    caught_up = pictures(qtbot, early)
    early.close()
    fresh = pictures(qtbot, open_window())
    assert [key for key in fresh if fresh[key] != caught_up[key]] == []


def test_everything_on_show_has_the_sheet(qtbot, window):
    window.lessons.start(built_in_lessons()[0])
    window.files.notice.warn("A warning")
    window.help.open_at(manual.GLOSSARY)
    look().choose("dark")

    def is_styled(widget):
        return widget is not None and (widget.styleSheet() == look().sheet or is_styled(widget.parentWidget()))

    bare = [each for each in window.findChildren(QWidget) if each.isVisible() and not is_styled(each)]
    assert set(bare) == {window.centralWidget(), window.page.parentWidget()}

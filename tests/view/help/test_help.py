import re
from importlib.util import find_spec

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QKeySequence

from activation_lab.core.errors import InputError
from activation_lab.files import manual
from activation_lab.view.help import topics
from activation_lab.view.help.commands import show_term
from activation_lab.view.help.window import HelpWindow


def heading_at_cursor(shown):
    return shown.reader.textCursor().block().text()


@pytest.mark.parametrize(
    ("page", "focus", "heading"),
    [("workbench", "bias-slider", "The function"), ("softmax", "logit-1-slider", "Softmax")],
)
def test_f1_opens_the_page_for_the_focus(qtbot, window, hands, page, focus, heading):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.show_page(page)
    hands(window)[focus].setFocus()
    qtbot.keyClick(hands(window)[focus], Qt.Key.Key_F1)
    assert heading_at_cursor(window.findChild(HelpWindow)).startswith(heading)


def test_every_link_and_topic_arrives(window):
    shown = window.help.open_at("keys")
    links = {
        page + link if link.startswith("#") else link
        for page, text in manual.pages().items()
        for link in re.findall(r"]\(([^()\s]*)\)", text)
    }
    for link in links | {*topics.BY_MODULE.values(), *topics.BY_CONTROL.values()}:
        shown.reader.anchorClicked.emit(QUrl(link))
        page, _, heading = link.partition("#")
        assert shown.page == page and heading in ("", manual.anchor(heading_at_cursor(shown))), link
    assert all(find_spec(f"activation_lab.view.{module}") for module in topics.BY_MODULE)


def test_a_link_out_of_the_manual_goes_nowhere(window):
    shown = window.help.open_at("glossary.md")
    shown.reader.anchorClicked.emit(QUrl("https://example.invalid/workbench.md"))
    assert shown.page == "glossary.md" and not shown.reader.openLinks() and not shown.reader.openExternalLinks()
    assert not [page for page, text in manual.pages().items() if "](http" in text or "![" in text]


def test_the_keys_page_has_every_command_s_usual_keys(window):
    window.store.edit({"bias": 2})
    actions = [*window.menu_bar.findChildren(QAction), window.menus.undo, window.menus.redo]
    first_keys = [
        each.shortcut().toString(QKeySequence.SequenceFormat.NativeText) for each in actions if each.shortcuts()
    ]
    window.menus.undo.setShortcuts([*window.menus.undo.shortcuts(), QKeySequence("F14"), QKeySequence("Shift+Save")])
    text = window.help.open_at("keys").reader.toPlainText()
    assert len(first_keys) > 15 and all(each in text for each in first_keys)
    assert {"Undo", "Redo", "Save as", "Train or pause"} <= set(text.splitlines())
    assert not re.search(r"Bias|F14|\+Save| or (New|Open|Save|Undo|Paste)", text)


def test_a_term_has_a_definition_and_a_place(window):
    assert manual.term("Epoch").definition == "One pass through all the training points, a batch at a time."
    show_term(window.page, "δ")
    shown = window.findChild(HelpWindow)
    assert heading_at_cursor(shown) == "δ" and 0 <= shown.reader.cursorRect().top() < 40
    with pytest.raises(InputError, match="epoch"):
        manual.term("epok")


def test_search_lists_the_pages_and_back_returns(qtbot, window):
    shown = window.help.open_at("workbench.md")
    qtbot.keyClicks(shown.search, "kaiming\r")
    assert (shown.page, shown.reader.textCursor().selectedText()) == ("glossary.md", "Kaiming")
    assert shown.contents.isRowHidden(0)
    shown.back.click()
    assert shown.page == "workbench.md"


def test_a_gap_follows_a_list_but_not_each_item(window):
    reader = window.help.open_at("keys").reader
    reader.show_markdown("- one\n- two\n\nAfter.")
    first, last = (reader.document().findBlockByNumber(number).blockFormat().bottomMargin() for number in (0, 1))
    assert first < last == 9

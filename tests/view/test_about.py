from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QPlainTextEdit

from activation_lab.view.about import show_about


def test_about_opens_once_and_does_not_block(window):
    show_about(window)
    show_about(window)
    [box] = window.findChildren(QDialog, "about-box")
    assert box.isVisible() and not box.isModal()


def test_the_licence_texts_can_be_read(window):
    show_about(window)
    window.findChild(QAbstractButton, "licences-button").click()
    text = window.findChild(QPlainTextEdit, "licence-text")
    assert "You may replace these libraries" in text.toPlainText()
    window.findChild(QComboBox, "licence-choice").setCurrentText("LGPL-3.0")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text.toPlainText()

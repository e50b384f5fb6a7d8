"""A button or a tick box that asks for a network that cannot be had says why, and changes nothing."""

from PySide6.QtCore import QPoint, Qt

from activation_lab.view.widgets.messages import ErrorLine


def refusals(window):
    return [line.text() for line in window.findChildren(ErrorLine) if line.isVisible()]


def test_a_button(open_window, hands):
    window = open_window(hidden=(), norm="batch", batch_size=1)
    before = window.store.lab
    hands(window).click("add-layer-button")
    (words,) = refusals(window)
    assert "batch size of 2" in words and window.store.lab is before


def test_a_tick_box(qtbot, open_window, hands):
    window = open_window(hidden=(256,) * 4, norm="batch", samples=9000, batch_size=4500)
    ui = hands(window)
    ui.click("settings-button")
    qtbot.mouseClick(ui["gated-switch"], Qt.MouseButton.LeftButton, pos=QPoint(7, 7))
    (words,) = refusals(window)
    assert "1 GB" in words and not ui["gated-switch"].isChecked() and not window.store.experiment.gated

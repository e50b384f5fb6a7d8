import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QSpacerItem, QWidgetItem
from shiboken6 import Shiboken

Key = Qt.Key


@pytest.fixture
def ui(qtbot, window, hands):
    with qtbot.waitActive(window):
        window.activateWindow()
    return hands(window)


def tab_stops(qtbot, window):
    """Once round the window."""
    stops = []
    while True:
        qtbot.keyClick(QApplication.focusWidget(), Key.Key_Tab)
        if (widget := QApplication.focusWidget()) in stops:
            return [each.objectName() for each in stops]
        stops.append(widget)


def in_turn(stops, *names):
    first = stops.index(names[0])
    return [name for name in stops[first:] + stops[:first] if name in names] == list(names)


def test_controls_that_are_made_late_take_their_place_in_the_order(qtbot, window, ui):
    window.show_page("network")
    ui.click("by-hand-tab")
    assert in_turn(tab_stops(qtbot, window), "network-diagram", "by-hand-tab", "point-field", "first-lesson-button")
    window.show_page("softmax")
    assert in_turn(tab_stops(qtbot, window), "page-tabs", "logit-3-slider", "softmax-probabilities-button")
    window.show_page("compare")
    assert [name for name in tab_stops(qtbot, window) if "loss-button" in name] == ["compare-test-loss-button"]


def test_the_settings_scroll_to_the_focus_and_esc_closes_them_from_outside(qtbot, window, ui):
    ui.click("settings-button")
    qtbot.wait(1)
    ui["hard-map-switch"].setFocus()
    for _ in range(200):
        qtbot.keyClick(QApplication.focusWidget(), Key.Key_Tab)
        focused = QApplication.focusWidget()
        assert not ui["settings-panel"].isAncestorOf(focused) or not focused.visibleRegion().isEmpty()
    qtbot.keyClick(ui["bias-field"], Key.Key_Escape)
    assert not ui["settings-panel"].isVisible()


def test_stepping_past_the_last_data_set_starts_no_command(qtbot, window, ui):
    for _ in range(12):
        qtbot.keyClick(ui["dataset-choice"], Key.Key_Down)
    assert (window.store.experiment.dataset, QApplication.activeModalWidget()) == ("curve", None)


def test_tabbing_leaves_no_wrapper_of_a_layout_item_behind(qtbot, window, ui):
    """Qt deletes such items unannounced, and a stale wrapper crashes whatever next gets the same address."""
    tab_stops(qtbot, window)
    assert [each for each in Shiboken.getAllValidWrappers() if isinstance(each, QWidgetItem | QSpacerItem)] == []

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

LINK = "https://playground.tensorflow.org/#"


def test_a_link_hides_one_feature_and_leaves_the_others(qtbot, open_window):
    window = open_window(LINK + "sinX_hide=true")
    window.controls.press("settings")
    qtbot.waitUntil(lambda: window.findChild(QCheckBox, "features-sin-x1").isHidden())
    assert window.findChild(QCheckBox, "features-sin-x2").isVisible()
    window.controls.reveal()
    assert window.findChild(QWidget, "features-sin-x1").isVisible()


def test_a_link_that_hides_the_problem_offers_data_of_one_kind(qtbot, open_window):
    window = open_window(LINK + "problem=regression&problem_hide=true")
    choice = window.findChild(QComboBox, "dataset-choice")
    qtbot.waitUntil(lambda: choice.currentData() == "plane")
    assert choice.findData("bumps") >= 0 > choice.findData("circle")
    window.controls.reveal()
    qtbot.waitUntil(lambda: choice.findData("circle") >= 0)

import pytest


@pytest.mark.parametrize(("width", "curves_stay"), [(1100, False), (1366, True)])
def test_the_sliders_and_the_words_on_them_go_with_the_curves(qtbot, window, hands, width, curves_stay):
    ui = hands(window)
    window.resize(width, 768)
    ui.click("settings-button")
    qtbot.wait(1)
    assert ui["function-plot"].isVisible() == ui["bias-slider"].isVisible() == bool(window.page.summary) == curves_stay
    ui.click("settings-button")
    assert ui["function-plot"].isVisible() and ui["bias-slider"].isVisible() and window.page.summary

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication

from activation_lab.core.errors import InputError
from activation_lab.files.lesson_file import built_in_lessons, read_lesson
from activation_lab.model.pages import PAGES
from activation_lab.view.look import look
from activation_lab.view.presenting import scale_for


def on_show(window):
    return {name for name, panel in window.page.board.panels.items() if panel.isVisible()}


def lesson_with(tmp_path, step):
    (tmp_path / "l.toml").write_text(f'title = "T"\n[[step]]\ntitle = "S"\ntext = "x"\n{step}\n')
    return read_lesson(tmp_path / "l.toml")


def present(window, size):
    window.set_presenting(True)
    look().set_scale(scale_for(size))
    for _ in range(3):
        QApplication.processEvents()


def test_every_declared_panel_can_be_shown_and_each_plot_can_fill_the_page(window):
    for key, info in PAGES.items():
        window.show_page(key)
        for name, panel in info.panels.items():
            assert bool(window.page.board.panel(name).corner) == bool(panel.driven_by), (key, name)


def test_the_spot_that_fills_the_page_brings_the_rest_back(qtbot, window, hands):
    button, usual = hands(window)["network-fill-button"], on_show(window)
    spot = button.mapTo(window, button.rect().center())
    qtbot.mouseMove(window.windowHandle(), spot)
    qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert on_show(window) == {"network", "train"}
    assert hands(window)["network-diagram"].width() > 1200
    qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert (on_show(window), window.store.experiment.hidden) == (usual, (4,))


def test_a_sweep_goes_on_while_its_plot_fills_the_page(qtbot, window, hands):
    hands(window).click("bias-sweep")
    hands(window).click("function-fill-button")
    assert on_show(window) == {"function", "functions", "sliders"}
    assert window.page.sliders.bias.sweep_span
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert "map" in on_show(window)


def test_a_lesson_gives_back_the_panels_that_the_user_chose(window, tmp_path):
    menu = window.menus.panel_menus.panels
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Derivative").trigger()
    own = on_show(window)
    assert "derivative" not in own
    window.lessons.start(lesson_with(tmp_path, 'panels = ["derivative", "sliders"]'))
    assert on_show(window) == {"derivative", "sliders"}
    window.controls.reveal()
    assert on_show(window) == own | {"derivative"}
    window.lessons.player.leave()
    assert on_show(window) == own


def test_a_misspelt_panel_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"step 1, key panels: .*derivative"):
        lesson_with(tmp_path, 'panels = ["derivitive"]')


@pytest.mark.parametrize(
    ("step", "seen", "unseen"),
    [
        ('hide = ["training"]', "function-plot", "train-button"),
        ('hide = ["curves"]', "boundary-plot", "function-plot"),
        ('hide = ["enlarge"]', "network-diagram", "network-fill-button"),
        ('press = ["enlarge"]', "network-diagram", "function-plot"),
        ('press = ["gradients_tab"]', "gradient-plot", "function-plot"),
        ('press = ["by_hand_tab"]', "point-field", "function-plot"),
        ('press = ["gradients_tab", "loss_tab"]', "loss-plot", "gradient-plot"),
    ],
)
def test_the_names_in_older_lessons_do_what_they_meant(qtbot, window, hands, tmp_path, step, seen, unseen):
    window.lessons.start(lesson_with(tmp_path, step))
    qtbot.waitUntil(lambda: hands(window)[seen].isVisible() and not hands(window)[unseen].isVisible())


def test_an_older_lesson_that_points_at_a_tab_points_the_way_to_it(qtbot, window, hands, tmp_path):
    window.lessons.start(lesson_with(tmp_path, 'highlight = "gradients_tab"'))
    assert window.controls.target is window.tabs
    window.show_page("network")
    qtbot.waitUntil(lambda: window.controls.target is hands(window)["gradients-tab"])


def test_the_settings_cover_nothing_and_their_button_holds_still(window, hands):
    ui = hands(window)
    before = ui["settings-button"].mapTo(window, ui["settings-button"].rect().center())
    ui.click("settings-button")
    assert on_show(window) >= {"settings", "function", "derivative", "map", "loss"}
    assert ui["settings-button"].mapTo(window, ui["settings-button"].rect().center()) == before
    assert not ui["skip-switch"].isVisible()
    window.store.edit({"skip": True})
    assert ui["skip-switch"].isVisible()


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (1920, 1080)])
def test_presenting_makes_the_subject_larger(window, hands, size):
    window.resize(*size)
    QApplication.processEvents()
    function, decisions = hands(window)["function-plot"], hands(window)["boundary-plot"]
    before = function.width() * function.height(), decisions.stage.width()
    present(window, QSize(*size))
    assert function.width() * function.height() > before[0]
    assert decisions.stage.width() > before[1]


def test_a_clicker_walks_a_lesson_while_presenting(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.lessons.start(built_in_lessons()[0])
    player, seen = window.lessons.player, []
    qtbot.keyClick(window, Qt.Key.Key_PageDown)
    assert (player.index, player.met) == (0, False)
    present(window, window.size())
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_PageUp):
        qtbot.keyClick(window, key)
        seen.append((player.index, player.met))
    assert seen == [(0, True), (1, False), (0, True), (0, True)]

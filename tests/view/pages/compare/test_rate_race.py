import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import activation_lab as al
from activation_lab.core.text.race_set_up import rough_duration
from activation_lab.files.lesson_file import read_lesson, starting_lab
from activation_lab.view.plots.marks import Area, Rule

RATES = [0.01, 0.1, 1, 10]


@pytest.fixture
def race(qtbot, open_window, hands):
    def run(**settings):
        usual = {"activations": ["sigmoid", "relu"], "seeds": 5, "epochs": 30, "learning_rates": RATES}
        window = open_window(**{f"compare.{key}": value for key, value in usual.items()} | settings)
        window.show_page("compare")
        ui = hands(window)
        ui.click("race-button")
        qtbot.waitUntil(lambda: not window.page.race.running, timeout=60_000)
        return ui

    return run


def cells(ui, title):
    table = ui["race-table"]
    (across,) = (at for at in range(table.columnCount()) if table.horizontalHeaderItem(at).text() == title)
    return [table.item(row, across).text() for row in range(table.rowCount())]


def test_the_plot_the_table_and_the_readings_agree_with_runs_trained_alone(race):
    ui = race()
    runs = [al.compare(activation="relu", learning_rate=rate, seeds=5, epochs=30) for rate in RATES]
    low, median, high = np.sort([[run.epochs_to_target or np.inf for run in own] for own in runs]).T[1:4]
    plot = ui["race-rates-plot"]
    line = next(mark for mark in plot.marks if getattr(mark, "name", "") == "ReLU")
    (band,) = (mark for mark in plot.marks if isinstance(mark, Area) and mark.colour == line.colour)
    ticks = {name: height for height, name in plot.y_axis.names.items()}
    for drawn, epochs in ((band.low, low), (line.y, median), (band.high, high)):
        np.testing.assert_allclose(drawn, np.where(np.isinf(epochs), ticks["never"], np.log10(epochs) * ticks["10"]))
    assert [mark.x for mark in plot.marks if isinstance(mark, Rule)] == [-1]
    best = RATES[median.argmin()]
    assert (cells(ui, "Best rate")[1], cells(ui, "Rates that work")[1]) == (str(best), "0.1–1 (10×)")
    readings = ui.window.page.readings()
    assert (readings["relu_best_rate"], readings["relu_best_epochs_to_target"]) == (best, median.min())
    assert "ReLU: best rate 1; rates that work, 0.1–1" in plot.accessibleDescription()
    ui.click("race-copy-button")
    assert QApplication.clipboard().text().splitlines()[2].split("\t")[-3:] == ["1.0", "0.1", "1.0"]


def test_a_picked_rate_is_labelled_as_one_and_opens_with_its_run(qtbot, race):
    ui = race(norm="layer")
    plot, window = ui["race-rates-plot"], ui.window
    assert "4 rates from 0.01 to 10, batch 10, layer norm" in window.page.summary
    qtbot.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=plot.position_of(-1.1, 0.5).toPoint())
    qtbot.keyClick(plot, Qt.Key.Key_Left)
    assert cells(ui, "Rate") == ["0.01", "0.01"]
    assert ui["race-finding"].words.text().startswith("Single-rate result, at learning rate 0.01 only.")
    ui["run-choice"].setCurrentText("Seed 3")
    qtbot.mouseClick(ui["race-map-2"].viewport(), Qt.MouseButton.LeftButton)
    alone = al.train(activation="relu", seed=3, epochs=30, learning_rate=0.01, norm="layer")
    assert (window.store.experiment.learning_rate, window.store.metrics.test_loss) == (0.01, alone.test_loss)
    window.show_page("compare")
    ui.click("race-best-button")
    assert window.page.race.finished and "Single-rate" not in ui["race-finding"].words.text()


def test_if_nothing_reaches_the_target_the_final_result_is_drawn(race):
    ui = race(dataset="spiral", **{"compare.epochs": 3})
    assert ui["race-rates-plot"].y_axis.caption == "final test accuracy"
    assert ui["race-finding"].words.text().startswith("None reaches")


def test_results_that_would_not_fit_in_memory_are_refused(race):
    ui = race(
        **{
            "compare.epochs": 10_000,
            "compare.seeds": 32,
            "compare.learning_rates": np.arange(1, 21) / 10,
            "compare.activations": al.ACTIVATIONS[:8],
        }
    )
    assert "the limit is 500 MB" in ui.window.page.race.notice


def test_the_usual_race_is_400_runs_and_a_single_rate_has_no_plot_of_rates(window, hands):
    window.show_page("compare")
    ui = hands(window)
    assert "400 runs of 200 epochs" in ui["race-status"].text()
    assert not ui["race-skip-switch"].isVisible()
    ui.click("race-more-button")
    ui["race-skip-switch"].click()
    ui.click("compare-rates-single-button")
    assert window.store.experiment.skip and "40 runs" in ui["race-status"].text()
    assert not ui["race-rates-plot"].isVisible()


def test_a_lesson_races_at_the_workbenchs_rate_unless_it_asks_for_a_range(tmp_path):
    step = '[[step]]\ntitle = "Race"\npage = "compare"\ntext = "{tanh_epochs_to_target}"\n'
    (path := tmp_path / "race.toml").write_text(f'title = "Race"\n{step}{step}set = {{compare.rates = "range"}}')
    lesson = read_lesson(path)
    assert [starting_lab(lesson, each).experiment.compare.rates for each in lesson.step] == ["single", "range"]


def test_a_long_race_says_so_first_and_offers_a_short_one(open_window, hands):
    window = open_window()
    window.show_page("compare")
    hand = hands(window)
    assert not hand["race-duration"].isVisible() and not hand["race-shorten-button"].isVisible()
    window.store.edit({"dataset": "digits", "samples": 4000, "hidden": (64,), "compare.epochs": 2000})
    race = window.page.race
    rates, before = race.rates, race.expected_seconds
    assert hand["race-duration"].isVisible()
    hand.click("race-shorten-button")
    assert race.rates == rates and race.seeds == 5 and race.expected_seconds < before / 20
    assert not hand["race-shorten-button"].isVisible()
    window.store.undo_stack.undo()
    assert (race.seeds, race.epochs) == (10, 2000)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "10 seconds"), (44, "40 seconds"), (56, "1 minute"), (250, "4 minutes"), (7000, "2 hours")],
)
def test_durations_are_rounded_to_what_a_guess_can_claim(seconds, words):
    assert rough_duration(seconds) == words

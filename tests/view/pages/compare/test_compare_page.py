import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import activation_lab as al
from activation_lab.view.plots.marks import Area, Rule


@pytest.fixture
def raced(qtbot, open_window, hands):
    window = open_window(**{"compare.seeds": 5, "compare.epochs": 40, "compare.rates": "single"})
    window.show_page("compare")
    ui = hands(window)
    ui.click("race-button")
    qtbot.waitUntil(lambda: window.page.race.finished, timeout=60_000)
    return ui


def names(table):
    return [table.item(row, 0).text() for row in range(table.rowCount())]


def test_the_table_and_the_curves_are_the_apis_medians(raced, tmp_path):
    runs = al.compare(activations=["tanh"], seeds=5, epochs=40)
    assert names(raced["race-table"]) == ["Linear", "Sigmoid", "Tanh", "ReLU"]
    raced.click("race-save-button")
    raced.name_file(tmp_path / "race.csv")
    row = list(csv.DictReader((tmp_path / "race.csv").read_text(encoding="utf-8-sig").splitlines()))[2]
    assert float(row["test_accuracy_median"]) == np.median([run.test_accuracy for run in runs])
    line = next(mark for mark in raced["race-curves-plot"].marks if getattr(mark, "name", "") == "Tanh")
    np.testing.assert_allclose(line.y, np.median([run.history["test_loss"] for run in runs], axis=0))
    raced.click("race-copy-button")
    assert QApplication.clipboard().text().splitlines()[3].split("\t") == list(row.values())
    assert "Linear" in raced["race-finding"].words.text()


def test_sorting_puts_the_best_first_and_then_the_worst(raced):
    raced["race-table"].sort_by(2)
    assert names(raced["race-table"])[-1] == "Linear"
    raced["race-table"].sort_by(2)
    assert names(raced["race-table"])[0] == "Linear"


def test_any_run_opens_in_the_workbench_and_the_race_is_kept(qtbot, raced):
    raced["run-choice"].setCurrentText("Seed 3")
    qtbot.mouseClick(raced["race-map-4"].viewport(), Qt.MouseButton.LeftButton)
    window = raced.window
    assert (window.page_key, raced["epoch-label"].text()) == ("workbench", "epoch 40")
    assert window.store.metrics.test_loss == al.train(activation="relu", seed=3, epochs=40).test_loss
    assert window.pages["compare"].race.finished


def test_other_data_clears_the_results(raced):
    raced["race-dataset-choice"].setCurrentText("Wave")
    assert not raced.window.page.race.has_results
    assert raced["race-status"].text().startswith("Ready")


def test_no_more_than_eight_can_race(window):
    window.show_page("compare")
    for name in al.ACTIVATIONS[8:14]:
        window.page.functions.list.ticked.emit(name)
    assert len(window.store.experiment.compare.activations) == 8
    assert "8 is the most" in window.page.functions.error.text()


def test_each_band_map_and_row_belongs_to_its_own_function(raced):
    table, page = raced["race-table"], raced.window.page
    assert [table.item(row, 1).text() for row in range(4)] == ["Xavier", "Xavier", "Xavier", "He"]
    runs = al.compare(activations=["relu"], seeds=5, epochs=40)
    raced.click("compare-test-accuracy-button")
    marks = raced["race-curves-plot"].marks
    line = next(mark for mark in marks if getattr(mark, "name", "") == "ReLU")
    (band,) = (mark for mark in marks if isinstance(mark, Area) and mark.colour == line.colour)
    quartiles = np.percentile([run.history["test_accuracy"] for run in runs], [25, 50, 75], axis=0)
    np.testing.assert_allclose([band.low, line.y, band.high], quartiles)
    targets = runs[0].lab.data.targets[runs[0].lab.data.test]
    baseline = max(targets.mean(), 1 - targets.mean())
    assert [mark.y for mark in marks if isinstance(mark, Rule)] == pytest.approx([0.95, baseline])
    assert f"commonest class, is {100 * baseline:.3g}" in raced["race-finding"].words.text()
    raced["run-choice"].setCurrentText("Seed 2")
    tile = page.maps.tiles[3]
    assert (tile.name.text(), tile.detail.text()) == ("ReLU", f"seed 2 · {100 * runs[2].test_accuracy:.1f}\xa0%")
    raced.click("compare-train-loss-button")
    line = next(mark for mark in raced["race-curves-plot"].marks if getattr(mark, "name", "") == "ReLU")
    np.testing.assert_allclose(line.y, np.median([run.history["train_loss"] for run in runs], axis=0))


def test_with_no_test_rows_nothing_is_called_test(open_window, hands):
    window = open_window(train_share=1, **{"compare.rates": "single"})
    window.show_page("compare")
    ui = hands(window)
    assert ui["race-table"].horizontalHeaderItem(2).text() == "Train accuracy"
    assert ui["compare-test-accuracy-button"].text() == "Train accuracy"
    assert not ui["compare-test-loss-button"].isVisible()
    assert ui["compare-train-loss-button"].isChecked()

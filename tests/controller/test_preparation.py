"""Large data is prepared while the window goes on answering, with the same outcome as if it had waited."""

import random
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt

from activation_lab.controller.background import in_background
from activation_lab.controller.documents.file_jobs import Pasted
from activation_lab.controller.store import Store
from activation_lab.controller.training.brush import Brush
from activation_lab.core.errors import InputError
from activation_lab.files.sources import open_lab

LARGE = 30_000


@pytest.fixture
def hold():
    """Keeps the thread busy, so that nothing is ready until the test says so."""
    free = threading.Event()
    in_background(free.wait)
    yield free
    free.set()


def ask(store, **changes):
    store.once_ready(changes, lambda: store.edit(changes))


def arrive(qtbot, store):
    qtbot.waitUntil(lambda: not store.preparation.busy, timeout=30_000)


def test_the_sliders_work_while_digits_are_drawn(qtbot, open_window, hands, hold):
    window = open_window(samples=1000)
    ui, store = hands(window), window.store
    ui["dataset-choice"].setCurrentText("Generated digits")
    assert (store.experiment.dataset, window.summary.text()) == ("circle", "Preparing the data…")
    ui.type("bias-field", "-3")
    assert store.experiment.bias == -3
    hold.set()
    arrive(qtbot, store)
    assert (store.experiment.dataset, store.experiment.bias) == ("digits", -3)
    assert np.array_equal(store.lab.data.rows, open_lab(None, {"dataset": "digits", "samples": 1000}).data.rows)
    assert "Preparing" not in window.summary.text() and window.cursor().shape() == Qt.CursorShape.ArrowCursor


def test_a_second_choice_has_the_last_word(qtbot, open_window, hands, hold):
    window = open_window(samples=1000)
    combo = hands(window)["dataset-choice"]
    for name in ("Generated digits", "Circle"):
        combo.setCurrentText(name)
    hold.set()
    arrive(qtbot, window.store)
    assert (window.store.experiment.dataset, combo.currentText()) == ("circle", "Circle")


def test_a_drag_that_ends_first_is_one_undo_step(qtbot, open_window, hands, hold):
    window = open_window(samples=LARGE, noise=0)
    ui, store = hands(window), window.store
    ui.click("settings-button")
    slider = ui["noise-slider"]
    slider.setSliderDown(True)
    for stop in (1, 2, 3):
        slider.setValue(stop)
    slider.setSliderDown(False)
    hold.set()
    arrive(qtbot, store)
    assert (store.experiment.noise, store.in_gesture) == (slider.stops[3], False)
    window.menus.undo.trigger()
    assert store.preparation.busy
    arrive(qtbot, store)
    assert (store.experiment.noise, slider.value()) == (0, 0)


def test_a_refusal_after_the_wait_is_shown(qtbot, open_window, hands):
    window = open_window(dataset="digits", samples=1000, output="softmax")
    ui = hands(window)
    ui.click("settings-button")
    ui.type("samples-field", "2000")
    ui.type("samples-field", "5")
    arrive(qtbot, window.store)
    assert window.store.experiment.samples == 2000
    assert "10" in ui["samples-field"].parent().error.text()


@pytest.mark.parametrize("cancel", [False, True])
def test_a_large_table_can_be_cancelled_to_the_last(qtbot, window, hands, hold, cancel):
    ui, store = hands(window), window.store
    window.files.open_table(
        Pasted("a,b,kind\n" + "".join(f"{n % 97}.5,{n % 89}.5,{'xy'[n % 2]}\n" for n in range(LARGE)))
    )
    qtbot.waitUntil(ui["table-use-button"].isEnabled, timeout=30_000)
    ui.click("table-use-button")
    qtbot.waitUntil(lambda: store.preparation.busy, timeout=30_000)
    if cancel:
        ui["table-dialog"].reject()
    hold.set()
    arrive(qtbot, store)
    assert len(store.lab.data.rows) == (500 if cancel else LARGE)


def test_other_work_waits_for_a_change_that_is_under_way(qapp):
    store = Store(open_lab(None, {}))
    ask(store, samples=LARGE)
    store.switch_to(store.new_work(open_lab(None, {"samples": 50})))
    assert (len(store.own.lab.data.rows), len(store.lab.data.rows)) == (LARGE, 50)


@pytest.mark.parametrize("seed", range(5))
def test_waiting_changes_nothing_but_the_time(qtbot, seed):
    pick = random.Random(seed).choice
    options = {"samples": [100, LARGE], "noise": [0, 0.1], "dataset": ["xor", "moons"], "data_seed": [1, 2]}
    waiting, direct = (Store(open_lab(None, {})) for _ in range(2))
    for key in list(options) * 3:
        changes = {key: pick(options[key])}
        ask(waiting, **changes)
        direct.edit(changes)
        if move := pick(["", "undo", "undo", "redo"]):
            getattr(waiting, move)()
            getattr(direct.undo_stack, move)()
    arrive(qtbot, waiting)
    assert waiting.experiment == direct.experiment
    assert np.array_equal(waiting.lab.data.rows, direct.lab.data.rows)


def test_no_change_begins_in_the_middle_of_another(qtbot, hold):
    """By hand ends its gesture as any change begins. An edit made then, inside an undo, would free the running step."""
    store, seen = Store(open_lab(None, {})), []
    store.about_to_change.connect(lambda: (seen.append("begin"), store.release(store)))
    store.changed.connect(lambda: seen.append("end"))
    ask(store, samples=LARGE)
    store.undo()
    ask(store, samples=100)
    hold.set()
    arrive(qtbot, store)
    assert seen == ["begin", "end"] * 3 and store.experiment.samples == 100


def test_the_brush_leaves_alone_data_that_arrives_while_it_is_out(qapp):
    store = Store(open_lab(None, {}))
    brush = Brush(store)
    brush.take_up()
    store.edit({"dataset": "digits"})
    before = store.lab
    with pytest.raises(InputError, match="cannot be painted"):
        brush.touch((0, 0), (12, 12))
    assert store.lab is before

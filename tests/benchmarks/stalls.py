"""The longest time for which the window does not answer during each action, at usual and at the largest settings.

Beside each is the most processor time that the window used at a stretch, which other programs disturb less.
"""

import gc
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from measuring import open_window, table, wait, write_table
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

import activation_lab as al
from activation_lab.controller.documents.kept_work import recoverable
from activation_lab.files import manual
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.picture_settings import PICTURE_VIEWS
from activation_lab.view.documents.autosave import AutosaveCommands
from activation_lab.view.look import look

LARGEST = {"hidden": (64,) * 12, "samples": 200_000, "optimizer": "adam", "learning_rate": 0.001, "batch_size": 256}
LARGEST |= {"overlays": al.ACTIVATIONS, "depth.layers": 100, "depth.width": 512, "softmax.logits": range(10)}
LARGEST |= {"depth.activations": al.ACTIVATIONS[2:10], "compare.activations": al.ACTIVATIONS[2:10], "compare.seeds": 32}
WIDEST = {"hidden": (256,) * 12, "optimizer": "adam", "learning_rate": 0.001}


def clocks():
    return time.perf_counter(), time.thread_time()


def longest_stall(store, action, patience):
    ticks = [clocks()]
    pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: ticks.append(clocks()))
    pulse.start()
    QTimer.singleShot(0, action)
    wait(patience)
    if store.preparation.busy:
        while store.preparation.busy:
            wait(0.1)
        wait(patience)
    wait(0.05)
    pulse.stop()
    return [f"{1000 * longest:.0f}" for longest in np.diff(ticks, axis=0).max(axis=0)]


def actions(window, folder):
    """Each with the seconds to watch it for."""
    store, files = window.store, window.files

    def named(name):
        return max(window.findChildren(QWidget, name), key=QWidget.isVisible)

    def click(name):
        return lambda: named(name).click()

    def edit(changes):
        return partial(store.once_ready, changes, partial(store.edit, changes))

    def trigger(name):
        return window.findChild(QAction, name).trigger

    def press(name, key):
        return lambda: QTest.keyClick(named(name), key)

    def close_dialogs():
        for dialog in window.findChildren(QDialog):
            dialog.reject()

    def recover_largest():
        entries = window.findChild(QListWidget, "recover-list")
        if entries.count():
            entries.setCurrentRow(int(np.argmax([kept.about.size for kept in recoverable()])))
            named("recover-open-button").click()

    def export_dialog():
        return window.findChild(QWidget, "export-dialog")

    yield "Train at full speed", lambda: (window.trainer.set_speed("Full speed"), window.trainer.play()), 8
    yield "Move a slider", lambda: named("bias-slider").setValue(70), 1
    yield "Link a neuron", lambda: store.edit({"linked": (1, 1)}), 1
    yield "Edit the linked neuron", lambda: named("bias-slider").setValue(90), 1
    yield "Rewind", press("loss-plot", Qt.Key.Key_PageUp), 1
    yield "Train on from there", window.trainer.play, 1
    yield "Open Network", lambda: window.show_page("network"), 1
    for key, title in NETWORK_VIEWS.items():
        yield f"Show {title}", edit({"network.view": key}), 1
    yield "Return to the Workbench", lambda: window.show_page("workbench"), 1
    yield "Copy as PyTorch", trigger("copy-torch-action"), 1
    yield "Close any dialog", close_dialogs, 0.5
    yield "Train at too high a rate", edit({"learning_rate": 10}), 2
    yield "Lower the rate", window.menus.undo.trigger, 1
    yield "Choose a function", lambda: store.edit({"activation": "mish"}), 1
    yield "New data", window.trainer.new_data, 2
    yield "Undo", window.menus.undo.trigger, 2
    yield "Open the settings", click("settings-button"), 1
    yield "Open Advanced", click("advanced-button"), 1
    yield "Resize the window", lambda: window.resize(1280, 640), 1
    yield "Fill the page", click("map-fill-button"), 1
    yield "Fold all away", window.page.tidy, 1
    yield "Begin a formula", click("formula-button"), 1
    yield "Type a formula", lambda: named("formula-field").insert("x + sin(a*x)^2/a"), 1
    yield "Switch theme", lambda: look().choose("dark"), 1
    yield "Present", window.presenting.action.trigger, 1
    yield "Stop presenting", window.presenting.stop, 1
    yield "Open the export preview", window.exports.export, 1
    yield "Save an SVG", lambda: export_dialog()._save(folder / "figure.svg"), 1
    yield "Save a PNG", lambda: export_dialog()._save(folder / "figure.png"), 2
    yield "Save", lambda: files.document.save(folder / "saved.actlab"), 2
    yield "Read a table", lambda: files.open_table(folder / "table.csv"), 5
    yield "Use the table", click("table-use-button"), 5
    yield "Save with the table", lambda: files.document.save(folder / "saved.actlab"), 4
    window.trainer.pause()
    yield (
        "Open that file",
        lambda: files.document.read(
            folder / "saved.actlab", lambda lab: files.document.replace(lab, files.document.origin, "open")
        ),
        4,
    )
    yield "Open Compare", lambda: window.show_page("compare"), 1
    yield "Race", click("race-button"), 8
    yield "Open Softmax", lambda: window.show_page("softmax"), 1
    yield "Open Depth", lambda: window.show_page("depth"), 8
    yield "Switch theme, all pages built", lambda: look().choose("light"), 1
    yield "Present, all pages built", window.presenting.action.trigger, 1
    yield "Stop presenting, all pages built", window.presenting.stop, 1
    yield "Return to the Workbench again", lambda: window.show_page("workbench"), 1
    yield "Choose digits", edit({"dataset": "digits", "samples": max(store.experiment.samples, 2000)}), 2
    yield "Train on digits", window.trainer.play, 2
    for key, title in PICTURE_VIEWS.items():
        yield f"Show the digits’ {title}", edit({"picture_view": key}), 1
    yield "Replace the work, with a backup", window.trainer.reset, 2
    yield "List the unsaved work", trigger("recover-action"), 1
    yield "Recover the largest", recover_largest, 4
    yield "Close the list", close_dialogs, 0.5
    yield "Open Help", lambda: window.help.open_at(manual.GLOSSARY), 1
    yield "Start a lesson", lambda: files.lessons.start(built_in_lessons()[0]), 1


def measure(rows, **options):
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "table.csv"), rows)
        window = open_window(**options)
        AutosaveCommands(window, window.files)
        gc.freeze()
        found = {
            name: longest_stall(window.store, action, seconds)
            for name, action, seconds in actions(window, Path(folder))
        }
        window.close()
        window.deleteLater()
        wait(0.2)
    return found


if __name__ == "__main__":
    cases = {"Usual": measure(300), "12 × 256": measure(300, **WIDEST), "Largest": measure(200_000, **LARGEST)}
    table(
        ["Milliseconds (processor)", *cases],
        ((name, *("{} ({})".format(*case[name]) for case in cases.values())) for name in cases["Usual"]),
    )

"""A seeded random walk over the real widgets, while training. WALK_ACTIONS and WALK_SEED set its length and course.

A long walk is cut into legs, each with a window and a seed of its own, so that a failure is quick to repeat.
"""

import inspect
import math
import os
import random
import re
from contextlib import suppress

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QTableWidget,
    QWidget,
)

from activation_lab.core.errors import InputError
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.files.sources import open_lab, switch_to
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.pages import PAGES
from activation_lab.model.settings import Choice, Switch
from activation_lab.view.documents.autosave import AutosaveCommands
from activation_lab.view.plots.plot import Plot

ACTIONS, SEED = int(os.environ.get("WALK_ACTIONS", 600)), int(os.environ.get("WALK_SEED", 0))
LEGS = max(2, math.ceil(ACTIONS / 1000))
NUMBERS = "0 -0 1 2 7 -1 0,5 1e-3 −2 1e6 -1e6 1e-300 1e308 nan inf 64 8,8 1,1,1 0.999 10 <b> 99999999999999999999"
FORMULAS = "x 0 1/x ln(x) e^e^x tan(x) floor(x) x^x sqrt(-x^2) sin(a*x)/a 1e300x sin(1/x) ((x a ln(-1-x^2) x^-a |x|"
KEYS = "Left Right Up Down Home End PageUp PageDown Space Return Escape Plus Minus F2 Delete Tab"
CELLS = [
    "a,b,c,kind\n" + "".join(f"{n},{n % 7}e90,5,{['<b>', '=1', 'é'][n % 3]}\n" for n in range(30)),
    "x\ty\n" + "".join(f"{n}.5\t{n * n}.25\n" for n in range(12)),
    "x;k\n1;a\n2;b\n3;a\n4;b\n",
    "nothing\nof use\n",
    "https://playground.tensorflow.org/#problem=regression&learningRate=3&noise_hide=true&networkShape=",
]
MATRICES = ["", "1", "0 0 0\n1 1 1", "[[1, -1], [1e6, 0]]", "0,5 2", "1 2\n3", "1e308 1e308", "one"]
SIZES = [(1280, 640), (1366, 768), (1920, 1080), (1024, 600), (700, 1000), (1, 1)]
GRID = [[n % 5, n // 5, n % 3] for n in range(30)]
TABLES = [
    {"data": GRID, "y": [[a > 1, b > 2, a == b] for a, b, _ in GRID], "task": "multi_label"},
    {"data": GRID, "y": [[a + b / 3, a * b / 7] for a, b, _ in GRID], "task": "regression"},
    {"data": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [0, 1, 1, 0]},
    {"data": [[0], [1], [2], [3]], "y": [0.5, 1.5, 0.25, 9.5]},
]
SET_UPS = [
    *({"dataset": "digits", "samples": 100, "picture_view": view} for view in SETTINGS["picture_view"].options),
    *({"dataset": name, "samples": 60} for name in ("curve", "three_blobs", "xor")),
    *({"hidden": sizes} for sizes in [(), (1,), (2, 2), (3, 3, 3), (70, 2), (2,) * 12]),
    {"activation": "leaky_relu", "learn_parameter": True},
    {"activation": "relu", "learning_rate": 10},
    {"norm": "batch", "skip": True, "gated": True, "precision": "32"},
    {"train_share": 1},
    {"dataset": "moons", "samples": 17_000},
    {"linked": (1, 1)},
    {"compare.seeds": 2, "compare.epochs": 5},
]
"""States that single clicks would take too long to come upon."""
CHOICES = {key: list(each.options) for key, each in SETTINGS.items() if isinstance(each, Choice)}
CHOICES |= {key: [False, True] for key, each in SETTINGS.items() if isinstance(each, Switch)}
CONTROLS = (QAbstractButton, QSlider, QLineEdit, QPlainTextEdit, QComboBox, QAbstractItemView, QTabBar, Plot)
NOT_A_NUMBER = re.compile(r"\bnan\b", re.IGNORECASE)
LEFT = Qt.MouseButton.LeftButton


def on_show(parent):
    """Most widgets are on hidden pages, which this never enters."""
    for each in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if each.isVisible():
            yield each
            yield from on_show(each)


def takes_the_mouse(widget):
    return isinstance(widget, CONTROLS) or inspect.isfunction(type(widget).mousePressEvent)


class Walk:
    def __init__(self, window, folder, seed):
        self.window, self.folder, self.random = window, folder, random.Random(seed)
        self.files, self.typed = window.files, {}
        (folder / "table.csv").write_text(CELLS[0], encoding="utf-8")

    def step(self):
        pick, chance = self.random.choice, self.random.random()
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if isinstance(front, QFileDialog):
            self.answer(front)
        elif isinstance(front, QMenu):
            action = pick(front.actions())
            front.close()
            action.trigger()
        elif front and (chance < 0.15 or not isinstance(front, QDialog)):
            front.close()
        elif front or chance < 0.76:
            self.use_control(front or self.window)
        elif chance < 0.84:
            self.use_menu()
        elif chance < 0.89:
            self.set_up()
        elif chance < 0.93:
            self.go_to_page()
        elif chance < 0.94:
            self.window.resize(*pick(SIZES))
        elif chance < 0.95:
            QApplication.clipboard().setText(pick(CELLS))
            self.files.paste()
        elif chance < 0.955:
            self.files.lessons.start(pick(built_in_lessons()))
        elif chance < 0.965:
            self.close_side_windows()
        else:
            self.window.trainer.play()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def set_up(self):
        pick, chance = self.random.choice, self.random.random()
        if chance < 0.15:
            changes = switch_to(open_lab(None, pick(TABLES)).data.table)
        elif chance < 0.6:
            changes = pick(SET_UPS)
        else:
            key = pick(list(CHOICES))
            changes = {key: pick(CHOICES[key])}
        with suppress(InputError):
            self.window.store.edit(changes)

    def go_to_page(self):
        place = self.random.choice([*PAGES, *NETWORK_VIEWS])
        if place in NETWORK_VIEWS:
            self.window.store.edit({"network.view": place})
        self.window.show_page(place if place in PAGES else "network")

    def close_side_windows(self):
        for widget in list(on_show(self.window)):
            if widget.isWindow():
                widget.close()

    def use_control(self, parent):
        controls = [each for each in on_show(parent) if takes_the_mouse(each) and each.isEnabled()]
        # Buttons far outnumber what can be dragged.
        weights = [1 if isinstance(each, CONTROLS[:-1]) else 4 for each in controls]
        self.use(self.random.choices(controls, weights)[0])

    def use(self, widget):
        pick, chance = self.random.choice, self.random.random()
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        if isinstance(widget, QAbstractButton):
            QTest.mouseClick(widget, LEFT, pos=QPoint(7, widget.height() // 2))
        elif isinstance(widget, QComboBox):
            widget.setCurrentIndex(self.random.randrange(max(widget.count(), 1)))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            self.typed[widget] = pick(["", *(FORMULAS if widget.objectName() == "formula-field" else NUMBERS).split()])
            widget.insert(self.typed[widget])
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif isinstance(widget, QPlainTextEdit) and not widget.isReadOnly():
            widget.setPlainText(pick(MATRICES))
        elif chance < 0.3:
            QTest.keyClick(widget, getattr(Qt.Key, f"Key_{pick(KEYS.split())}"))
        elif chance < 0.35:
            QTest.mouseDClick(target, LEFT, pos=self.spot(target))
            QTest.mouseRelease(target, LEFT, pos=self.spot(target))
        elif chance < 0.42:
            QTest.mouseMove(target, self.spot(target))
        elif chance < 0.52:
            at, turn = QPointF(self.spot(target)), QPoint(0, pick([-12_000, -120, 120, 12_000]))
            idle = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
            QApplication.sendEvent(target, QWheelEvent(at, target.mapToGlobal(at), QPoint(), turn, *idle, False))
        else:
            start = self.spot(target)
            end = pick(
                [start, self.spot(target), self.spot(target), self.spot(target) * 3 - target.rect().bottomRight()]
            )
            QTest.mousePress(target, LEFT, pos=start)
            QTest.mouseMove(target, end)
            QTest.mouseRelease(target, LEFT, pos=end)

    def spot(self, widget):
        return QPoint(self.random.randint(1, max(widget.width(), 1)), self.random.randint(1, max(widget.height(), 1)))

    def use_menu(self):
        menus = self.window.menus
        action = self.random.choice([*self.window.menu_bar.actions(), *[menus.undo, menus.redo] * 2])
        while menu := action.menu():
            menu.aboutToShow.emit()
            action = self.random.choice(menu.actions())
        if action is not menus.quit:
            action.trigger()

    def answer(self, dialog):
        saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
        known = sorted([*self.folder.glob("*.actlab"), self.folder / "table.csv"])
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        name = self.folder / f"saved{self.random.randrange(4)}" if saving else self.random.choice(known)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(name))
        dialog.accept()

    def words_on_screen(self):
        for widget in on_show(self.window):
            # Some fields keep whatever was typed, for the user to correct.
            if isinstance(widget, QLabel | QLineEdit) and widget.text() != self.typed.get(widget):
                # A refusal quotes what was typed, and a handout's heading has the name that was typed.
                yield widget.text().replace("'nan'", "").replace("“nan”", "").removesuffix(" · nan")
            elif isinstance(widget, Plot):
                for mark in widget.marks:
                    yield from (
                        getattr(each, "text", getattr(each, "name", "")) for each in getattr(mark, "entries", [mark])
                    )
            elif isinstance(widget, QTableWidget):
                yield from (item.text() for item in widget.findItems("*", Qt.MatchFlag.MatchWildcard) if item)


@pytest.mark.parametrize("seed", range(SEED, SEED + LEGS))
def test_no_exception_warning_or_nan(qtbot, window, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    AutosaveCommands(window, window.files)
    walk = Walk(window, tmp_path, seed)
    window.trainer.play()
    with qtbot.captureExceptions() as raised:
        for number in range(ACTIONS // LEGS):
            walk.step()
            if raised:
                raise AssertionError(f"action {number}") from raised[0][1]
            assert [text for text in walk.words_on_screen() if NOT_A_NUMBER.search(text)] == [], number
    for dialog in window.findChildren(QDialog):
        dialog.reject()
    QApplication.clipboard().clear()

"""A seeded random walk over the real widgets, while training. WALK_ACTIONS and WALK_SEED set its length and course."""

import os
import random
import re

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
    QSlider,
    QTabBar,
    QTableWidget,
    QWidget,
)

from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.view.documents.autosave import AutosaveCommands
from activation_lab.view.documents.commands import FileCommands
from activation_lab.view.plots.plot import Plot

ACTIONS, SEED = int(os.environ.get("WALK_ACTIONS", 600)), int(os.environ.get("WALK_SEED", 0))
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
NOT_A_NUMBER = re.compile(r"\bnan\b", re.IGNORECASE)
LEFT = Qt.MouseButton.LeftButton


class Walk:
    def __init__(self, window, folder, seed):
        self.window, self.folder, self.random = window, folder, random.Random(seed)
        self.files = window.findChild(FileCommands)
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
        elif front or chance < 0.86:
            self.use(pick(self.controls(front or self.window)))
        elif chance < 0.96:
            self.use_menu()
        elif chance < 0.97:
            QApplication.clipboard().setText(pick(CELLS))
            self.files.paste()
        elif chance < 0.975:
            self.files.lessons.start(pick(built_in_lessons()))
        else:
            self.window.trainer.play()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def controls(self, parent):
        kinds = (QAbstractButton, QSlider, QLineEdit, QComboBox, QAbstractItemView, QTabBar, Plot)
        return [
            each
            for each in parent.findChildren(QWidget)
            if (isinstance(each, kinds) or each.objectName() in ("network-diagram", "paint-pad"))
            and each.isVisible()
            and each.isEnabled()
        ]

    def use(self, widget):
        pick, chance = self.random.choice, self.random.random()
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        if isinstance(widget, QAbstractButton):
            QTest.mouseClick(widget, LEFT, pos=QPoint(7, widget.height() // 2))
        elif isinstance(widget, QComboBox):
            widget.setCurrentIndex(self.random.randrange(max(widget.count(), 1)))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            widget.insert(pick(["", *(FORMULAS if widget.objectName() == "formula-field" else NUMBERS).split()]))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif chance < 0.35:
            QTest.keyClick(widget, getattr(Qt.Key, f"Key_{pick(KEYS.split())}"))
        elif chance < 0.5:
            at, turn = QPointF(self.spot(target)), QPoint(0, pick([-12_000, -120, 120, 12_000]))
            idle = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
            QApplication.sendEvent(target, QWheelEvent(at, target.mapToGlobal(at), QPoint(), turn, *idle, False))
        else:
            start, end = self.spot(target), self.spot(target)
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
        for widget in self.window.findChildren(QWidget):
            # The link's field keeps whatever was typed, for the user to correct.
            if not widget.isVisible() or widget.objectName() == "link-field":
                continue
            if isinstance(widget, QLabel | QLineEdit):
                # A refusal quotes what was typed.
                yield widget.text().replace("'nan'", "")
            elif isinstance(widget, Plot):
                for mark in widget.marks:
                    yield from (
                        getattr(each, "text", getattr(each, "name", "")) for each in getattr(mark, "entries", [mark])
                    )
            elif isinstance(widget, QTableWidget):
                yield from (item.text() for item in widget.findItems("*", Qt.MatchFlag.MatchWildcard) if item)


@pytest.mark.parametrize("seed", [SEED, SEED + 1])
def test_no_exception_warning_or_nan(qtbot, window, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    AutosaveCommands(window, window.findChild(FileCommands))
    walk = Walk(window, tmp_path, seed)
    window.trainer.play()
    with qtbot.captureExceptions() as raised:
        for number in range(ACTIONS // 2):
            walk.step()
            if raised:
                raise AssertionError(f"action {number}") from raised[0][1]
            assert [text for text in walk.words_on_screen() if NOT_A_NUMBER.search(text)] == [], number
    for dialog in window.findChildren(QDialog):
        dialog.reject()
    QApplication.clipboard().clear()

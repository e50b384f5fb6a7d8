"""Opening a handout for a student, and the Assignments menu for a teacher."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QFileDialog

from activation_lab.assets import resource
from activation_lab.controller.assignments.sitting import Sitting
from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.errors import InputError
from activation_lab.files.assignments.hand_in import HandIn
from activation_lab.files.assignments.handout import EXAMPLE, handout_of, read_key, write_example, write_handout
from activation_lab.files.assignments.step_text import step_text
from activation_lab.model.lessons.lesson import Lesson
from activation_lab.view.documents.questions import file_to_open, file_to_save
from activation_lab.view.lessons.stage import WindowStage
from activation_lab.view.widgets.basics import Button
from activation_lab.view.widgets.messages import Banner
from activation_lab.view.window import MainWindow

from .handout_panel import HandoutPanel
from .marks_dialog import CheckDialog, MarksDialog
from .student_dialogs import HandInDialog, NameDialog

_LESSONS = "Lessons (*.toml)"


class Assignments(QObject):
    def __init__(self, window: MainWindow, problem: Banner, leave_lesson: Callable[[], object]) -> None:
        super().__init__(window)
        self.sitting: Sitting | None = None
        self.panel: HandoutPanel | None = None
        self._window, self._problem, self._leave_lesson = window, problem, leave_lesson
        self._stage, self._folder = WindowStage(window), usual_folder()
        self.news = Banner("good", Button("Dismiss", "Hide this message.", lambda: self.news.hide(), "icon", "close"))
        window.notices.addWidget(self.news)
        window.closing.connect(self._keep)
        window.store.about_to_change.connect(self.news.hide)

    def open_handout(self, handout: Lesson) -> None:
        self._keep()
        NameDialog(self._window, handout, partial(self._begin, handout)).open()

    def try_example(self) -> None:
        self.open_handout(handout_of(read_key(resource(*EXAMPLE))))

    def leave(self) -> None:
        if self.sitting and self.panel:
            sitting, panel, self.sitting, self.panel = self.sitting, self.panel, None, None
            sitting.close()
            self._problem.say(sitting.trouble)
            panel.hide()
            panel.deleteLater()
            self._window.store.switch_to(self._window.store.own)
            self._stage.end_lesson()

    def save_example(self) -> None:
        def save(path: Path) -> None:
            self._attempt(lambda: write_example(path), f"Saved {path.name}. Edit it, and then make its handout.")
            self._folder = path.parent

        file_to_save(self._window, "Save the example", self._folder / "example-key.toml", _LESSONS, save)

    def copy_step(self) -> None:
        window = self._window

        def copy() -> None:
            choice = window.page.choice
            panels = tuple(name for name in choice.on_offer if name in choice.shown)
            text = step_text(window.store.lab, window.page_key, panels, window.page.readings().get("probe_x"))
            QGuiApplication.clipboard().setText(text)

        self._attempt(copy, "Copied. Paste it at the end of a lesson file, and give it a title and a text.")

    def check(self) -> None:
        self._ask_for_key(lambda key: CheckDialog(self._window, key).open())

    def make_handout(self) -> None:
        def save(key: Path, path: Path) -> None:
            self._attempt(lambda: write_handout(key, path), f"Saved {path.name}. It holds no answers.")

        def ask_where(key: Path) -> None:
            suggestion = key.with_name(f"{key.stem.removesuffix('-key')}-handout.toml")
            file_to_save(self._window, "Save the handout", suggestion, _LESSONS, partial(save, key))

        self._ask_for_key(ask_where)

    def mark(self) -> None:
        def ask_for_folder(key: Path) -> None:
            dialog = QFileDialog(self._window, "Choose the folder of hand-ins", str(key.parent))
            dialog.setObjectName("folder-dialog")
            dialog.setFileMode(QFileDialog.FileMode.Directory)
            dialog.accepted.connect(lambda: MarksDialog(self._window, key, Path(dialog.selectedFiles()[0])).open())
            dialog.finished.connect(dialog.deleteLater)
            dialog.open()

        self._ask_for_key(ask_for_folder)

    def _ask_for_key(self, then: Callable[[Path], object]) -> None:
        def chosen(path: Path) -> None:
            self._folder = path.parent
            if self._attempt(lambda: read_key(path)):
                then(path)

        file_to_open(self._window, "Choose the teacher’s file", self._folder, _LESSONS, chosen)

    def _attempt(self, action: Callable[[], object], news: str = "") -> bool:
        try:
            action()
        except InputError as error:
            self.news.say("")
            self._problem.say(str(error))
            return False
        self._problem.say("")
        self.news.say(news)
        return True

    def _begin(self, handout: Lesson, work: HandIn, remark: str) -> None:
        window = self._window
        self._leave_lesson()
        self._problem.say(remark)
        window.trainer.pause()
        self.sitting = Sitting(handout, work, window.store, window.trainer, self._stage)
        self.panel = HandoutPanel(self.sitting, self._hand_in, self.leave)
        window.body.setDirection(QBoxLayout.Direction.LeftToRight)
        window.body.addWidget(self.panel)
        self.panel.show()
        window.readings_changed.connect(self.sitting.follow)
        self.sitting.begin()
        self.panel.next.setFocus()

    def _hand_in(self) -> None:
        if self.sitting and (panel := self.panel):
            self.sitting.pause()
            words = "Saved {}. If you change anything, hand in again."
            HandInDialog(self._window, self.sitting, lambda path: panel.saved.say(words.format(path.name))).open()

    def _keep(self) -> None:
        if self.sitting:
            self.sitting.keep()

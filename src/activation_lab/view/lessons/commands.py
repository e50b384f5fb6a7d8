"""The Lessons menu, and the offer of the first lesson. Lessons are read, and their panel built, on first use."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QMenu

from activation_lab.controller.documents.document import usual_folder
from activation_lab.controller.lesson_player import LessonPlayer
from activation_lab.controller.lesson_records import last_opened, record_of
from activation_lab.controller.paths import preferences
from activation_lab.core.errors import InputError
from activation_lab.files.lesson_file import built_in_lessons, read_lesson
from activation_lab.model.lessons.course import up_next
from activation_lab.model.lessons.lesson import Lesson
from activation_lab.view.documents.questions import file_to_open
from activation_lab.view.look import look
from activation_lab.view.menus import add_action
from activation_lab.view.widgets.basics import Button, boxed, row
from activation_lab.view.widgets.messages import Banner
from activation_lab.view.window import MainWindow

from .stage import WindowStage

if TYPE_CHECKING:
    from .panel import LessonPanel

_OFFER_SEEN = "lessons/offered"
_WIDTH_FOR_A_SIDE_PANEL, _HEIGHT_FOR_A_TOP_PANEL = 1120, 680


class Lessons(QObject):
    handout_opened = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._stage = WindowStage(window)
        self.player = LessonPlayer(window.store, window.trainer, self._stage, self)
        self.player.step_changed.connect(self._follow_step)
        self.panel: LessonPanel | None = None
        self.menu = QMenu("&Lessons", window.menu_bar, toolTipsVisible=True)
        window.menu_bar.insertMenu(window.menus.help.menuAction(), self.menu)
        self.menu.aboutToShow.connect(self._fill_menu)
        self._suggested = add_action(self.menu, "&Start the course", self._carry_on)
        add_action(self.menu, "Course &map…", self.show_map)
        self.menu.addSeparator()
        add_action(self.menu, "&Open a lesson file…", self._ask_for_file)
        self._leave = add_action(self.menu, "&Leave the lesson", self.player.leave)
        self.problem = Banner(
            "warning", Button("Dismiss", "Hide this message.", lambda: self.problem.hide(), "icon", "close")
        )
        window.notices.addWidget(self.problem)
        window.readings_changed.connect(self.player.check)

        take = Button(
            "New here? Take the first lesson",
            "Five minutes on how bias and weight shift the sigmoid.",
            self._start_first,
            "link",
        )
        dismiss = Button(
            "Dismiss", "Hide this offer. The lessons stay in the Lessons menu.", self._withdraw_offer, "icon", "close"
        )
        take.setObjectName("first-lesson-button")
        dismiss.setObjectName("dismiss-offer-button")
        self.offer = boxed(row(take, dismiss, spacing=0, margins=(8, 0)))
        window.header_middle.addWidget(self.offer)
        look().changed.connect(self._show_offer)
        self._show_offer()

    def _follow_step(self) -> None:
        if self.player.lesson is None:
            self._stage.end_lesson()

    def _show_offer(self) -> None:
        presenting = look().scale != 1
        self.offer.setVisible(not (presenting or preferences().contains(_OFFER_SEEN)))

    def start(self, lesson: Lesson) -> None:
        self._withdraw_offer()
        if lesson.handout:
            self.handout_opened.emit(lesson)
            return
        if self.panel is None:
            from .panel import LessonPanel

            self.panel = LessonPanel(self.player, self.start, self.show_map)
            self._window.body.addWidget(self.panel)
            self._window.installEventFilter(self)
            look().changed.connect(self._place_panel)
            self._place_panel()
        self.problem.say("")
        self.player.open(lesson)
        self._place_panel()

    def _place_panel(self) -> None:
        """Across the top of a screen that is narrow for its height, such as a 4:3 projector's."""
        if self.player.lesson is None and self._window.store.in_lesson:
            return  # A handout is open, and its panel stays at the side.
        size = self._window.size() / look().scale
        across = size.width() < _WIDTH_FOR_A_SIDE_PANEL and size.height() >= _HEIGHT_FOR_A_TOP_PANEL
        ways = QBoxLayout.Direction
        self._window.body.setDirection(ways.BottomToTop if across else ways.LeftToRight)
        if self.panel:
            self.panel.lay_out(across)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place_panel()
        return False

    def open_file(self, path: str | Path) -> None:
        try:
            self.start(read_lesson(path))
        except InputError as error:
            self.problem.say(str(error))

    def _start_first(self) -> None:
        self.start(built_in_lessons()[0])

    def _up_next(self) -> Lesson | None:
        course = built_in_lessons()
        return up_next(course, {lesson.title: record_of(lesson) for lesson in course}, last_opened())

    def _carry_on(self) -> None:
        self.start(self._up_next() or built_in_lessons()[0])

    def show_map(self) -> None:
        from .course_map import CourseMap

        CourseMap(self._window, self.start).open()

    def _withdraw_offer(self) -> None:
        preferences().setValue(_OFFER_SEEN, True)
        self._show_offer()

    def _fill_menu(self) -> None:
        lesson = self._up_next()
        self._suggested.setVisible(lesson is not None)
        if lesson:
            progress, number = record_of(lesson).describe(lesson), built_in_lessons().index(lesson) + 1
            self._suggested.setText(f"{'&Continue' if progress else '&Start'} {number}. {lesson.title}\t{progress}")
            self._suggested.setToolTip(lesson.summary)
        self._leave.setEnabled(self.player.lesson is not None)

    def _ask_for_file(self) -> None:
        file_to_open(self._window, "Open a lesson", usual_folder(), "Lessons (*.toml)", self.open_file)

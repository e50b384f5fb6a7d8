"""The Assignments menu. The code behind it is loaded on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from activation_lab.view.lessons.commands import Lessons
from activation_lab.view.menus import add_action
from activation_lab.view.window import MainWindow

if TYPE_CHECKING:
    from .commands import Assignments


class AssignmentMenu(QObject):
    def __init__(self, window: MainWindow, lessons: Lessons) -> None:
        super().__init__(window)
        self._window, self._lessons = window, lessons
        lessons.menu.addSeparator()
        menu = lessons.menu.addMenu("&Assignments")
        add_action(menu, "&Try the example as a student…", lambda: self.commands.try_example())
        add_action(menu, "Save the &example’s teacher’s file…", lambda: self.commands.save_example())
        menu.addSeparator()
        add_action(menu, "Copy as a lesson &step", lambda: self.commands.copy_step())
        add_action(menu, "&Check a lesson file…", lambda: self.commands.check())
        add_action(menu, "Make a &handout…", lambda: self.commands.make_handout())
        add_action(menu, "&Mark hand-ins…", lambda: self.commands.mark())
        lessons.handout_opened.connect(lambda handout: self.commands.open_handout(handout))

    @cached_property
    def commands(self) -> "Assignments":
        from .commands import Assignments

        commands = Assignments(self._window, self._lessons.problem, self._lessons.player.leave)
        self._lessons.player.leaving.connect(commands.leave)
        return commands

"""Builds the application and wires its parts together."""

import gc
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from activation_lab.controller.documents.document import remember
from activation_lab.controller.documents.kept_work import last_session, restore
from activation_lab.controller.work import Origin, stamp_of
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.errors import InputError
from activation_lab.core.text.preparation import restart_note
from activation_lab.core.text.table import table_report
from activation_lab.files import playground
from activation_lab.files.disk import as_path
from activation_lab.files.sources import kind_of
from activation_lab.model.lab import Lab
from activation_lab.model.lessons.lesson import Lesson
from activation_lab.view.accessibility.interfaces import interface_for
from activation_lab.view.application import Application
from activation_lab.view.crashes import report_unexpected_errors
from activation_lab.view.documents.autosave import AutosaveCommands
from activation_lab.view.documents.commands import FileCommands
from activation_lab.view.export.commands import ExportCommands
from activation_lab.view.export.scripts import ScriptCommands
from activation_lab.view.help.commands import Help
from activation_lab.view.icons import app_icon
from activation_lab.view.lessons.assignment.menu import AssignmentMenu
from activation_lab.view.lessons.commands import Lessons
from activation_lab.view.look import look
from activation_lab.view.pages.workbench.commands import WorkbenchCommands
from activation_lab.view.presenting import Presenting
from activation_lab.view.training.commands import TrainingCommands
from activation_lab.view.window import MainWindow

from . import __version__

_SIGNAL_CHECK_MS = 500


def application() -> QApplication:
    """The one QApplication, named and themed."""
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else Application(["activation-lab"])
    app.setOrganizationName("activation-lab")
    app.setApplicationName("activation-lab")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("activation-lab")
    app.setWindowIcon(app_icon())
    QAccessible.installFactory(interface_for)
    look().apply()
    return app


class AppWindow(MainWindow):
    """The main window with every feature. Each adds its own menu items, in this order."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.lessons = Lessons(self)
        self.assignments = AssignmentMenu(self, self.lessons)
        self.files = FileCommands(self, self.lessons)
        self.workbench_commands = WorkbenchCommands(self, self.files)
        self.training_commands = TrainingCommands(self, self.files.notice)
        self.exports = ExportCommands(self, self.files.notice)
        self.scripts = ScriptCommands(self, self.files.notice)
        self.presenting = Presenting(self)
        self.help = Help(self)
        self.recovery: AutosaveCommands | None = None
        """Only in a window that keeps its work: a self-test's must not."""


def build_window(lab: Lab) -> AppWindow:
    application()
    return AppWindow(lab)


def open_window(
    lab: Lab,
    source: str | None = None,
    adjusted: bool = False,
    resume: bool = False,
    table_to_preview: tuple[Path, dict[str, Any]] | None = None,
    warning: str = "",
) -> AppWindow:
    """A window that keeps its work for next time.

    `lab` came from `source`, with settings on top if `adjusted`. With `resume`, the last session comes first.
    `table_to_preview` is a table to ask about, with the choices that its preview starts from.
    `warning` says why something that was asked for did not open.
    """
    restored, trouble = None, ""
    try:
        last = last_session()
        restored = restore(last) if resume and last else None
    except InputError as error:
        trouble = str(error)
    window = build_window(restored.lab if restored else lab)
    commands = window.files
    window.recovery = AutosaveCommands(window, commands)
    kind = None if source is None else kind_of(source)
    if resume and not trouble:
        window.recovery.resume(restored)
    elif kind == "experiment":
        path = as_path(source).absolute()
        window.store.set_origin(Origin(path, stamp_of(path)) if adjusted else Origin.of(lab, path))
        remember(path)
        if lab.restart:
            # Save must not put the restarted network in place of the trained one.
            window.store.set_origin(Origin())
            commands.notice.warn(restart_note(path.name, lab.restart.epochs_lost))
    elif trouble:
        commands.notice.warn(trouble)
    else:
        table = lab.data.table
        about_table = table_report(table) if table.reach is None else ""
        commands.notice.tell(about_table or (playground.NOTE if kind == "link" else ""))
    if warning:
        commands.notice.warn(warning)
    if table_to_preview:
        # The dialog waits for the window, so that it opens over it.
        QTimer.singleShot(0, window, lambda: commands.open_table(*table_to_preview))
    return window


def run_window(
    lab: Lab,
    source: str | None = None,
    adjusted: bool = False,
    resume: bool = False,
    lesson: Lesson | None = None,
    table_to_preview: tuple[Path, dict[str, Any]] | None = None,
    warning: str = "",
    opened: Callable[[AppWindow], None] = do_nothing,
) -> int:
    app = application()
    report_unexpected_errors()
    window = open_window(lab, source, adjusted, resume, table_to_preview, warning)
    if isinstance(app, Application):
        app.file_requested.connect(window.files.open)
    window.show()
    if lesson:
        window.lessons.start(lesson)
    opened(window)
    for number in (signal.SIGINT, signal.SIGTERM):
        # A handler may run in the middle of painting or of an edit, so closing waits its turn.
        signal.signal(number, lambda *_: QTimer.singleShot(0, window, window.close))
    # Python handles a signal only when it next runs, which an idle Qt loop never lets it do.
    wake = QTimer(window, interval=_SIGNAL_CHECK_MS)
    wake.timeout.connect(do_nothing)
    wake.start()
    # What exists by now lives as long as the app; not scanning it again keeps collections under a frame.
    gc.freeze()
    return app.exec()

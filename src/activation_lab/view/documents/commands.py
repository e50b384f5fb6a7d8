"""New, Open, Save and their kin, and whatever is dropped on the window or pasted into it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from activation_lab.controller.documents.document import Document, recent_files, remember, unused_table, usual_folder
from activation_lab.controller.documents.file_jobs import Pasted
from activation_lab.controller.work import Origin
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.errors import InputError
from activation_lab.files import playground
from activation_lab.files.experiment_file import SUFFIX
from activation_lab.files.sources import TABLE_SUFFIXES, kind_of
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab
from activation_lab.view.lessons.commands import Lessons
from activation_lab.view.menus import Keys, add_action
from activation_lab.view.widgets.menu_text import as_menu_text
from activation_lab.view.window import MainWindow

from . import questions
from .notice import Notice

if TYPE_CHECKING:
    from .table_dialog import TableDialog

_TABLES = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES)
_EXPERIMENTS = f"Experiments (*{SUFFIX})"


class FileCommands(QObject):
    def __init__(self, window: MainWindow, lessons: Lessons) -> None:
        super().__init__(window)
        self._window, self.lessons = window, lessons
        self.document = Document(window.store, window.trainer, self)
        self.notice = Notice(window)
        self._table_dialog: TableDialog | None = None
        self._fill_menus()
        self.document.failed.connect(self.notice.warn)
        self.document.saved_rewound.connect(self._say_rewound)
        self.document.table_left_out.connect(self._say_left_out)
        window.store.own_shown.connect(self._tidy)
        for signal in (window.store.changed, window.store.progressed, window.store.origin_changed):
            signal.connect(self._show_title)
        window.closing.connect(self._close)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self._show_title()

    def _fill_menus(self) -> None:
        menus = self._window.menus
        file, below = menus.file, menus.file.actions()[0]
        add = partial(add_action, file, before=below)
        add("&New", self.new, Keys.New)
        add("&Open…", self.choose_file, Keys.Open)
        self.recent = QMenu("Open &recent", file)
        self.recent.aboutToShow.connect(self._list_recent)
        file.insertMenu(below, self.recent)
        self.after_recent = add("Open &table…", self.choose_table, "Ctrl+Shift+O")
        link = add("Open Playground &link…", self.ask_for_link)
        file.insertSeparator(below)
        add("&Save", self.save, Keys.Save)
        add("Save &as…", self.save_as, Keys.SaveAs, "Ctrl+Shift+S")
        file.insertSeparator(below)
        menus.edit.addSeparator()
        paste = add_action(menus.edit, "&Paste cells or link", self.paste, Keys.Paste)
        self._columns = add_action(menus.edit, "Choose &columns again…", self._choose_columns)
        self._columns.setEnabled(False)
        for name, action in {"open-table": self.after_recent, "open-link": link, "paste": paste}.items():
            action.setObjectName(f"{name}-action")

    def new(self) -> None:
        self._replace(Lab.start(Experiment()), None, "new experiment")

    def choose_file(self) -> None:
        kinds = f"Experiments, tables and lessons (*{SUFFIX} {_TABLES} *.toml);;{_EXPERIMENTS};;All files (*)"
        questions.file_to_open(self._window, "Open", usual_folder(), kinds, self.open)

    def choose_table(self) -> None:
        self._tables().warm_up()
        kinds = f"Tables ({_TABLES});;All files (*)"
        dialog = questions.file_to_open(self._window, "Open table", usual_folder(), kinds, self.open_table)
        dialog.rejected.connect(self._tables().reject)

    def ask_for_link(self) -> None:
        questions.link(self._window, self.open_link)

    def open(self, path: Path) -> None:
        """Any file, by its suffix."""
        kind = kind_of(path)
        if kind == "table":
            self.open_table(path)
        elif kind == "lesson":
            self.lessons.open_file(path)
        else:
            self.document.read(path, lambda lab: self._replace(lab, path.absolute(), f"open {path.name}"))

    def open_table(self, origin: Path | Pasted, choices: dict[str, Any] | None = None) -> None:
        self.notice.clear()
        # A table brought into a lesson would be thrown away with it.
        self.lessons.player.leave()
        self._tables().read(origin, choices)

    def open_link(self, link: str) -> None:
        try:
            lab = Lab.start(playground.read_link(link))
        except InputError as error:
            self.notice.warn(str(error))
            return
        self._replace(lab, None, "open link", playground.NOTE)

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, content: QMimeData | None) -> None:
        """Whatever was dropped or pasted."""
        files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        text = content.text() if content else ""
        if len(files) > 1:
            self.notice.warn(f"That is {len(files)} files. Bring one at a time.")
        elif files:
            self.open(Path(files[0]))
        elif playground.is_link(text) and "\t" not in text and len(text) < 10_000:
            self.open_link(text)
        elif "\n" in text.strip():
            self.open_table(Pasted(text))
        else:
            self.notice.warn("That is not a table or a Playground link. Copy some rows of cells, then paste.")

    def save(self, then: Callable[[], object] = do_nothing) -> None:
        path = self.document.origin.path
        if path is None or self._window.store.in_lesson:
            self.save_as(then)
        elif self.document.changed_on_disk and not self.document.work.busy:
            self.notice.warn(f"Something else has changed {path.name} since. Choose another name, or replace it.")
            self.save_as(then)
        else:
            self._save_to(then, path)

    def save_as(self, then: Callable[[], object] = do_nothing) -> None:
        path = None if self._window.store.in_lesson else self.document.origin.path
        suggestion = path or usual_folder() / f"experiment{SUFFIX}"
        questions.file_to_save(self._window, "Save experiment", suggestion, _EXPERIMENTS, partial(self._save_to, then))

    def _save_to(self, then: Callable[[], object], path: Path) -> None:
        self.notice.clear()
        self.document.save(path.absolute(), then)

    def _replace(self, lab: Lab, path: Path | None, text: str, remark: str = "") -> None:
        def go_ahead() -> None:
            self.lessons.player.leave()
            self.notice.tell(f"{remark} {self.unused_table_note()}".strip())
            self.document.replace(lab, Origin.of(lab, path), as_menu_text(text))
            if path:
                remember(path)
            else:
                self._window.show_page("workbench")

        def save_first() -> None:
            # Saving over the very file that was read would leave the window with what is no longer in it.
            self.save(lambda: self.open(path) if path and path == self.document.origin.path else go_ahead())

        self.lessons.player.leave()
        if self.document.worth_saving:
            questions.save_or_discard(self._window, self.document, save_first, go_ahead)
        else:
            go_ahead()

    def _tables(self) -> "TableDialog":
        if self._table_dialog is None:
            from .table_dialog import TableDialog

            self._table_dialog = TableDialog(self._window, self.document)
            self._table_dialog.accepted.connect(self._show_table)
        return self._table_dialog

    def _choose_columns(self) -> None:
        self.lessons.player.leave()
        self._tables().reopen()

    def _show_table(self) -> None:
        self._columns.setEnabled(True)
        self._window.show_page("workbench")
        self._tidy()

    def _tidy(self) -> None:
        for page in self._window.pages.values():
            page.tidy()

    def _say_rewound(self, epoch: int, end: int) -> None:
        self.notice.tell(f"Saved at epoch {epoch:,}. To save epoch {end:,}, drag the loss to its end and save again.")

    def _say_left_out(self, name: str) -> None:
        self.notice.tell(f"Saved without the data “{name}”, which is not in use. To save it, choose it and save again.")

    def unused_table_note(self) -> str:
        """For when a table that is not in use, and that no file holds, is about to be replaced."""
        table = unused_table(self._window.store.lab)
        if table and "table" in self.document.unsaved:
            return f"The data “{table.name}” goes to File, Recover unsaved work."
        return ""

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            add_action(self.recent, as_menu_text(f"{path.name} in {path.parent}"), partial(self.open, path))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _show_title(self) -> None:
        modified, name = self.document.modified, self.document.name.replace("[*]", "[*][*]")
        title = f"{name}[*] – Activation Lab" if modified or self.document.origin.path else "Activation Lab"
        # This runs on every frame, and Qt would tell the window manager each time.
        if (title, modified) != (self._window.windowTitle(), self._window.isWindowModified()):
            self._window.setWindowTitle(title)
            self._window.setWindowModified(modified)

    def _close(self) -> None:
        self.document.work.finish()
        if self._table_dialog:
            self._table_dialog.reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (event.mimeData().hasUrls() or event.mimeData().hasText()):
            return False
        # Always a copy: told of a move, the sender would delete its file or its cells.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.take(event.mimeData())
        return True

"""Copy as PyTorch and Copy as NumPy. The code that writes scripts is loaded on first use."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.errors import InputError
from activation_lab.model.lab import Lab
from activation_lab.view.documents.notice import Notice
from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.menus import add_action
from activation_lab.view.window import MainWindow


class ScriptCommands(QObject):
    def __init__(self, window: MainWindow, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._notice = window, notice
        file, below = window.menus.file, window.menus.quit
        for library, text in (("torch", "Copy as P&yTorch"), ("numpy", "Copy as Nu&mPy")):
            add_action(file, text, partial(self._copy, library), before=below).setObjectName(f"copy-{library}-action")
        file.insertSeparator(below)

    def _copy(self, library: str) -> None:
        from activation_lab.files.scripts.script import LIBRARY, fits_in_one_file, make_script

        lab = self._window.store.lab
        save = partial(self._ask_where, lab, library)
        if not fits_in_one_file(lab):
            save("Too many weights to copy: save the script, with them beside it")
            return
        QGuiApplication.clipboard().setText(make_script(lab, library).text)
        offer = ("Save it…", "Save the script as a file.", partial(save, "Save script"))
        self._notice.tell(f"The network is on the clipboard as a {LIBRARY.options[library]} script.", offer)

    def _ask_where(self, lab: Lab, library: str, title: str) -> None:
        save = partial(self._save, lab, library)
        file_to_save(self._window, title, usual_folder() / "model.py", "Python script (*.py)", save)

    def _save(self, lab: Lab, library: str, path: Path) -> None:
        from activation_lab.files.scripts.script import fits_in_one_file, write_script

        try:
            write_script(path, lab, library)
        except InputError as error:
            self._notice.warn(str(error))
        else:
            beside = "" if fits_in_one_file(lab) else f" Keep {path.with_suffix('.npz').name} beside it."
            self._notice.tell(f"Saved {path}.{beside}")

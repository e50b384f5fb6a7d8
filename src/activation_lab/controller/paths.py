"""Where the app keeps what it remembers. ACTIVATION_LAB_HOME moves all of it into one folder."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def _folder(usual: QStandardPaths.StandardLocation) -> Path:
    home = os.environ.get("ACTIVATION_LAB_HOME")
    return Path(home) if home else Path(QStandardPaths.writableLocation(usual)) / "activation-lab"


def state_folder() -> Path:
    """For the restored session and the log. It may not exist yet."""
    return _folder(QStandardPaths.StandardLocation.GenericStateLocation)


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def preferences() -> QSettings:
    path = _folder(QStandardPaths.StandardLocation.GenericConfigLocation) / "preferences.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)

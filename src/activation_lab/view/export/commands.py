"""The menu items that export and present."""

from ..window import MainWindow


def add_export_commands(window: MainWindow) -> None:
    """Attach them to the window's menus."""

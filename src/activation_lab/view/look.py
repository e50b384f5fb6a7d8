"""The theme in force: the user's choice, the system's preference, and applying them to the application."""

from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from activation_lab.assets import resource
from activation_lab.controller.paths import preferences

from .theme import BASE_FONT_PIXELS, DARK, LIGHT, Theme

THEME_CHOICES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
_ROLE = QPalette.ColorRole
_PALETTE = {
    "window": (_ROLE.Window,),
    "card": (_ROLE.Base, _ROLE.Button, _ROLE.ToolTipBase),
    "band": (_ROLE.AlternateBase,),
    "text": (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText, _ROLE.ToolTipText),
    "muted": (_ROLE.PlaceholderText,),
    "border": (_ROLE.Mid, _ROLE.Dark, _ROLE.Light, _ROLE.Midlight),
    "accent": (_ROLE.Highlight, _ROLE.Link, _ROLE.LinkVisited, _ROLE.Accent),
    "on_accent": (_ROLE.HighlightedText,),
}


class Look(QObject):
    sheet_changed = Signal()
    changed = Signal()
    """By now, all that is on show has the new style sheet."""
    control_added = Signal()
    """Pages and panels are built on first use, and their controls may be due to be hidden or locked."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        stored = str(preferences().value("theme", "system"))
        self.choice = stored if stored in THEME_CHOICES else "system"
        self.scale = 1.0
        self.theme: Theme = LIGHT
        self.sheet = ""
        app.setStyle("Fusion")
        # Off screen, Qt asks for "Sans Serif". Windows has none, and would give the first font in the alphabet.
        QFont.insertSubstitution("Sans Serif", "Segoe UI")
        _ensure_a_font(app)
        app.styleHints().colorSchemeChanged.connect(self.apply)

    def choose(self, choice: str) -> None:
        self.choice = choice
        preferences().setValue("theme", choice)
        self.apply()

    def set_scale(self, scale: float) -> None:
        self.scale = scale
        self.apply()

    def apply(self) -> None:
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.choice == "dark" or (self.choice == "system" and system_is_dark)
        theme = replace(DARK if dark else LIGHT, scale=self.scale)
        if self.sheet and (theme.name, theme.scale) == (self.theme.name, self.theme.scale):
            return
        self.theme = theme
        palette = QPalette()
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, theme.colour(name))
        for role in _PALETTE["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, theme.colour("faint"))
        sizes = {f"font{pixels}": f"{round(pixels * theme.scale)}px" for pixels in range(10, 25)}
        sheet = Template(resource("style.qss").read_text(encoding="utf-8"))
        self.sheet = sheet.substitute(theme.roles | sizes, icons=resource("icons").as_posix(), theme=theme.name)
        self._app.setPalette(palette)
        self._app.setFont(theme.font(BASE_FONT_PIXELS))
        self.sheet_changed.emit()
        self.changed.emit()


def _ensure_a_font(app: QApplication) -> None:
    """With no fonts installed, every label would be an empty box. The typesetter carries DejaVu Sans."""
    package = find_spec("ziafont")
    if not QFontMetrics(app.font()).inFontUcs4(ord("a")) and package and package.origin:
        font_id = QFontDatabase.addApplicationFont(str(Path(package.origin).parent / "fonts" / "DejaVuSans.ttf"))
        app.setFont(QFontDatabase.applicationFontFamilies(font_id)[0])


@cache
def look() -> Look:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return Look(app)

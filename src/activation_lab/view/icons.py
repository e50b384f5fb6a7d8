"""Icons from resources/icons, in the theme's colours."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from activation_lab.assets import resource

from .look import look

_SIDE = 64


def app_icon() -> QIcon:
    return QIcon(str(resource("icons", "activation-lab.svg")))


def icon(name: str, role: str = "muted") -> QIcon:
    roles = look().theme.roles
    made = QIcon(_pixmap(name, roles[role]))
    made.addPixmap(_pixmap(name, roles["border"]), QIcon.Mode.Disabled)
    return made


@lru_cache(maxsize=128)
def _pixmap(name: str, colour: str) -> QPixmap:
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    pixmap = QPixmap(_SIDE, _SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    return pixmap

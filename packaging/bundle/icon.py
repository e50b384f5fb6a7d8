"""The app's icon in the formats that Windows and macOS want, drawn from the one SVG."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from activation_lab.assets import resource

_ICNS_SIDES = {b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def draw(path):
    if path.suffix == ".ico":
        path.write_bytes(_encoded(256, "ICO"))
    else:
        # Qt's own ICNS writer makes a table of contents that even Qt calls corrupt.
        pictures = b"".join(_block(kind, _encoded(side, "PNG")) for kind, side in _ICNS_SIDES.items())
        path.write_bytes(_block(b"icns", pictures))
    return path


def _block(kind, body):
    return struct.pack(">4sI", kind, 8 + len(body)) + body


def _encoded(side, file_format):
    image, file = QImage(side, side, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icons", "activation-lab.svg"))).render(painter)
    if not image.save(file, file_format):
        raise SystemExit(f"Qt could not write the icon as {file_format}.")
    return file.data().data()

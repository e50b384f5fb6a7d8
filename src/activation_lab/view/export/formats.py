"""A figure as SVG, PDF or PNG."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from activation_lab.files.disk import write_atomically
from activation_lab.view.theme import Theme

from .figure import Figure

PNG_SCALE = 3
_PIXELS_PER_INCH, _POINTS_PER_INCH, _INCHES_PER_METRE = 96, 72, 39.37
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def picture(figure: Figure, theme: Theme, scale: float | None = None) -> QImage:
    """Without a `scale`, it has the pixels that were asked for, or else is sharp enough for print."""
    scale = scale or (1 if figure.pixels else PNG_SCALE)
    image = QImage(figure.size * scale, QImage.Format.Format_RGB32)
    image.fill(theme.colour("card"))
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        figure.paint(painter, theme)
    # So that it is pasted at the figure's own size, and not three times that.
    image.setDotsPerMeterX(round(scale * _PIXELS_PER_INCH * _INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def _written(write: Callable[[QBuffer], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())


def png(image: QImage, compact: bool = False) -> bytes:
    # PNG loses nothing at any quality; a high one only compresses less, and sooner.
    return _written(lambda buffer: image.save(buffer, "PNG", 50 if compact else 80))  # type: ignore[call-overload]


def svg(figure: Figure, theme: Theme) -> bytes:
    def write(buffer: QBuffer) -> None:
        # Version 1.1 has clipping, without which curves would run over the axes.
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setResolution(_PIXELS_PER_INCH)
        generator.setSize(figure.size)
        generator.setViewBox(QRect(QPoint(), figure.size))
        generator.setTitle(figure.name)
        generator.setDescription(figure.description)
        with QPainter(generator) as painter:
            figure.paint(painter, theme)

    text = _FORBIDDEN_IN_XML.sub("", _written(write).decode())
    # Qt names this machine's font alone, which another machine would replace with a serif.
    return re.sub(r"<(?:g|text) [^>]*>", lambda tag: _with_spare_fonts(tag[0]), text).encode()


def _with_spare_fonts(tag: str) -> str:
    return re.sub(r'font-family="([^"]*)"', r'''font-family="'\1', 'DejaVu Sans', Verdana, sans-serif"''', tag)


def pdf(figure: Figure, theme: Theme) -> bytes:
    def write(buffer: QBuffer) -> None:
        writer = QPdfWriter(buffer)
        points = QSizeF(figure.size) * _POINTS_PER_INCH / _PIXELS_PER_INCH
        writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        writer.setResolution(_PIXELS_PER_INCH)
        writer.setTitle(figure.name)
        writer.setCreator("Activation Lab")
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            figure.paint(painter, theme)

    return _written(write)


def draw(figure: Figure, theme: Theme, path: Path) -> Callable[[], None]:
    """By the suffix, which the caller has checked.

    Returns the rest of the saving, which is slow, may be done on any thread, and may raise InputError.
    """
    suffix = path.suffix.lower()
    if suffix == ".png":
        image = picture(figure, theme)
        return lambda: write_atomically(path, png(image))
    return partial(write_atomically, path, {".svg": svg, ".pdf": pdf}[suffix](figure, theme))

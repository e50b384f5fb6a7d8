"""Draws a network's norms, gates and skips on the diagram, and a key to them."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from activation_lab.core.nn.architecture import LayerOptions
from activation_lab.core.text.layer_parts import NORM_NAMES
from activation_lab.view.theme import Theme

from .diagram_geometry import Geometry

_SMALLEST_SIGN = 3.5


@dataclass
class PartsPainter:
    painter: QPainter
    geometry: Geometry
    theme: Theme
    options: LayerOptions

    def paint(self) -> None:
        geometry, options, any_skip = self.geometry, self.options, False
        radius = min(geometry.tile / 5, 5.5 * self.theme.scale)
        for column, tiles in enumerate(geometry.tiles[1:-1], start=1):
            if options.norm != "none":
                # Batch norm treats each unit alone; the others treat the layer as one.
                for box in tiles if options.norm == "batch" else [tiles[0].united(tiles[-1])]:
                    self._bar(box.topLeft(), box.height(), max(radius * 0.7, 2.0))
            for tile in tiles if options.gated else ():
                self._gate(QPointF(tile.right(), tile.center().y()), radius)
            if options.skips(*geometry.sizes[column - 1 : column + 1]):
                any_skip, source, inset = True, geometry.tiles[column - 1][0], geometry.tile / 4
                start = QPointF(source.right() - inset, source.top())
                self._arc(start, QPointF(tiles[0].left() + inset, tiles[0].top()), geometry.skip_height)
        if geometry.keyed:
            self._key(geometry.key_box, any_skip, radius)

    def _bar(self, top_left: QPointF, height: float, width: float) -> None:
        self.painter.fillRect(QRectF(top_left.x(), top_left.y(), width, height), self.theme.colour("text", 0.8))

    def _gate(self, centre: QPointF, radius: float) -> None:
        """A circled ×, or a dot where that would be too small to read."""
        legible, arm = radius >= _SMALLEST_SIGN, radius * 0.45
        self.painter.setPen(QPen(self.theme.colour("text"), 1))
        self.painter.setBrush(self.theme.colour("card" if legible else "text"))
        self.painter.drawEllipse(centre, radius, radius)
        if legible:
            self.painter.drawLines([QLineF(-arm, -end, arm, end).translated(centre) for end in (arm, -arm)])

    def _arc(self, start: QPointF, end: QPointF, height: float) -> None:
        lift, head = QPointF(0, -1.3 * height), min(3.0 * self.theme.scale, height / 2)
        path = QPainterPath(start)
        path.cubicTo(start + lift, end + lift, end)
        path.moveTo(end + QPointF(-1.3 * head, -0.8 * head))
        path.lineTo(end)
        path.lineTo(end + QPointF(0.5 * head, -1.4 * head))
        self.painter.strokePath(path, QPen(self.theme.colour("text", 0.8), 1.3))

    def _key(self, box: QRectF, any_skip: bool, gate_radius: float) -> None:
        painter, options, scale = self.painter, self.options, self.theme.scale
        painter.setFont(self.theme.font(11))
        left, middle = box.left(), box.center().y()

        def name(words: str, mark_width: float) -> float:
            """Writes beside the mark at `left`, and gives the place for the next."""
            painter.setPen(self.theme.colour("muted"))
            start = left + (mark_width + 4) * scale
            painter.drawText(box.adjusted(start - box.left(), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, words)
            return start + painter.fontMetrics().horizontalAdvance(words) + 9 * scale

        if options.norm != "none":
            self._bar(QPointF(left, middle - 5 * scale), 10 * scale, 3 * scale)
            left = name(NORM_NAMES[options.norm], 3)
        if options.gated:
            self._gate(QPointF(left + 5 * scale, middle), gate_radius)
            left = name("gate", 10)
        if any_skip:
            self._arc(QPointF(left, middle + 4 * scale), QPointF(left + 14 * scale, middle + 4 * scale), 8 * scale)
            name("skip", 15)
        elif options.skip:
            name("no skips: sizes differ", -4)

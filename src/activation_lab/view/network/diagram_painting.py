"""Draws the network: links, a heat map for every neuron, biases and captions."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPen

from activation_lab.core.analysis.network.grids import Plane, affordable_side
from activation_lab.core.analysis.network.inspection import signals
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.arrays import Floats
from activation_lab.core.data.task import Task
from activation_lab.core.nn.architecture import Architecture, LayerParameters
from activation_lab.core.nn.progress import Progress
from activation_lab.core.text.layer_parts import layer_names
from activation_lab.core.text.network import output_names
from activation_lab.core.text.numbers import show
from activation_lab.core.text.scaled_inputs import scaled, scaling_word
from activation_lab.model.lab import Lab
from activation_lab.view.plots.canvas import polygon
from activation_lab.view.plots.heatmap import signed_image, within_one
from activation_lab.view.theme import NEGATIVE, POSITIVE, Theme

from .diagram_geometry import DiagramPart, Geometry
from .diagram_parts import PartsPainter
from .picture_tiles import picture_tiles

_LINK_LEVELS = 8
_HALF_STRENGTH_WEIGHT = 1.5
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _strength(weights: Floats) -> Floats:
    """From 0 to 1, so that neither tiny nor huge weights fall off the scale."""
    return np.abs(weights) / (np.abs(weights) + _HALF_STRENGTH_WEIGHT)


@lru_cache(maxsize=1)
def _outputs_over(plane: Plane, side: int, architecture: Architecture, progress: Progress) -> tuple[Floats, ...]:
    """Kept, since hovering and resizing repaint the same network."""
    return signals(architecture, progress.parameters, plane.rows(side)).a


@dataclass
class DiagramPainter:
    painter: QPainter
    geometry: Geometry
    theme: Theme
    lab: Lab
    metrics: Metrics | None

    def paint(self, hovered: DiagramPart | None, readout: str) -> None:
        layers = self.lab.config.architecture.unpack(self.lab.progress.parameters)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._links(layers, hovered)
        self._tiles()
        self._biases(layers)
        self._outlines(hovered)
        PartsPainter(self.painter, self.geometry, self.theme, self.lab.config.architecture.options).paint()
        self._captions(hovered)
        if readout:
            self._readout(readout, hovered)

    def _links(self, layers: list[LayerParameters], hovered: DiagramPart | None) -> None:
        """Links of like sign and size are drawn together: changing pens costs more than drawing."""
        geometry, by_look = self.geometry, dict[int, list[QLineF]]()
        for column, layer in enumerate(layers, start=1):
            left, right, sources, targets = geometry.link_ends(column)
            into, out_of = geometry.shown[column], geometry.shown[column - 1]
            weights = layer.weights[into.start : into.stop, out_of.start : out_of.stop]
            looks = (np.sign(weights) * np.ceil(_strength(weights) * _LINK_LEVELS)).astype(int).tolist()
            for target, row in zip(targets, looks, strict=True):
                for source, look in zip(sources, row, strict=True):
                    by_look.setdefault(look, []).append(QLineF(left, source, right, target))
        widest, faintest = min(5.0, geometry.tile / 6), 0.3 if geometry.curved else 0.04
        for look in sorted(by_look, key=abs):
            strength = abs(look) / _LINK_LEVELS
            opacity = faintest + (0.95 - faintest) * strength if look else 1.0
            colour = self.theme.colour(POSITIVE if look > 0 else NEGATIVE if look else "border", opacity)
            # Up to a pixel wide, Qt draws lines ten times as fast; in a thicket only strong links get more.
            width = max(1.0, widest * strength) if geometry.curved or strength > 0.6 else 1.0
            self._stroke(by_look[look], QPen(colour, width))
        if hovered and hovered.kind == "link":
            source_tile, target_tile = (
                geometry.tile_of(hovered.column - 1, hovered.source),
                geometry.tile_of(hovered.column, hovered.unit),
            )
            if source_tile and target_tile:
                line = QLineF(
                    source_tile.right(), source_tile.center().y(), target_tile.left(), target_tile.center().y()
                )
                self._stroke([line], QPen(self.theme.colour("text"), 2))

    def _stroke(self, lines: list[QLineF], pen: QPen) -> None:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        if not self.geometry.curved:
            self.painter.drawLines(lines)
            return
        for line in lines:
            third = QPointF(line.dx() / 3, 0)
            path = QPainterPath(line.p1())
            path.cubicTo(line.p1() + third, line.p2() - third, line.p2())
            self.painter.drawPath(path)

    def _tile_values(self) -> tuple[Floats, int, int]:
        """A row of values from −1 to 1 for each tile, and how many lie across and down one."""
        lab, geometry = self.lab, self.geometry
        if side := lab.picture_side:
            return picture_tiles(lab, geometry.shown), side, side
        architecture, plane = lab.config.architecture, lab.plane
        side = min(affordable_side(architecture, 0.5, 40), 8 * (geometry.tile // 8 + 1))
        values = list(_outputs_over(plane, side, architecture, lab.progress))
        if (
            lab.data.task is Task.TWO_CLASSES
            and architecture.output.size == 1
            and architecture.output.function != "tanh"
        ):
            values[-1] = 2 * values[-1] - 1  # So that the output wears the two classes' colours, as the map does.
        heatmap = within_one(
            np.concatenate([each[shown.start : shown.stop] for each, shown in zip(values, geometry.shown, strict=True)])
        )
        return heatmap, side, side if len(plane.inputs) == 2 else 1

    def _tiles(self) -> None:
        heatmap, side, rows = self._tile_values()
        tiles = [tile for column in self.geometry.tiles for tile in column]
        atlas = signed_image(heatmap.reshape(-1, side), self.theme, 0.9 if rows > 1 else 0.45)
        for index, tile in enumerate(tiles):
            # A copy, because Qt's SVG writer ignores a source rectangle.
            self.painter.drawImage(tile, atlas.copy(0, index * rows, side, rows))
        if rows == 1:
            self.painter.setPen(QPen(self.theme.colour("text"), 1))
            for tile, curve in zip(tiles, np.nan_to_num(heatmap), strict=True):
                x = np.linspace(tile.left(), tile.right(), side)
                self.painter.drawPolyline(polygon(x, tile.center().y() - 0.42 * tile.height() * curve))
        self.painter.setPen(QPen(self.theme.colour("faint"), 1))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.drawRects([tile.adjusted(0, 0, -1, -1) for tile in tiles])

    def _biases(self, layers: list[LayerParameters]) -> None:
        geometry, painter, theme = self.geometry, self.painter, self.theme
        roomy = geometry.spacing - geometry.tile > 70 * theme.scale and geometry.tile >= 22 * theme.scale
        painter.setFont(theme.font(10))
        boxes = []
        for column, layer in enumerate(layers, start=1):
            biases = layer.bias[geometry.shown[column].start : geometry.shown[column].stop]
            for tile, bias, strength in zip(
                geometry.tiles[column], biases.tolist(), _strength(biases).tolist(), strict=True
            ):
                box = geometry.bias_box(tile).toRect()
                boxes.append(box.adjusted(0, 0, -1, -1))
                painter.fillRect(box, theme.colour("card"))
                painter.fillRect(box, theme.colour(POSITIVE if bias > 0 else NEGATIVE, min(1.0, 1.6 * strength)))
                if roomy:
                    text = show(bias, 2)
                    words = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 4, 11 * theme.scale)
                    words.moveBottomRight(QPointF(box.left() - 1, tile.bottom() + 1))
                    painter.fillRect(words, theme.colour("card", 0.8))
                    painter.setPen(theme.colour("muted"))
                    painter.drawText(words, _CENTRED | Qt.TextFlag.TextDontClip, text)
        painter.setPen(theme.colour("faint"))
        painter.drawRects(boxes)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _outlines(self, hovered: DiagramPart | None) -> None:
        geometry, painter = self.geometry, self.painter
        painter.setPen(QPen(self.theme.colour("warning"), 1.6))
        for column, dead in enumerate(self.metrics.dead if self.metrics else (), start=1):
            for unit in np.flatnonzero(dead).tolist():
                if tile := geometry.tile_of(column, unit):
                    inner = tile.adjusted(3, 3, -3, -3)
                    painter.drawLines(
                        [QLineF(inner.topLeft(), inner.bottomRight()), QLineF(inner.topRight(), inner.bottomLeft())]
                    )
        linked = self.lab.experiment.linked
        outlined = {"text": (linked[0], linked[1] - 1)} if linked else {}
        outlined |= {"accent": (hovered.column, hovered.unit)} if hovered and hovered.kind in ("neuron", "bias") else {}
        for colour, neuron in outlined.items():
            if tile := geometry.tile_of(*neuron):
                painter.setPen(QPen(self.theme.colour(colour), 2.4))
                painter.drawRoundedRect(tile, 2, 2)

    def _captions(self, hovered: DiagramPart | None) -> None:
        geometry, painter, theme = self.geometry, self.painter, self.theme
        painter.setFont(theme.font(11))
        metrics, rect = QFontMetricsF(painter.font()), geometry.rect
        for part, box in geometry.buttons.items():
            words = {"fewer": "−", "more": "+", "count": str(geometry.sizes[part.column])}
            if part == hovered:
                painter.fillRect(box, theme.colour("accent_soft"))
            painter.setPen(theme.colour("text" if part.kind == "count" else "accent"))
            painter.drawText(
                box, _CENTRED | Qt.TextFlag.TextDontClip, words.get(part.kind) or self._pager(part.column, box, metrics)
            )
        painter.setPen(theme.colour("muted"))
        for unit, tile in zip(geometry.shown[0], geometry.tiles[0], strict=True):
            box = QRectF(rect.left(), tile.top() - 4, tile.left() - rect.left() - 4, tile.height() + 8)
            text = metrics.elidedText(self.lab.data.feature_labels[unit], Qt.TextElideMode.ElideMiddle, box.width() + 1)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
        names = output_names(self.lab.config.architecture, self.lab.data)
        for name, tile in zip(names[geometry.shown[-1].start :], geometry.tiles[-1], strict=False):
            box = QRectF(tile.right() + 4, tile.top() - 4, rect.right() - tile.right() - 4, tile.height() + 8)
            painter.drawText(
                box, Qt.AlignmentFlag.AlignVCenter, metrics.elidedText(name, Qt.TextElideMode.ElideRight, box.width())
            )
        self._inputs_heading(metrics)
        if not (geometry.keyed and geometry.foot == geometry.key_box):
            self._foot(metrics)
        self._function_names(metrics)

    def _pager(self, column: int, box: QRectF, metrics: QFontMetricsF) -> str:
        shown, units = self.geometry.shown[column], self.geometry.sizes[column]
        # Outputs go by their names: numbers from 1 would be out of step with classes such as 0 to 9.
        is_output = column == len(self.geometry.sizes) - 1
        run = f"{units - len(shown)} more ▸" if is_output else f"{shown.start + 1}–{shown.stop} ▸"
        if self.metrics and 0 < column <= len(self.metrics.dead):
            unseen = sum(unit not in shown for unit in np.flatnonzero(self.metrics.dead[column - 1]).tolist())
            for longer in (f"{run} ({unseen} dead out of view)", f"{run} (+{unseen} dead)") if unseen else ():
                if metrics.horizontalAdvance(longer) < self.geometry.spacing - 8:
                    return longer
        return run if metrics.horizontalAdvance(run) < box.width() else f"+{units - len(shown)}"

    def _inputs_heading(self, metrics: QFontMetricsF) -> None:
        """How many there are, if some are out of view, and how they are scaled, as far as there is room."""
        geometry, data = self.geometry, self.lab.data
        head = QRectF(geometry.rect.left(), geometry.rect.top() + 1, 0, geometry.line + 2)
        head.setRight(geometry.xs[1] - 1.5 * head.height())
        count = f"{geometry.sizes[0]:,} " if len(geometry.shown[0]) < geometry.sizes[0] else ""
        if count or scaling_word(data):
            text = count + scaled(data, "inputs")
            if metrics.horizontalAdvance(text) > head.width():
                text = f"{count}inputs" if count else "scaled"
            self.painter.drawText(head, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)

    def _foot(self, metrics: QFontMetricsF) -> None:
        painter, theme = self.painter, self.theme
        foot = self.geometry.foot
        output = f"output: {self.lab.config.architecture.output.label}"
        painter.drawText(foot, Qt.AlignmentFlag.AlignRight, output)
        if foot.width() - metrics.horizontalAdvance(output) > 70 * theme.scale:
            for place, (colour, sign) in enumerate(((NEGATIVE, "−"), (POSITIVE, "+"))):
                left = foot.left() + 30 * theme.scale * place
                painter.fillRect(QRectF(left, foot.center().y() - 2, 12 * theme.scale, 3), theme.colour(colour))
                painter.drawText(foot.adjusted(left - foot.left() + 15 * theme.scale, 0, 0, 0), sign)

    def _function_names(self, metrics: QFontMetricsF) -> None:
        """Under each layer, where there is room and no pager."""
        geometry, architecture = self.geometry, self.lab.config.architecture
        for column, activation in enumerate(architecture.activations_at(self.lab.progress.parameters), start=1):
            names = layer_names(activation, architecture.options)
            fitting = [name for name in names if metrics.horizontalAdvance(name) < geometry.spacing - 4]
            if fitting and DiagramPart("pager", column) not in geometry.buttons:
                box = QRectF(
                    geometry.xs[column] - geometry.spacing / 2,
                    geometry.tiles[column][-1].bottom() + 1,
                    geometry.spacing,
                    geometry.line,
                )
                self.painter.drawText(box, _CENTRED, fitting[0])

    def _readout(self, text: str, hovered: DiagramPart | None) -> None:
        """In the half of the diagram that the mouse is not in."""
        painter, rect = self.painter, self.geometry.rect
        painter.setFont(self.theme.font(11))
        box = QRectF(QPointF(), QFontMetricsF(painter.font()).size(0, text)).adjusted(0, 0, 12, 6)
        tile = (
            self.geometry.tile_of(hovered.column, hovered.unit)
            if hovered and hovered.kind in ("neuron", "bias", "link")
            else None
        )
        low = tile is None or tile.center().y() < rect.center().y()
        on_left = hovered is not None and self.geometry.xs[hovered.column] > rect.center().x()
        box.moveTo(
            rect.left() + 1 if on_left else rect.right() - box.width() - 1,
            rect.bottom() - box.height() - 1 if low else rect.top() + 1,
        )
        painter.setPen(self.theme.colour("faint"))
        painter.setBrush(self.theme.colour("card", 0.95))
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(self.theme.colour("text"))
        painter.drawText(box.adjusted(6, 3, 0, 0), text)

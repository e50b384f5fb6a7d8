"""Where each part of the network diagram lies, and what is under the mouse."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from activation_lab.core.nn.architecture import PLAIN, LayerOptions

_SMALLEST_TILE, _LARGEST_TILE, _MOST_SHOWN = 13, 64, 12
_MOST_CURVED_LINKS = 100
_LOWEST_WITH_KEY_LINE = 170
"""In a lower diagram, the key to norms, gates and skips takes the place of the usual foot."""


@dataclass(frozen=True)
class DiagramPart:
    kind: Literal["neuron", "bias", "link", "fewer", "count", "more", "pager"]
    column: int
    """0 holds the inputs. A link belongs to the column that it leads to."""
    unit: int = 0
    source: int = 0


class Geometry:
    """A layer too tall to fit shows a run of its units, starting at `first_units[column]`, and a pager."""

    def __init__(
        self,
        rect: QRectF,
        sizes: tuple[int, ...],
        first_units: Mapping[int, int],
        label_width: float,
        scale: float,
        options: LayerOptions = PLAIN,
        output_label_width: float = 0,
    ) -> None:
        self.rect, self.sizes, self.scale = rect, sizes, scale
        self.line = 15 * scale
        self.skip_height = 9 * scale if any(options.skips(*pair) for pair in pairwise(sizes[:-1])) else 0.0
        self.keyed = len(sizes) > 2 and (options.norm != "none" or options.skip or options.gated)
        self.key_box = QRectF(rect.left(), rect.bottom() - self.line, rect.width(), self.line)
        own_line = self.keyed and rect.height() > _LOWEST_WITH_KEY_LINE * scale
        self.foot = self.key_box.translated(0, -self.line if own_line else 0)
        body = rect.adjusted(label_width, self.line + 4 + self.skip_height, -6, 0)
        body.setBottom(self.foot.top() - self.line)
        by_width = (body.width() - output_label_width) / len(sizes) * 0.58
        by_height = body.height() / min(max(sizes), _MOST_SHOWN) * 0.86
        self.tile = int(max(6, min(by_width, max(by_height, _SMALLEST_TILE * scale), _LARGEST_TILE * scale)))
        self.capacity = int(min(max(body.height() / (self.tile * 1.15), 1), _MOST_SHOWN))
        right = body.right() - max(self.tile / 2 + output_label_width, min(22 * scale, by_width))
        self.xs = np.linspace(body.left() + self.tile / 2, right, len(sizes)).round().tolist()
        self.spacing = self.xs[1] - self.xs[0]
        self.shown: list[range] = []
        self.tiles: list[list[QRectF]] = []
        for column, (x, units) in enumerate(zip(self.xs, sizes, strict=True)):
            count = min(units, self.capacity)
            first = max(0, min(first_units.get(column, 0), units - count))
            pitch = min(body.height() / count, self.tile * 1.7)
            tops = body.center().y() + (np.arange(count) - (count - 1) / 2) * pitch - self.tile / 2
            self.shown.append(range(first, first + count))
            self.tiles.append([QRectF(x - self.tile // 2, round(top), self.tile, self.tile) for top in tops])
        self.curved = sum(len(left) * len(right) for left, right in pairwise(self.shown)) <= _MOST_CURVED_LINKS
        self.buttons = dict(self._buttons(body.bottom()))

    def _buttons(self, bottom: float) -> list[tuple[DiagramPart, QRectF]]:
        buttons, side = [], self.line + 2
        for column, x in enumerate(self.xs):
            if 0 < column < len(self.sizes) - 1:
                count = QRectF(x - side * 0.6, self.rect.top() + 1, side * 1.2, side)
                buttons.append((DiagramPart("count", column), count))
                if self.spacing > 3 * side:
                    buttons.append(
                        (DiagramPart("fewer", column), QRectF(count.left() - side * 0.8, count.top(), side * 0.8, side))
                    )
                    buttons.append((DiagramPart("more", column), QRectF(count.right(), count.top(), side * 0.8, side)))
            if len(self.shown[column]) < self.sizes[column]:
                width = min(self.spacing - 1, 64 * self.scale)
                buttons.append((DiagramPart("pager", column), QRectF(x - width / 2, bottom, width, self.line)))
        return buttons

    def tile_of(self, column: int, unit: int) -> QRectF | None:
        shown = self.shown[column]
        return self.tiles[column][unit - shown.start] if unit in shown else None

    def bias_box(self, tile: QRectF) -> QRectF:
        side = min(max(self.tile * 0.26, 4), 9 * self.scale)
        return QRectF(tile.left() - side - 1, tile.bottom() - side, side, side)

    def link_ends(self, column: int) -> tuple[float, float, list[float], list[float]]:
        """For the links into a column: the x where they start and end, and the y of each source and target."""
        sources, targets = self.tiles[column - 1], self.tiles[column]
        source_ys, target_ys = ([tile.center().y() for tile in tiles] for tiles in (sources, targets))
        return sources[0].right(), targets[0].left(), source_ys, target_ys

    def part_at(self, point: QPointF) -> DiagramPart | None:
        for part, box in self.buttons.items():
            if box.contains(point):
                return part
        for column, (shown, tiles) in enumerate(zip(self.shown, self.tiles, strict=True)):
            for unit, tile in zip(shown, tiles, strict=True):
                if tile.contains(point):
                    return DiagramPart("neuron", column, unit)
                if column and self.bias_box(tile).adjusted(-2, -1, 1, 2).contains(point):
                    return DiagramPart("bias", column, unit)
        return self._link_at(point)

    def _link_at(self, point: QPointF) -> DiagramPart | None:
        for column in range(1, len(self.sizes)):
            left, right, sources, targets = self.link_ends(column)
            if left < point.x() < right:
                along = (point.x() - left) / (right - left)
                share = along * along * (3 - 2 * along) if self.curved else along
                gaps = np.abs(np.add.outer(np.multiply(targets, share), np.multiply(sources, 1 - share)) - point.y())
                target, source = divmod(int(gaps.argmin()), len(sources))
                if gaps.min() < 6:
                    return DiagramPart("link", column, self.shown[column][target], self.shown[column - 1][source])
        return None

"""The confusion matrix: which classes the network takes for which, on the test points."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.arrays import Indices
from activation_lab.view.look import look
from activation_lab.view.plots.canvas import Canvas
from activation_lab.view.plots.plot import Plot
from activation_lab.view.widgets.basics import plain_tooltip

_HELP = "The test points (with no test, the training points) by true class, down, and chosen class, across."
_LONGEST_NAME = 14


@dataclass(frozen=True, eq=False)
class _Counts:
    """Shaded by their share of the row: right answers in the accent colour, and mistakes in the warning one."""

    counts: Indices

    def draw(self, canvas: Canvas) -> None:
        size, painter, theme = len(self.counts), canvas.painter, canvas.theme
        edges = [place - 0.5 for place in range(size + 1)]
        xs, ys = canvas.x_pixels(edges).tolist(), canvas.y_pixels(edges[::-1]).tolist()
        for_widest = (xs[1] - xs[0] - 1) / (0.68 * len(str(self.counts.max())))
        font = theme.font(max(min(13, (ys[1] - ys[0]) / theme.scale - 1, max(for_widest, 7) / theme.scale), 1))
        painter.setFont(font)
        room, metrics = xs[1] - xs[0], QFontMetricsF(font)
        for down, counts in enumerate(self.counts.tolist()):
            for across, count in enumerate(counts):
                box = QRectF(QPointF(xs[across], ys[down]), QPointF(xs[across + 1] - 1, ys[down + 1] - 1))
                tint = "accent" if across == down else "warning"
                shade = theme.colour(tint, 0.14 + 0.4 * count / sum(counts)) if count else theme.colour("band")
                painter.fillRect(box, shade)
                if (count or size < 8) and font.pixelSize() >= 7 and metrics.horizontalAdvance(str(count)) < room:
                    painter.setPen(theme.colour("text" if count else "muted"))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(count))


class ConfusionPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Confusion matrix", _HELP, "predicted class", "true class")
        self.grid = False
        self._classes: tuple[str, ...] = ()
        self._counts: Indices | None = None
        self._scored = "test"
        self.hovered.connect(self._describe)
        self.stage.sigResized.connect(self._name_ticks)

    def show_metrics(self, classes: tuple[str, ...], metrics: Metrics | None) -> None:
        self._classes, self._counts = classes, metrics.confusion if metrics and classes else None
        self._scored = "test" if metrics and metrics.has_test else "training"
        self.remark = f"{self._scored} points"
        span = (-0.5, max(len(classes), 1) - 0.5)
        self.set_view(span, span)
        self._name_ticks()
        self.show_marks([] if self._counts is None else [_Counts(self._counts)])

    def sentence(self) -> str:
        if self._counts is None:
            return super().sentence()
        rows = zip(self._classes, self._counts.diagonal(), self._counts.sum(axis=1), strict=True)
        hits = "; ".join(f"{name}, {right:,} of {total:,}" for name, right, total in rows)
        return f"The {self._scored} points that are classed rightly: {hits}."

    def _name_ticks(self) -> None:
        """Names are shortened to their cell, and thinned out when there are more rows than lines of text."""
        count, metrics = max(len(self._classes), 1), QFontMetricsF(look().theme.font())
        room, elide = self.width() * 0.7 / count, Qt.TextElideMode.ElideRight
        every = 1 + int(0.8 * metrics.height() * count / max(self.stage.height(), 1))
        widest = metrics.averageCharWidth() * _LONGEST_NAME
        shortest = max((metrics.horizontalAdvance(name[:3]) for name in self._classes), default=0) + 3
        # An exported figure keeps these ticks, and may be narrower than the plot.
        stride = 1 + max(int(shortest * count / max(self.stage.width(), 1)), count // 21)
        across = {
            float(place): name if len(name) < 4 else metrics.elidedText(name, elide, room * stride)
            for place, name in list(enumerate(self._classes))[::stride]
        }
        down = {
            float(count - 1 - place): metrics.elidedText(name, elide, widest)
            for place, name in list(enumerate(self._classes))[::every]
        }
        self.set_ticks(self.x_axis, across)
        self.set_ticks(self.y_axis, down)

    def _describe(self, at: tuple[float, float] | None) -> None:
        words, last = _HELP, len(self._classes) - 1
        if at and self._counts is not None:
            across, down = (min(max(round(place), 0), last) for place in (at[0], last - at[1]))
            words = (
                f"{self._counts[down, across]:,} of the {self._counts[down].sum():,} {self._scored} points of "
                f"{self._classes[down]} were taken for {self._classes[across]}."
            )
        self.setToolTip(plain_tooltip(words))

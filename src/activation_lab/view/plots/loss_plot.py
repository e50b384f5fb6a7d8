"""Train and test loss by epoch, with a mark for each change made on the way."""

import math

import numpy as np

from activation_lab.core.analysis.curves.axis_limits import round_up
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.progress import EPOCH, TEST_LOSS, TRAIN_LOSS, Progress
from activation_lab.model.lab import Lab

from .axis import Range
from .canvas import DOTTED, Mark
from .dots import Dots
from .labels import BOTTOM_LEFT, TOP_RIGHT, Label, Legend
from .marks import Line, Rule
from .plot import Plot

_LABELLED_MARKS = 3
_MOST_DECADES = 12
FADED = 0.25
"""The opacity of what lies ahead of a rewind."""


def epoch_range(last_epoch: float) -> Range:
    """Grows in steps, so that the axis is not redrawn on every frame."""
    return 0.0, round_up(max(last_epoch, 50), (1, 1.5, 2, 3, 5, 7, 10))


def decade_range(values: Floats, most_decades: float = _MOST_DECADES) -> Range:
    """Whole powers of ten around the positive values, counted down from the largest."""
    usable = values[(values > 0) & (values < math.inf)]
    if not len(usable):
        return -2.0, 0.0
    top = min(math.ceil(math.log10(usable.max()) + 0.02), 308)
    bottom = math.floor(math.log10(usable.min()) - 0.02)
    return float(min(max(bottom, min(top, 0) - most_decades), top - 2)), float(top)


def epoch_rules(progress: Progress) -> list[Rule]:
    """One for each change on the way, and one for the epoch that a rewind has reached."""
    rules = [Rule(x=epoch, colour="muted", dash=DOTTED) for epoch, _ in progress.marks]
    return [*rules, Rule(x=progress.epoch, colour="accent")] if progress.rewound_from else rules


class LossPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Loss", "The loss after each epoch, on a log axis. Lower is better.", "epoch", "loss")
        self.x_axis.whole = True

    def show_progress(self, lab: Lab, metrics: Metrics | None) -> None:
        progress, history, self.remark = lab.progress, lab.progress.history, lab.description
        if not len(history) and metrics:
            history = np.array([[progress.epoch, metrics.train_loss, metrics.loss, 0]], dtype=np.float64)
        end = progress.rewound_from
        whole = end.progress.history if end else history
        x_range = epoch_range(end.epoch if end else progress.epoch)
        y_range = decade_range(whole[:, TRAIN_LOSS : TEST_LOSS + 1])
        self.set_view(x_range, y_range, log_y=True)
        lines = [Line(history[:, EPOCH], history[:, TRAIN_LOSS], "text", 1.8, name="train")]
        if lab.data.has_test:
            lines.insert(0, Line(history[:, EPOCH], history[:, TEST_LOSS], "series4", 1.0, name="test"))
        marks: list[Mark] = [*epoch_rules(progress)]
        if end:
            marks += [Rule(x=epoch, dash=DOTTED) for epoch, _ in end.progress.marks if epoch >= progress.epoch]
            marks.append(Line(whole[:, EPOCH], whole[:, TRAIN_LOSS], "text", 1.8, opacity=FADED))
        marks += [*lines, *(Dots(line.x[-1:], line.y[-1:], line.colour, 3) for line in lines)]
        marks.append(Legend(lines[::-1], [TOP_RIGHT, BOTTOM_LEFT], most_rows=1))
        middle = 10.0 ** (sum(y_range) / 2)
        marks += [
            Label(epoch, middle, text, "muted", bold=False, pixels=11, gap=4)
            for epoch, text in progress.marks[-_LABELLED_MARKS:]
        ]
        if end:
            marks.append(Label(progress.epoch, middle, f"epoch {progress.epoch:,} of {end.epoch:,}", pixels=11, gap=4))
        self.show_marks(marks)

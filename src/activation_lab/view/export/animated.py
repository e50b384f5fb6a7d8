"""Drawing an animation's frames, with axes that hold still, to the bytes of a GIF."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from activation_lab.core.errors import InputError
from activation_lab.files import gif
from activation_lab.model.figures.animation import Animation
from activation_lab.model.figures.recorded_training import ShowProgress
from activation_lab.model.figures.settings import Style
from activation_lab.view.plots.axis import Range
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import THEMES, Theme

from . import formats
from .figure import Figure
from .headless import HiddenPlots

_PALETTE_SAMPLES = 5
_MEASURING_SHARE = 0.25
"""Of the time, roughly."""


def animated_gif(plots: HiddenPlots, animation: Animation, style: Style, show_progress: ShowProgress) -> bytes:
    frames, theme = animation.frames, THEMES[style.theme]
    captions = _hold_axes(plots, animation, lambda share: show_progress(share * _MEASURING_SHARE))

    def figure_at(index: int, status: str) -> Figure:
        plots.show_lab(frames[index].lab())
        return replace(plots.figure(), status=status, other_captions=captions).styled(style)

    # With the same status on each, only the plots can tell these apart.
    spread = np.unique(np.linspace(0, len(frames) - 1, _PALETTE_SAMPLES).round().astype(int))
    samples = [_pixels(figure_at(index, frames[0].caption), theme) for index in spread]
    if all(np.array_equal(samples[0], each) for each in samples[1:]):
        raise InputError(f"{animation.subject} changes nothing in these plots. Choose other plots, or another setting.")
    palette = gif.Palette(samples)
    samples.clear()

    def pictures() -> Iterator[tuple[gif.Pixels, int]]:
        for index, frame in enumerate(frames):
            show_progress(_MEASURING_SHARE + (1 - _MEASURING_SHARE) * index / len(frames))
            yield _pixels(figure_at(index, frame.caption), theme), frame.milliseconds

    return gif.encode(pictures(), palette, animation.returns)


def _hold_axes(plots: HiddenPlots, animation: Animation, show_progress: ShowProgress) -> list[str]:
    """Fix each plot's axes wide enough for every frame. Returns the frames' captions."""
    scenes, captions = defaultdict(list), set()
    for index, frame in enumerate(animation.frames):
        show_progress(index / len(animation.frames))
        plots.show_lab(frame.lab())
        captions.add(plots.figure().caption)
        for plot in plots.widgets:
            if isinstance(plot, Plot):
                axes = plot.x_axis.caption, plot.y_axis.caption, plot.y_axis.powers
                scenes[plot].append((axes, plot.x_range, plot.y_range))
    for plot, seen in scenes.items():
        axes, x_ranges, y_ranges = zip(*seen, strict=True)
        # Axes that come to measure something else, as from layer to layer, have no range in common.
        if len(set(axes)) == 1:
            x_range, y_range = _around(x_ranges), _around(y_ranges)
            if plot.square:
                x_range, y_range = _in_proportion(x_range, y_range, _length(x_ranges[0]) / _length(y_ranges[0]))
            plot.hold_view((x_range, y_range))
    return sorted(captions)


def _around(ranges: tuple[Range, ...]) -> Range:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def _length(span: Range) -> float:
    return span[1] - span[0]


def _in_proportion(x: Range, y: Range, ratio: float) -> tuple[Range, Range]:
    """One of them widened, so that x is `ratio` times as long as y."""
    more_x, more_y = max(_length(y) * ratio - _length(x), 0) / 2, max(_length(x) / ratio - _length(y), 0) / 2
    return (x[0] - more_x, x[1] + more_x), (y[0] - more_y, y[1] + more_y)


def _pixels(figure: Figure, theme: Theme) -> gif.Pixels:
    image = formats.picture(figure, theme)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()) & np.uint32(0xFFFFFF)

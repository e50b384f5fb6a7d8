"""The picture of a result in a notebook: the window's own plots, side by side."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from PySide6.QtCore import QEvent, QRect
from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.controller.compare.race import Race
from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.core.callbacks import do_nothing
from activation_lab.model.figures.settings import CURVES, FigureContent
from activation_lab.model.figures.subject import PICTURE_WIDTH, DepthFlows, FinishedRace, LabPlots, Subject
from activation_lab.view.pages.compare.curves import LearningCurves
from activation_lab.view.pages.compare.rate_plot import RatePlot
from activation_lab.view.pages.depth.sizes import Sizes
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.theme import LIGHT

from .capture import figure_of
from .formats import picture, png
from .headless import hidden_plots

_HEIGHT, _STACKED_HEIGHT, _SHARPNESS = 380, 460, 2


def notebook_png(subject: Subject) -> bytes:
    # A function lies above its derivative, as in the window, which leaves the formulas room.
    stacked = isinstance(subject, LabPlots) and subject.plots == CURVES
    with ExitStack() as cleanup:
        plots = _plots(subject, cleanup)
        places = [QRect(0, n, 1, 1) if stacked else QRect(n, 0, 1, 1) for n in range(len(plots))]
        figure = replace(figure_of(plots, places), pixels=(PICTURE_WIDTH, _STACKED_HEIGHT if stacked else _HEIGHT))
        content = png(picture(figure, LIGHT, _SHARPNESS), compact=True)
        windows = {plot.window() for plot in plots}
    # The process goes on to other pictures, and runs no event loop that would do this.
    for window in windows:
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return content


def _plots(subject: Subject, cleanup: ExitStack) -> Sequence[QWidget]:
    match subject:
        case LabPlots(lab, names, metrics):
            return cleanup.enter_context(hidden_plots(lab, FigureContent(names), do_nothing, metrics)).widgets
        case DepthFlows(stack, flows, plain):
            sizes = Sizes()
            cleanup.callback(sizes.panels.clear)  # Until then they own the plots.
            sizes.show_flows(flows, plain, stack)
            return [sizes.signal, sizes.gradient]
        case FinishedRace():
            store = Store(subject.lab)
            race = Race(store, Worker(store), store)
            race.show_finished(subject)
            if race.over_rates:
                rates = _RatesAlone(race)
                rates.resize(PICTURE_WIDTH, _HEIGHT)
                rates.redraw()
                return [rates]
            curves = LearningCurves()
            curves.show_race(race, store.experiment.compare)
            return [curves]


class _RatesAlone(RatePlot):
    """A notebook has no Workbench whose rate could be marked."""

    def _rules(self) -> Iterator[Mark]:
        return iter(())

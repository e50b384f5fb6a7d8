"""Plots with no window and no display: the very widgets that the window would show, on a store of their own."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QMessageLogContext, QRect, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.core.analysis.training.metrics import Metrics, measure
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.errors import InputError
from activation_lab.model.figures.settings import CURVES, FigureContent
from activation_lab.model.lab import Lab
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.view.page import Controllers, Page
from activation_lab.view.pages import build_page
from activation_lab.view.pages.network.views import build_view
from activation_lab.view.pages.network.views.base import NetworkView
from activation_lab.view.styling import keep_styled

from .capture import figure_of, plots_by_key
from .figure import Figure, exportable_in, place_of

_PAGE_SIZE, _VIEW_SIZE, _CELL_SIZE = (1350, 680), (900, 600), (500, 300)


def _print_unless_idle(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """The offscreen platform remarks on each request that it has no window manager to pass on to."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


class HiddenPlots:
    def __init__(self, lab: Lab, selection: FigureContent, stop_if_interrupted: Callable[[], None]) -> None:
        self._stop_if_interrupted = stop_if_interrupted
        self._store = Store(lab)
        self._worker = Worker(self._store)
        self._controllers = Controllers(self._store, Trainer(self._store, self._store), self._worker)
        self._selection = selection
        # Python handles a signal only when it next runs, which a waiting Qt loop never lets it do.
        self._wake = QTimer(self._store, interval=100)
        self._wake.timeout.connect(do_nothing)
        self._wake.start()
        self._windows: list[QWidget] = []
        self._sources: dict[str, QWidget] = {}
        """For each plot that was asked for by name, the widget or the view that it is."""

    def build(self, metrics: Metrics | None) -> None:
        selection = self._selection
        if metrics:
            self._store.advance(self._store.lab.progress, metrics)
        self._measure()
        if selection.page:
            page = self._open_page(selection.page, selection.panels)
            page.work_out()
            if selection.probe is not None:
                page.set_probe(selection.probe)
        if "confusion" in selection.plots and not self._store.lab.data.classes:
            raise InputError("A confusion matrix needs classes, and this data is a regression.")
        on_workbench = [name for name in selection.plots if name not in NETWORK_VIEWS]
        workbench = self._open_page("workbench", on_workbench) if on_workbench else None
        for name in sorted(selection.plots, key=lambda name: (*CURVES, name).index(name)):
            if workbench and name in on_workbench:
                self._sources[name] = exportable_in(workbench.board.panel(name))[0]
            else:
                self._sources[name] = self._open(build_view(name, self._controllers), _VIEW_SIZE)
        self._settle()

    def show_lab(self, lab: Lab) -> None:
        self._store.change(lambda _: lab, "show a frame")
        self._store.undo_stack.clear()
        self._measure()
        self._settle()

    @property
    def widgets(self) -> list[QWidget]:
        return list(self._places())

    def figure(self) -> Figure:
        """Raises InputError if a view does not apply to the network."""
        places = self._places()
        return figure_of(list(places), list(places.values()))

    def close(self) -> None:
        self._wake.stop()
        self._worker.close()
        self._controllers.trainer.worker.close()
        for window in self._windows:
            window.close()

    def _open_page(self, key: str, panels: Sequence[str]) -> Page:
        page = build_page(key, self._controllers)
        if panels:
            page.choice.begin_step(panels)
        self._open(page, _PAGE_SIZE)
        return page

    def _open(self, window: QWidget, size: tuple[int, int]) -> QWidget:
        self._windows.append(window)
        keep_styled(window)
        window.resize(*size)
        window.show()
        # Only figures are wanted, so the time that the widgets would take to paint themselves is saved.
        window.setUpdatesEnabled(False)
        return window

    def _measure(self) -> None:
        lab = self._store.lab
        if self._store.metrics is None:
            self._store.advance(lab.progress, measure(lab.config.architecture, lab.progress.parameters, lab.data))

    def _settle(self) -> None:
        QApplication.processEvents()
        while self._worker.busy:
            self._stop_if_interrupted()
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()

    def _places(self) -> dict[QWidget, QRect]:
        for window in self._windows:
            for view in (window, *window.findChildren(NetworkView)):
                if isinstance(view, NetworkView) and view.isVisible() and (obstacle := view.obstacle()):
                    raise InputError(obstacle.reason)
        if not self._selection.page:
            return self._in_columns()
        plots = plots_by_key(self._windows[0])
        if picked := self._selection.picked:
            if not plots.keys() >= picked.keys():
                raise InputError("One of these plots is not there in every frame. Choose other plots, or other ends.")
            return {plots[key]: QRect(*place) for key, place in picked.items()}
        if not plots:
            raise InputError("This view has no plots to draw.")
        return {plot: place_of(plot) for plot in plots.values()}

    def _in_columns(self) -> dict[QWidget, QRect]:
        """The function lies above its derivative, and the others follow in columns of two."""
        rows = 2 if len(self._sources) > 2 or set(self._sources) == set(CURVES) else 1
        (width, height), places = _CELL_SIZE, {}
        for index, (name, source) in enumerate(self._sources.items()):
            across, down = divmod(index, rows)
            cell = QRect(width * across, height * down, width, height)
            if index == len(self._sources) - 1 and set(CURVES) <= set(self._sources):
                # Or the derivative would spread under it, out of line with its function.
                cell.setBottom(height * rows - 1)
            if not isinstance(source, NetworkView):
                places[source] = cell
            elif plots := exportable_in(source):
                places |= _within(cell, {plot: place_of(plot) for plot in plots})
            else:
                raise InputError(f"{NETWORK_VIEWS[name]} has no plots to draw with these settings.")
        return places


def _within(cell: QRect, places: dict[QWidget, QRect]) -> dict[QWidget, QRect]:
    """The same arrangement, stretched to fill `cell`."""
    whole = QRect()
    for place in places.values():
        whole |= place
    across, down = cell.width() / whole.width(), cell.height() / whole.height()
    return {
        plot: QRect(
            cell.left() + int((place.left() - whole.left()) * across),
            cell.top() + int((place.top() - whole.top()) * down),
            int(place.width() * across),
            int(place.height() * down),
        )
        for plot, place in places.items()
    }


@contextmanager
def hidden_plots(
    lab: Lab, selection: FigureContent, stop_if_interrupted: Callable[[], None], metrics: Metrics | None = None
) -> Iterator[HiddenPlots]:
    """`stop_if_interrupted` is called while they wait for a background job, and may raise.

    `metrics` are the lab's, if they are known.
    """
    usual_handler, plots = qInstallMessageHandler(_print_unless_idle), HiddenPlots(lab, selection, stop_if_interrupted)
    try:
        plots.build(metrics)
        yield plots
    finally:
        plots.close()
        qInstallMessageHandler(usual_handler)

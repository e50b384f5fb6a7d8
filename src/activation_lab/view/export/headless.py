"""Drawing a figure with no window and no display, from the very widgets that the window would show."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QMessageLogContext, QRect, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.core.analysis.metrics import measure
from activation_lab.core.errors import InputError
from activation_lab.model.lab import Lab
from activation_lab.view.network.confusion_plot import ConfusionPlot
from activation_lab.view.network.gradient_plot import GradientPlot
from activation_lab.view.page import Controllers, Page
from activation_lab.view.pages import build_page
from activation_lab.view.pages.workbench.page import Workbench

from .figure import Figure, Placed, exportable_in, placed

_PAGE_SIZE = 1350, 680
_STACKED = ("function", "derivative")


def _print_unless_idle(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """The offscreen platform remarks on each request that it has no window manager to pass on to."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


@contextmanager
def _page(lab: Lab, key: str) -> Iterator[Page]:
    store = Store(lab)
    store.advance(lab.progress, measure(lab.config.architecture, lab.progress.parameters, lab.data))
    worker = Worker(store)
    page = build_page(key, Controllers(store, Trainer(store, store), worker))
    usual_handler = qInstallMessageHandler(_print_unless_idle)
    try:
        page.resize(*_PAGE_SIZE)
        page.show()
        page.work_out()
        while worker.busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()
        yield page
    finally:
        worker.close()
        page.close()
        qInstallMessageHandler(usual_handler)


def page_figure(lab: Lab, key: str) -> Figure:
    with _page(lab, key) as page:
        return Figure([placed(each) for each in exportable_in(page)])


def workbench_figure(lab: Lab, names: Sequence[str]) -> Figure:
    """The function lies above its derivative, and the other plots follow in columns of two."""
    if "confusion" in names and not lab.data.classes:
        raise InputError("A confusion matrix needs classes, and this data is a regression.")
    ordered = sorted(names, key=lambda name: (*_STACKED, name).index(name))
    rows = 2 if len(ordered) > 2 or set(ordered) == set(_STACKED) else 1
    with _page(lab, "workbench") as page:
        assert isinstance(page, Workbench)
        parts = []
        for index, name in enumerate(ordered):
            across, down = divmod(index, rows)
            parts.append(Placed(placed(_plot(page, name)).panel, QRect(500 * across, 300 * down, 500, 300)))
        return Figure(parts)


def _plot(page: Workbench, name: str) -> QWidget:
    lab, metrics = page.store.lab, page.store.metrics
    if name == "gradients":
        gradients = GradientPlot()
        gradients.show_metrics(metrics)
        return _laid_out(gradients, page)
    if name == "confusion":
        confusion = ConfusionPlot()
        confusion.show_metrics(lab.data.classes, metrics)
        return _laid_out(confusion, page)
    return exportable_in(page.board.panel(name))[0]


def _laid_out(plot: QWidget, page: Page) -> QWidget:
    plot.setParent(page)
    plot.resize(500, 300)
    plot.show()
    return plot

"""Checks that use the real window, through the names that its widgets have for automation."""

from typing import TypeVar

from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit, QSlider, QWidget

from activation_lab.api.run import Run
from activation_lab.model.pages import PAGES
from activation_lab.view.about import show_about
from activation_lab.view.look import look

from .harness import CheckFailed, let_events_run, open_window, require, require_drawn, wait_until

Widget = TypeVar("Widget", bound=QWidget)


def _named(parent: QWidget, kind: type[Widget], name: str) -> Widget:
    if (widget := parent.findChild(kind, name)) is None:
        raise CheckFailed(f"there is no {name}")
    return widget


def window_shows() -> None:
    with open_window() as window:
        require(QApplication.platformName() != "offscreen", "Qt is drawing off screen")
        wait_until(window.windowHandle().isExposed, "the system never showed the window")
        require_drawn(window, "the window")


def pages_open() -> None:
    with open_window() as window:
        for key in PAGES:
            window.show_page(key)
            let_events_run()
            wait_until(lambda: not window.controllers.background.busy, f"the {key} page never finished its work")
            for theme in ("dark", "light"):
                look().choose(theme)
                require_drawn(window.page, f"the {key} page")


def slider_moves_curve() -> None:
    with open_window() as window:
        plot, slider = _named(window, QWidget, "function-plot"), _named(window, QSlider, "bias-slider")
        before = plot.grab().toImage()
        slider.setValue(slider.maximum())
        let_events_run()
        require(window.store.experiment.bias > 0, "the bias did not change")
        require(plot.grab().toImage() != before, "the plot did not change")


def worker_trains() -> None:
    with open_window(activation="tanh") as window:
        trainer, store = window.trainer, window.store
        trainer.set_speed("Full speed")
        _named(window, QAbstractButton, "train-button").click()
        wait_until(lambda: store.lab.progress.epoch >= 200 or trainer.notice, "training did not advance")
        require(not trainer.notice, trainer.notice)
        require((Run(store.lab).train_accuracy or 0) > 0.9, "the network did not learn the circle")


def licences_show() -> None:
    with open_window() as window:
        show_about(window)
        _named(window, QAbstractButton, "licences-button").click()
        require("LGPL" in _named(window, QPlainTextEdit, "licence-text").toPlainText(), "the notice is missing")

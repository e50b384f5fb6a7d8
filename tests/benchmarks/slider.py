"""From a slider's move to painted pixels, against a bare pyqtgraph redraw of two curves.

The windows take turns, so that a slow spell of the machine falls on all of them.
"""

import statistics
import time

import numpy as np
import pyqtgraph as pg
from measuring import open_window, table, wait
from PySide6.QtWidgets import QApplication, QSlider

import activation_lab as al


def median_milliseconds(window, move):
    window.raise_()
    wait(0.1)
    times = []
    for position in [*range(60, 140, 2), *range(141, 60, -2)]:
        start = time.perf_counter()
        move(position)
        # A graphics scene takes one round to note what changed, and its view another to paint it.
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def ours(**options):
    window = open_window(**options)
    slider = window.findChild(QSlider, "bias-slider")
    slider.setSliderDown(True)
    return window, slider.setValue


def bare():
    view = pg.GraphicsLayoutWidget(size=(620, 560), show=True)
    x, curves = np.linspace(-8, 8, 200), []
    for row in range(2):
        plot = view.addPlot(row=row, col=0)
        plot.showGrid(x=True, y=True)
        plot.setRange(xRange=(-8, 8), yRange=(0, 1 / (1 + 3 * row)))
        curves.append(plot.plot(pen=pg.mkPen("c", width=2), antialias=True))
    wait(1)

    def move(position):
        a = 1 / (1 + np.exp(10 - x - position / 10))
        curves[0].setData(x, a)
        curves[1].setData(x, a * (1 - a))

    return view, move


cases = {"Sigmoid": ours(), "Nine curves": ours(overlays=al.ACTIVATIONS[3:11]), "Bare pyqtgraph": bare()}
rounds = np.array([[median_milliseconds(*case) for case in cases.values()] for _ in range(15)])
times, ratios = np.median(rounds, axis=0), np.median(rounds / rounds[:, -1:], axis=0)
table(
    ["Redraw", "Milliseconds", "Ratio"],
    ((name, f"{each:.1f}", f"{ratio:.2f}×") for name, each, ratio in zip(cases, times, ratios, strict=True)),
)
for window, _ in cases.values():
    window.close()

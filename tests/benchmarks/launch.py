"""From starting the process to the end of the first paint, against a bare pyqtgraph window."""

import statistics
import subprocess
import sys
import time

from measuring import table

BARE = """
import os, pyqtgraph as pg
from PySide6.QtCore import QTimer
class Bare(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: os._exit(0))
app = pg.mkQApp()
window = Bare()
window.plot([0, 1, 4])
window.show()
app.exec()
"""
OURS = """
import os
from activation_lab import cli
from activation_lab.cli.system_check import load_qt
load_qt()
from activation_lab.view.window import MainWindow
MainWindow._announce_first_paint = lambda self: os._exit(0)
cli.main([])
"""


def launch(script):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", script], check=True)
    return time.perf_counter() - start


ours, bare = map(statistics.median, zip(*((launch(OURS), launch(BARE)) for _ in range(9)), strict=True))
table(["Ours", "Bare pyqtgraph", "Ratio"], [(f"{ours:.2f} s", f"{bare:.2f} s", f"{ours / bare:.2f}×")])

"""Training at full speed with everything drawn, against the same training with no window."""

import time

from measuring import open_window, seconds, table, wait
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

import activation_lab as al
from activation_lab.model.picture_settings import PICTURE_VIEWS

DURATION = 5
VIEW_PLOTS = {
    "space": "space-plot",
    "kinks": "kinks-plot",
    "pieces": "pieces-sum-plot",
    "by_hand": "by-hand-working",
    "over_time": "time-gradients-plot",
}


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def measure(hidden, view="", **options):
    settings = {"activation": "tanh", "hidden": hidden, "dataset": "curve" if view == "pieces" else "circle"}
    if options.get("picture_view"):
        settings |= {"dataset": "digits", "samples": 4000}
    alone = 800 / seconds(lambda: al.train(epochs=800, **settings))
    window = open_window(**settings, **options)
    counter = PaintCounter(window)
    if view:
        window.store.edit({"network.view": view})
        window.show_page("network")
    plot = window.findChild(QWidget, VIEW_PLOTS[view]) if view else window.page.training.map
    (plot if view == "by_hand" else plot.viewport()).installEventFilter(counter)
    window.trainer.set_speed("Full speed")
    window.trainer.play()
    wait(1)
    start, epoch, counter.count = time.perf_counter(), window.store.lab.progress.epoch, 0
    wait(DURATION)
    elapsed = time.perf_counter() - start
    speed = (window.store.lab.progress.epoch - epoch) / elapsed
    window.close()
    pictures = f"digits: {options['picture_view']}" if "picture_view" in options else ""
    linked = "a neuron linked" if "linked" in options else ""
    name = ", ".join(filter(None, [",".join(map(str, hidden)), linked, view, pictures]))
    return name, f"{speed:.0f}", f"{speed / alone:.0%}", f"{counter.count / elapsed:.0f}"


CASES = [((4, 2), {}), ((8, 8), {}), ((8,) * 6, {}), ((4, 2), {"linked": (1, 1)}), ((8,) * 6, {"linked": (1, 1)})]
CASES += [((8, 8), {"view": view}) for view in VIEW_PLOTS]
CASES += [((32,), {"picture_view": view, "drawing": (20, 10, 80, 10, 40, 90)}) for view in PICTURE_VIEWS]
table(
    ["Hidden layers", "Epochs a second", "Of the speed with no window", "Frames a second"],
    (measure(hidden, **options) for hidden, options in CASES),
)

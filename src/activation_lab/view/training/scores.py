"""The live numbers beside the map."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.core.analysis.network.inspection import awaits_statistics
from activation_lab.core.text.metrics import METRIC_KEYS, Readout, readouts
from activation_lab.view.look import look
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, explain, label, row
from activation_lab.view.widgets.live_label import LiveLabel


class _Metric(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.name, self.value, self.remark = label(kind="hint"), label(kind="figure"), label(kind="hint")
        self.lines = boxed(column(self.name, LiveLabel(self.value), self.remark, spacing=0, margins=(4, 0)))
        """What a lesson hides. The whole is shown or hidden by whether the number applies."""
        self.setLayout(column(self.lines))
        self.hide()

    def minimumSizeHint(self) -> QSize:
        """Room for any usual value, so that nothing moves as it changes."""
        return super().minimumSizeHint().expandedTo(QSize(look().theme.text_width("00 of 000") * 7 // 5, 0))

    def show_readout(self, readout: Readout | None) -> None:
        self.setVisible(readout is not None)
        if readout:
            self.name.setText(readout.name)
            self.value.setText(readout.value)
            self.remark.setText(readout.remark)
            self.remark.setVisible(bool(readout.remark))
            if readout.help != self.accessibleDescription():
                explain(self, readout.name, readout.help)


class Scores(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.metrics = {key: _Metric(self) for key in METRIC_KEYS}
        as_control(self, "figures")
        for key in ("saturated", "active", "dead"):
            as_control(self.metrics[key].lines, "unit_figures")
        self._leak = Button(
            "Add a leak", "Turn these ReLUs into leaky ones, keeping every weight.", self._add_leak, "link"
        )
        self._leak.setObjectName("leak-button")
        as_control(self._leak, "leak")
        self._leak_offer = boxed(row(self._leak, STRETCH))
        self._leak_offer.hide()
        self._grid, self._columns = QGridLayout(), 1
        self._grid.setSpacing(1)
        self.setLayout(column(self._grid, self._leak_offer, STRETCH, spacing=1))
        self._placed: object = None
        subscribe(self, store, self._redraw, lambda: (store.metrics, store.experiment.map_output), live=True)

    def set_slim(self, slim: bool) -> None:
        self._columns = 2 if slim else 1
        self._place()

    def _place(self) -> None:
        shown = [each for each in self.metrics.values() if not each.isHidden()]
        if (shown, self._columns) != self._placed:
            self._placed = shown, self._columns
            for index, each in enumerate(shown):
                self._grid.removeWidget(each)
                self._grid.addWidget(each, *divmod(index, self._columns), Qt.AlignmentFlag.AlignTop)

    def _add_leak(self) -> None:
        self._store.change(lambda lab: lab.with_leak(), "add a leak")

    def _redraw(self) -> None:
        metrics = self._store.metrics
        if metrics is None:
            for each in self.metrics.values():
                each.value.setText("…")
            return
        self._leak_offer.setVisible(bool(metrics.dead_count) and self._store.lab.can_leak)
        lab = self._store.lab
        architecture = lab.config.architecture
        waiting = awaits_statistics(architecture, lab.progress.parameters)
        found = readouts(metrics, lab.data, lab.plane.output, architecture.options, waiting)
        for key, each in self.metrics.items():
            each.show_readout(found.get(key))
        self._place()

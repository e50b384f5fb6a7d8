"""Live training: the buttons, the map, the figures, the network and the plots beneath it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import SPEEDS, Trainer
from activation_lab.core.text.diagnostics import explain_trouble
from activation_lab.view.network.detail_tabs import DetailTabs
from activation_lab.view.network.network_panel import NetworkPanel
from activation_lab.view.plots.decision_map import LIVE_MILLISECONDS, STILL_MILLISECONDS, DecisionMap
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, as_control, boxed, column, label, row
from activation_lab.view.widgets.live_label import LiveLabel
from activation_lab.view.widgets.messages import Banner

from .data_panel import DataPanel

_WIDEST_TRAIN_BUTTON = 220


class TrainingCard(QWidget):
    def __init__(self, store: Store, trainer: Trainer) -> None:
        super().__init__()
        self._store, self._trainer = store, trainer
        self._hovered: tuple[int, int] | None = None
        self.epoch = label(kind="muted")
        self.epoch.setObjectName("epoch-label")
        self.epoch.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.train_button = Button("Train", "Start or pause training (Ctrl+T).", trainer.toggle, "primary", "play")
        step = Button("Step", "Train for one epoch: one pass over the training points (Ctrl+E).", trainer.step)
        reset = Button("Reset", "Go back to epoch 0 with the same starting weights (Ctrl+R).", trainer.reset)
        speeds = ", ".join(f"{name} {rate:g}" for name, rate in list(SPEEDS.items())[:-1])
        self.speed = Combo("Speed", f"Epochs a second: {speeds}, or as many as possible.")
        self.speed.setMinimumContentsLength(7)
        self.settings_button = Button(
            "Settings", "Show or hide the settings of the network, its data and its learning."
        )
        self.enlarge_button = Button("Enlarge", "Let training fill the page, or go back.", kind="icon", glyph="enlarge")
        self.map = DecisionMap()
        self.data_panel = DataPanel(store, trainer, self.map)
        self.network = NetworkPanel(store)
        self.details = DetailTabs(store)
        self.trouble = Banner("warning")
        named: dict[str, QWidget] = {
            "train-button": self.train_button,
            "step-button": step,
            "reset-button": reset,
            "speed-choice": self.speed,
            "settings-button": self.settings_button,
            "enlarge-button": self.enlarge_button,
            "boundary-plot": self.map,
        }
        for name, widget in named.items():
            widget.setObjectName(name)
            as_control(widget, name.partition("-")[0])
        self.settings_button.setCheckable(True)
        self.enlarge_button.setCheckable(True)

        buttons = row(self.train_button, step, reset, self.speed, STRETCH, self.settings_button, spacing=5)
        buttons.setStretch(0, 1)
        self.train_button.setMaximumWidth(_WIDEST_TRAIN_BUTTON)
        heading = row(label("LIVE TRAINING", "section"), LiveLabel(self.epoch), self.enlarge_button)
        heading.setStretch(1, 1)
        self._top = boxed(
            column(
                heading,
                buttons,
                self.trouble,
                spacing=4,
            )
        )
        picture = row(self.map, self.data_panel, spacing=0)
        picture.setStretch(0, 1)
        self._picture = boxed(picture)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(18)
        self._grid.setVerticalSpacing(2)
        self._arrange()

        self.enlarge_button.toggled.connect(self._arrange)
        self.details.tab_changed.connect(self._arrange)
        self.details.point_changed.connect(self._draw_map)
        self.network.diagram.neuron_hovered.connect(self._show_neuron)
        self.map.clicked.connect(self._pick_point)
        self.speed.currentIndexChanged.connect(lambda: trainer.set_speed(self.speed.currentData()))
        trainer.state_changed.connect(self._show_state)
        subscribe(self, store, self._redraw, self._shown_part, live=True)
        store.settled.connect(self._draw_map)
        self._show_state()

    def _arrange(self) -> None:
        """One column; or, enlarged, the network on the right at full height."""
        enlarged, table = self.enlarge_button.isChecked(), self.details.shows_table
        self.enlarge_button.set_glyph("shrink" if enlarged else "enlarge")
        for place, widget in enumerate((self._top, self._picture, self.network, self.details)):
            self._grid.removeWidget(widget)
            self._grid.addWidget(widget, *((0, 1, 4, 1) if enlarged and widget is self.network else (place, 0, 1, 1)))
        self.network.setVisible(enlarged or not table)
        for place, share in enumerate((0, 44, 0, 44 if table else 30) if enlarged or table else (0, 44, 32, 25)):
            self._grid.setRowStretch(place, share)
        self._grid.setColumnStretch(0, 37)
        self._grid.setColumnStretch(1, 63 if enlarged else 0)

    def _shown_part(self) -> object:
        lab, now = self._store.lab, self._store.experiment
        return (
            lab.progress,
            lab.data,
            lab.config,
            self._store.metrics,
            now.show_test,
            now.hard_map,
            now.map_inputs,
            now.map_output,
        )

    def _redraw(self) -> None:
        self.epoch.setText(f"epoch {self._store.lab.progress.epoch}")
        self._draw_map()
        self._explain()

    def _draw_map(self) -> None:
        if self.isVisible():
            lab, moving = self._store.lab, self._trainer.running or self._store.in_gesture
            sizes, hovered = lab.config.architecture.sizes, self._hovered
            neuron = hovered if hovered and hovered[0] < len(sizes) and hovered[1] < sizes[hovered[0]] else None
            self.map.show_lab(lab, LIVE_MILLISECONDS if moving else STILL_MILLISECONDS, neuron, self.details.picked_row)

    def _explain(self) -> None:
        lab, metrics = self._store.lab, self._store.metrics
        trouble = explain_trouble(lab.config, lab.data, lab.progress, metrics)
        self.trouble.say(" ".join(filter(None, [self._trainer.notice, trouble])))

    def _show_state(self) -> None:
        running = self._trainer.running
        self.train_button.setText("Pause" if running else "Train")
        self.train_button.setAccessibleName(self.train_button.text())
        self.train_button.set_glyph("pause" if running else "play")
        self.speed.offer({name: name for name in SPEEDS}, self._trainer.speed)
        if self.isVisible():
            self._redraw()

    def _show_neuron(self, neuron: tuple[int, int] | None) -> None:
        self._hovered = neuron
        self._draw_map()

    def _pick_point(self, point: tuple[float, float]) -> None:
        if self.details.picked_row is not None and self.map.plane:
            self.details.pick_row(self.map.plane.nearest_training_row(*point))

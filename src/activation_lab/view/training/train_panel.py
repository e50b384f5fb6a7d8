"""The controls of a run: Train, Step and the learning rate, with the epoch and the speed."""

import math

from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import LAST_EPOCH, SPEEDS, Trainer
from activation_lab.core.text.diagnostics import explain_trouble
from activation_lab.view.look import look
from activation_lab.view.panels.choice import PanelChoice
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, as_control, boxed, column, label, row
from activation_lab.view.widgets.bound import number_for
from activation_lab.view.widgets.field import Field
from activation_lab.view.widgets.live_label import LiveLabel
from activation_lab.view.widgets.messages import Banner, ErrorLine

_SPEED_NAMES = {name: name if name.endswith("speed") else f"{name} speed" for name in SPEEDS}
_WIDEST_RATE = 260


class TrainPanel(Panel):
    def __init__(self, store: Store, trainer: Trainer, choice: PanelChoice) -> None:
        super().__init__()
        self._store, self._trainer, self._choice = store, trainer, choice
        self._slim = False
        self.epoch = label(kind="muted")
        self.epoch.setObjectName("epoch-label")
        self.train_button = Button("Train", "Start or pause training (Ctrl+T).", trainer.toggle, "primary", "play")
        step = Button("Step", "Train for one epoch: one pass over the training points (Ctrl+E).", trainer.step)
        reset = Button("Start over", "Go back to epoch 0 with the same starting weights (Ctrl+R).", trainer.reset)
        speeds = ", ".join(f"{name} {rate:g}" for name, rate in list(SPEEDS.items())[:-1])
        self.speed = Combo("Speed", f"Epochs a second: {speeds}, or as many as possible.")
        self.speed.setProperty("kind", "quiet")
        self.settings_button = Button(
            "Settings", "Show or hide the settings of the network, its data and its learning.", kind="link"
        )
        self.settings_button.setCheckable(True)
        self._error, self.trouble = ErrorLine(), Banner("warning")
        as_control(self.trouble, "advice")
        self.last_epoch = Field(LAST_EPOCH.label, LAST_EPOCH.help, self._set_last_epoch)
        self.last_epoch.setPlaceholderText("∞")
        self.last_epoch.setProperty("kind", "quiet")
        self.last_epoch.setObjectName("train-to-field")
        train_to = boxed(row(label("train to", "muted"), self.last_epoch, spacing=4))
        as_control(train_to, "train_to")
        named: dict[str, QWidget] = {
            "train-button": self.train_button,
            "step-button": step,
            "reset-button": reset,
            "speed-choice": self.speed,
            "settings-button": self.settings_button,
        }
        for name, widget in named.items():
            widget.setObjectName(name)
            as_control(widget, name.partition("-")[0])

        self._rate, self._counter = number_for(store, "learning_rate"), LiveLabel(self.epoch)
        self._extras = boxed(row(train_to, self.speed, self.settings_button, spacing=4))
        buttons = row(row(self.train_button, step, reset, spacing=4), self._rate, STRETCH, spacing=10)
        buttons.setStretch(1, 1)
        status = row(self._counter, self._extras)
        status.setStretch(0, 1)
        self._rows = column(buttons, status, spacing=0)
        self._whole = column(self._rows, self._error, self.trouble, spacing=3)
        self.set_body(self._whole)

        self.settings_button.clicked.connect(lambda wanted: choice.tick("settings", wanted))
        self.speed.currentIndexChanged.connect(lambda: trainer.set_speed(self.speed.currentData()))
        choice.changed.connect(self._follow_choice)
        trainer.state_changed.connect(self._show_state)
        look().changed.connect(self._fit_widths)
        subscribe(self, store, self._redraw, lambda: (store.lab.progress, store.lab.config, store.metrics), live=True)
        self._fit_widths()
        self._show_state()

    def set_slim(self, slim: bool) -> None:
        """A slim row lies along the foot of the page, so its warnings go above it and the buttons hold still."""
        ways = QBoxLayout.Direction
        self._slim = slim
        self._show_extras()
        if slim != (self._rows.direction() == ways.LeftToRight):
            self._rows.setDirection(ways.LeftToRight if slim else ways.TopToBottom)
            self._rows.setSpacing(12 if slim else 0)
            self._rows.setStretch(0, 2 * slim)
            self._rows.setStretch(1, int(slim))
            self._whole.setDirection(ways.BottomToTop if slim else ways.TopToBottom)

    def _show_extras(self) -> None:
        """A talk does without them, unless they hold the reason why training will stop."""
        self._extras.setVisible(not (self._slim and self._choice.presenting and math.isinf(self._trainer.last_epoch)))

    def _fit_widths(self) -> None:
        """Neither the word on the button nor the count of epochs may move their neighbours."""
        scale, width = look().theme.scale, look().theme.text_width
        self.train_button.setFixedWidth(width("Pause") + round(42 * scale))
        self.last_epoch.setFixedWidth(width("00000") + 12)
        self.speed.setFixedWidth(width(_SPEED_NAMES["Normal"]) + 22)
        self._counter.setMinimumWidth(width("epoch 00000"))
        self._rate.setMinimumWidth(width("Learning rate−0.00000") + 20)
        self._rate.setMaximumWidth(round(_WIDEST_RATE * scale))

    def _follow_choice(self) -> None:
        self.settings_button.setChecked("settings" in self._choice.shown)
        self._redraw()

    def _set_last_epoch(self, text: str) -> None:
        self._error.attempt(lambda: self._trainer.set_last_epoch(LAST_EPOCH.check(text) if text.strip() else math.inf))

    def _redraw(self) -> None:
        lab = self._store.lab
        self.epoch.setText(f"epoch {lab.progress.epoch}")
        # A run that has stopped by itself needs its reason, even beside an open question.
        hidden = "advice" in self._choice.hidden_controls or (self._choice.asking and not lab.progress.diverged)
        trouble = "" if hidden else explain_trouble(lab.config, lab.data, lab.progress, self._store.metrics)
        self.trouble.say(" ".join(filter(None, [self._trainer.notice, trouble])))

    def _show_state(self) -> None:
        trainer = self._trainer
        self.train_button.setText("Pause" if trainer.running else "Train")
        self.train_button.setAccessibleName(self.train_button.text())
        self.train_button.set_glyph("pause" if trainer.running else "play")
        self.speed.offer(_SPEED_NAMES, trainer.speed)
        self.last_epoch.show_text("" if math.isinf(trainer.last_epoch) else f"{trainer.last_epoch:.0f}")
        self._show_extras()
        self._redraw()

"""Lays out the Softmax page."""

from activation_lab.core.text.softmax import describe_logits
from activation_lab.model.page_readings import softmax_readings
from activation_lab.model.tasks import TASKS
from activation_lab.view.page import Controllers, Page
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Card, column, row
from activation_lab.view.widgets.bound import segments_for
from activation_lab.view.widgets.maths import Maths
from activation_lab.view.widgets.messages import Banner

from .chooser import Chooser, task_panel
from .from_network import FromNetwork
from .logits_panel import LogitsPanel
from .shares import Shares
from .slopes import Slopes

_HINTS = {
    "probabilities": "Drag one logit: every softmax share depends on it, but only one sigmoid does.",
    "network": "Try a point deep inside a class, then one near a boundary.",
    "chooser": "The task decides the output function and the loss. The hidden layers are a freer choice.",
}


class SoftmaxPage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        store = self.store
        self.logits, self.tasks = LogitsPanel(store), task_panel(store)
        self.shares, self.slopes, self.network = Shares(store), Slopes(store), FromNetwork(controllers)
        self.chooser = Chooser(store, lambda: self.page_wanted.emit("workbench"))
        self.finding = Banner("info")
        self.finding.setObjectName("softmax-finding")
        self._formula = Maths(height=30)
        self.shares.steps.formula = r"p_i = e^{z_i / T} \,/\, (e^{z_1 / T} + \cdots + e^{z_n / T})"
        views = segments_for(store, "softmax.view")
        for key, button in views.buttons.items():
            button.setObjectName(f"softmax-{key}-button")
        side, main = Card(width=248), Card()
        side.setLayout(column(self.logits, self.tasks, margins=(12, 8)))
        heading = row(self._formula, views)
        heading.setStretch(0, 1)
        body = column(heading, self.finding, self.shares, self.slopes, self.network, self.chooser, margins=(14, 8))
        for place in range(2, body.count()):
            body.setStretch(place, 1)
        main.setLayout(body)
        self.setLayout(row(side, main, spacing=8))
        self._redraw()
        subscribe(self, store, self._redraw, lambda: store.experiment.softmax)

    def readings(self) -> dict[str, float]:
        return softmax_readings(self.store.experiment.softmax)

    def _redraw(self) -> None:
        settings = self.store.experiment.softmax
        choosing = settings.view == "chooser"
        shown = {
            self.logits: not choosing,
            self.shares: not choosing,
            self.slopes: settings.view == "probabilities",
            self.network: settings.view == "network",
            self.tasks: choosing,
            self.chooser: choosing,
        }
        # Hiding comes first, or for a moment both views would claim room and enlarge the window.
        for widget in sorted(shown, key=shown.__getitem__):
            widget.setVisible(shown[widget])
        self._formula.set_latex("" if choosing else self.shares.steps.formula)
        self.finding.say(TASKS[settings.task].question if choosing else describe_logits(settings.worked))
        self.say(_HINTS[settings.view])


build = SoftmaxPage

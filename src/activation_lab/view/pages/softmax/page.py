"""Lays out the Softmax page."""

from activation_lab.core.text.softmax import describe_logits
from activation_lab.model.lessons.page_readings import softmax_readings
from activation_lab.model.tasks import TASKS
from activation_lab.view.page import Controllers, Page
from activation_lab.view.panels.arrangement import Part, above, beside, one
from activation_lab.view.panels.board import Room
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import column, row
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
_SHARES, _SLOPES = ("steps", "softmax", "sigmoids"), ("curves", "jacobian", "cross_entropy")
_LEFT_OUT = {
    "probabilities": ("network", "chooser", "tasks"),
    "network": (*_SLOPES, "chooser", "tasks"),
    "chooser": (*_SHARES, *_SLOPES, "network", "logits"),
}
_WIDTH_FOR_A_ROW, _MOST_LOGITS_IN_A_ROW = 1100, 3


def _arrange(room: Room, logit_count: int) -> Part:
    shares, slopes = (beside(*map(one, names, (36, 32, 32)), gap=12) for names in (_SHARES, _SLOPES))
    if len(room.shown.intersection((*_SHARES, *_SLOPES))) == 2:
        shares, slopes = beside(*map(one, (*_SHARES, *_SLOPES)), gap=12), beside()
    main = above(one("summary", 0), shares, slopes, one("network"), one("chooser"), card=True, gap=6)
    if (room.large or room.width < _WIDTH_FOR_A_ROW) and logit_count <= _MOST_LOGITS_IN_A_ROW:
        controls = one("logits", 0, slim=True, card=True)
        return above(beside(one("tasks", width=240, card=True), main), controls)
    return beside(above(one("logits"), one("tasks"), width=240, card=True), main)


class SoftmaxPage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers, "softmax")
        store = self.store
        self.logits, self.tasks = LogitsPanel(store), task_panel(store)
        self.shares, self.slopes, self.network = Shares(store, self), Slopes(store, self), FromNetwork(controllers)
        self.chooser = Chooser(store, lambda: self.page_wanted.emit("workbench"))
        self.finding = Banner("info")
        self.finding.setObjectName("softmax-finding")
        self._logit_count = 0
        self._formula = Maths(height=30)
        self.shares.steps.formula = r"p_i = e^{z_i / T} \,/\, (e^{z_1 / T} + \cdots + e^{z_n / T})"
        views = segments_for(store, "softmax.view")
        for key, button in views.buttons.items():
            button.setObjectName(f"softmax-{key}-button")
        views.chosen.connect(self._begin_view)
        heading = row(self._formula, views)
        heading.setStretch(0, 1)
        own = {name: Panel() for name in ("network", "chooser")}
        own["network"].set_plot(self.network)
        own["chooser"].set_plot(self.chooser)
        own |= {
            "logits": self.logits,
            "tasks": Panel(column(self.tasks)),
            "summary": Panel(column(heading, self.finding)),
        }
        self.set_panels(own | self.shares.panels | self.slopes.panels, lambda room: _arrange(room, self._logit_count))
        self._redraw()
        self.choice.changed.connect(self._hint)
        subscribe(self, store, self._redraw, lambda: store.experiment.softmax)

    def readings(self) -> dict[str, float]:
        return softmax_readings(self.store.experiment.softmax)

    def _redraw(self) -> None:
        settings = self.store.experiment.softmax
        choosing = settings.view == "chooser"
        self.choice.leave_out(frozenset(_LEFT_OUT[settings.view]))
        if len(settings.logits) != self._logit_count:
            self._logit_count = len(settings.logits)
            self.board.arrange()
        self._formula.set_latex("" if choosing else self.shares.steps.formula)
        self.finding.say(TASKS[settings.task].question if choosing else describe_logits(settings.worked))
        self._hint()

    def _begin_view(self, view: str) -> None:
        if view == "network":
            self.network.begin()

    def _hint(self) -> None:
        self.say(_HINTS[self.store.experiment.softmax.view] if self.choice.advises else "")


build = SoftmaxPage

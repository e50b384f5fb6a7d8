"""Lays out the Depth page."""

from activation_lab.controller.depth.study import DepthStudy
from activation_lab.core.analysis.depth.stack import POINTS
from activation_lab.core.text.depth import describe_flows, why_no_collapse
from activation_lab.model.lessons.page_readings import cost_readings, depth_readings
from activation_lab.view.page import Controllers, Page
from activation_lab.view.panels.arrangement import Part, above, beside, one
from activation_lab.view.panels.board import Room
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, column, label, row
from activation_lab.view.widgets.bound import segments_for
from activation_lab.view.widgets.function_ticks import FunctionTicks
from activation_lab.view.widgets.messages import Banner

from .collapse_view import CollapseView
from .cost_view import CostView
from .layer_views import Distributions, Units
from .sizes import Sizes
from .stack_panel import StackPanel

_WORKING = "Working it out…"
_WIDTH_FOR_A_ROW = 830


def _arrange(room: Room) -> Part:
    sizes = beside(one("signal"), one("gradient"), share=52, gap=12)
    plots = above(one("summary", 0), sizes, one("view", 48), card=True, gap=6)
    if (room.large or not room.has("view")) and not room.has("functions") and room.width >= _WIDTH_FOR_A_ROW:
        return above(plots, one("stack", 0, slim=True, card=True))
    return beside(above(one("functions"), one("stack", 0), width=240, card=True), plots)


class DepthPage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers, "depth")
        store = self.store
        self.study = DepthStudy(store, controllers.background, self)
        self.functions = FunctionTicks(store, "depth.activations")
        self.sizes, self.distributions, self.units = Sizes(), Distributions(), Units()
        self.collapse, self.cost = CollapseView(), CostView(self.study.measure_cost)
        self._views = {
            "distribution": self.distributions,
            "units": self.units,
            "collapse": self.collapse,
            "cost": self.cost,
        }
        self.finding, self._notice = Banner("info"), Banner("warning")
        self.finding.setObjectName("depth-finding")
        self.status = label(kind="muted")
        self._drawn: object = None

        views = segments_for(store, "depth.view")
        for key, button in views.buttons.items():
            button.setObjectName(f"depth-{key}-button")
        heading = row(views, STRETCH, self.status)
        body = column(heading)
        for view in self._views.values():
            body.addWidget(view, 1)
            view.hide()
        panels = {
            "functions": Panel(column(self.functions)),
            "stack": StackPanel(store),
            "summary": Panel(column(self._notice, self.finding)),
            "view": Panel(body, heading),
        }
        self.set_panels(panels | self.sizes.panels, _arrange)
        self.study.changed.connect(self._redraw)
        self.study.changed.connect(self.readings_changed)
        subscribe(self, store, self.study.refresh, lambda: self.study.request)
        subscribe(self, store, self._redraw, lambda: store.experiment.depth.view)
        self.say(f"Nothing is trained here: {POINTS} random inputs pass through freshly drawn layers.")

    def work_out(self) -> None:
        if self.store.experiment.depth.view == "cost":
            self.study.measure_cost()

    def readings(self) -> dict[str, float]:
        study, result = self.study, self.study.result
        measured = depth_readings(result.flows, result.collapse, result.plain) if study.current else {}
        return measured | cost_readings(study.costs, self.store.experiment)

    def _redraw(self) -> None:
        study, view = self.study, self.store.experiment.depth.view
        result, asked = study.result, study.computed_for or study.request
        layers = asked.stack.layers
        self._notice.say(study.notice)
        self.status.setText("" if study.current or study.notice else _WORKING)
        self.cost.show_costs(study.costs, asked.activations, study.timing)
        if self._drawn == (result, view):
            return
        self._drawn = (result, view)
        self.finding.say(describe_flows(result.flows, result.plain) if study.computed_for else _WORKING)
        self.sizes.show_flows(result.flows, result.plain, asked.stack)
        for key in sorted(self._views, key=view.__eq__):
            self._views[key].setVisible(key == view)
        if view == "distribution":
            self.distributions.show_flows(result.flows, layers)
        elif view == "units":
            self.units.show_flows(result.flows, layers)
        elif view == "collapse":
            if result.collapse and asked.linear:
                self.collapse.show_collapse(result.collapse, asked.linear, asked.stack)
            else:
                self.collapse.show_message(why_no_collapse(asked.stack.options) if study.current else _WORKING)


build = DepthPage

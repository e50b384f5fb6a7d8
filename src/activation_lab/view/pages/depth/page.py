"""Lays out the Depth page."""

import math

import numpy as np

from ....controller.depth_study import DepthStudy
from ....core.depth import POINTS, Flow
from ....core.depth_words import finding
from ...following import follow
from ...page import Controllers, Page
from ...widgets.basics import STRETCH, Card, column, frame, label, row
from ...widgets.bound import control_for, number_for, segments_for
from ...widgets.function_ticks import FunctionTicks
from ...widgets.messages import Banner
from .collapse_view import CollapseView
from .cost_view import CostView
from .layer_views import Distributions, Units
from .sizes import Sizes

_WORKING = "Working it out…"
_TOO_LARGE = "With weights this large even 64-bit numbers overflow. Lower the gain or the number of layers."


class DepthPage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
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

        controls = column(
            label("STACK", "section"),
            *(number_for(store, f"depth.{name}") for name in ("layers", "width")),
            control_for(store, "depth.init"),
            number_for(store, "depth.gain", resets=True),
            control_for(store, "depth.seed"),
            margins=(4, 0),
        )
        side, main = Card(width=248), Card()
        left = column(self.functions, frame("rule"), controls, margins=(8, 10))
        left.setStretch(0, 1)
        side.setLayout(left)
        views = segments_for(store, "depth.view")
        for key, button in views.buttons.items():
            button.setObjectName(f"depth-{key}-button")
        body = column(self._notice, self.finding, self.sizes, row(views, STRETCH, self.status), margins=(14, 10))
        body.setStretch(2, 52)
        for view in self._views.values():
            body.addWidget(view, 48)
            view.hide()
        main.setLayout(body)
        self.setLayout(row(side, main, spacing=8))
        self.study.changed.connect(self._redraw)
        self.study.changed.connect(self.readings_changed)
        follow(self, store, self.study.refresh, lambda: self.study.question)
        follow(self, store, self._redraw, lambda: store.experiment.depth.view)
        self.say(f"Nothing is trained here: {POINTS} random inputs pass through freshly drawn layers. Try the gain.")

    def work_out(self) -> None:
        if self.store.experiment.depth.view == "cost":
            self.study.measure_cost()

    def readings(self) -> dict[str, float]:
        experiment, study = self.store.experiment, self.study
        found: dict[str, float | None] = {
            f"{function.name}_nanoseconds": cost
            for function, cost in study.costs.items()
            if function.name in experiment.function_keys and function == experiment.function(function.name)
        }
        if study.current:
            for flow in study.answer.flows:
                found |= {f"{flow.activation.name}_{name}": value for name, value in _headlines(flow).items()}
            found["collapse_error"] = study.answer.collapse.error if study.answer.collapse else None
        return {name: float(value) for name, value in found.items() if value is not None and math.isfinite(value)}

    def _redraw(self) -> None:
        study, view = self.study, self.store.experiment.depth.view
        answer, asked = study.answer, study.answered or study.question
        layers = asked.stack.layers
        self._notice.say(study.notice)
        self.status.setText("" if study.current or study.notice else _WORKING)
        self.cost.show_costs(study.costs, asked.activations, study.timing)
        if self._drawn == (answer, view):
            return
        self._drawn = (answer, view)
        self.finding.say(finding(answer.flows) if study.answered else _WORKING)
        self.sizes.show_flows(answer.flows, layers)
        for key in sorted(self._views, key=view.__eq__):
            self._views[key].setVisible(key == view)
        if view == "distribution":
            self.distributions.show_flows(answer.flows, layers)
        elif view == "units":
            self.units.show_flows(answer.flows, layers)
        elif view == "collapse":
            self.collapse.show_collapse(answer.collapse, layers, _TOO_LARGE if study.current else _WORKING)


def _headlines(flow: Flow) -> dict[str, float | None]:
    return {
        "gradient_ratio": flow.gradient_ratio,
        "gradient_factor_per_layer": flow.gradient_factor,
        "last_signal": flow.signal[-1],
        "largest": flow.largest,
        "overflow_layer": flow.overflow_layer,
        "active_share": np.mean(flow.active[1:]),
        "dead_share": np.mean(flow.dead[1:]),
        "saturated_share": np.mean(flow.saturated[1:]),
    }


build = DepthPage

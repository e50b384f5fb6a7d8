"""The window's pages and their panels. Each page has a folder of the same name in view/pages."""

from collections.abc import Mapping
from typing import NamedTuple


class PanelInfo(NamedTuple):
    title: str
    driven_by: tuple[str, ...] = ()
    """The panels of controls that stay beneath it when it fills the page. With none, it cannot."""
    hidden_by: tuple[str, ...] = ()
    """The controls whose hiding takes the whole panel away."""
    usual: bool = True
    """On show until someone chooses otherwise."""
    presented: bool = True
    """Likewise while presenting."""


class PageInfo(NamedTuple):
    title: str
    help: str
    panels: Mapping[str, PanelInfo]


_NEURON, _TRAIN = ("functions", "sliders"), ("train",)
_SETTINGS = PanelInfo("Settings", hidden_by=("settings",), usual=False)
_CONTROLS = PanelInfo("Training controls", hidden_by=("training",))
_WORKBENCH = {
    "functions": PanelInfo("Function list", hidden_by=("activation",)),
    "sliders": PanelInfo("Sliders"),
    "equation": PanelInfo("Neuron", hidden_by=("curves",)),
    "function": PanelInfo("Function", _NEURON, ("curves", "function_plot")),
    "derivative": PanelInfo("Derivative", _NEURON, ("curves", "derivative_plot")),
    "train": _CONTROLS,
    "map": PanelInfo("Map", _TRAIN, ("training", "boundary")),
    "metrics": PanelInfo("Data and scores", hidden_by=("training",)),
    "network": PanelInfo("Network", _TRAIN, ("training", "network"), presented=False),
    "loss": PanelInfo("Loss", _TRAIN, ("training", "loss_tab"), presented=False),
    "settings": _SETTINGS,
}
_NETWORK = {
    "network": PanelInfo("Network", (*_NEURON, *_TRAIN), ("network",)),
    "map": PanelInfo("Map", (*_NEURON, *_TRAIN), ("boundary",)),
    "metrics": PanelInfo("Data and scores", presented=False),
    "view": PanelInfo("View", (*_NEURON, *_TRAIN)),
    "sliders": PanelInfo("Linked neuron’s sliders"),
    "functions": PanelInfo("Function", hidden_by=("activation",)),
    "train": _CONTROLS,
    "settings": _SETTINGS,
}
_LOGITS, _STACK = ("logits",), ("functions", "stack")
_SOFTMAX = {
    "logits": PanelInfo("Logits"),
    "tasks": PanelInfo("Task"),
    "summary": PanelInfo("Views and summary"),
    "steps": PanelInfo("Step by step", _LOGITS, ("softmax_steps",)),
    "softmax": PanelInfo("Softmax", _LOGITS, ("softmax_bars",)),
    "sigmoids": PanelInfo("Sigmoids", _LOGITS, ("sigmoid_bars",)),
    "curves": PanelInfo("Moving one logit", _LOGITS, ("softmax_curves",), presented=False),
    "jacobian": PanelInfo("Jacobian", _LOGITS, ("jacobian",), presented=False),
    "cross_entropy": PanelInfo("Cross-entropy", _LOGITS, ("cross_entropy",), presented=False),
    "network": PanelInfo("From a network", _LOGITS),
    "chooser": PanelInfo("Which output?", ("tasks",)),
}
_DEPTH = {
    "functions": PanelInfo("Function list", hidden_by=("depth.activations",), presented=False),
    "stack": PanelInfo("Stack"),
    "summary": PanelInfo("Summary"),
    "signal": PanelInfo("Signal", _STACK, ("depth_signal",)),
    "gradient": PanelInfo("Gradient", _STACK, ("depth_gradient",)),
    "view": PanelInfo("View", _STACK),
}
_RACE = ("start",)
_COMPARE = {
    "functions": PanelInfo("Function list", hidden_by=("compare.activations",), presented=False),
    "race_settings": PanelInfo("Race settings", presented=False),
    "start": PanelInfo("Race button"),
    "rates": PanelInfo("Learning rates", _RACE, ("race_rates",)),
    "curves": PanelInfo("Learning curves", _RACE, ("race_curves",)),
    "maps": PanelInfo("Maps", _RACE, ("race_maps",)),
    "verdict": PanelInfo("Verdict"),
    "table": PanelInfo("Table", hidden_by=("race_table",)),
}

PAGES = {
    "workbench": PageInfo("Workbench", "Explore one function, and watch a network of them learn.", _WORKBENCH),
    "network": PageInfo("Network", "How does the network do it? Look inside, layer by layer.", _NETWORK),
    "compare": PageInfo("Compare", "Which activation is better here? Race them over many seeds.", _COMPARE),
    "softmax": PageInfo(
        "Softmax", "How do scores become probabilities, and which activation suits which task?", _SOFTMAX
    ),
    "depth": PageInfo("Depth", "What happens to the signal and the gradient through many layers?", _DEPTH),
}

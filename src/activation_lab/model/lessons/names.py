"""The names that a lesson may use, beyond the settings' keys. A test holds them against the real window."""

from collections.abc import Iterable

from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.softmax_settings import CLASS_NUMBERS

from .page_readings import page_reading_names
from .readings import WORKBENCH_READINGS

VIEW_TABS = {f"{key}_tab": key for key in NETWORK_VIEWS}
"""Pressing one opens the Network page at that view."""
BUTTONS = (
    *("train", "step", "reset", "settings", "advanced", "enlarge", "leak"),
    *("loss_tab", *VIEW_TABS, "race", "race_best", "race_more", "measure_cost"),
    *("working_back", "working_next", "working_apply", "working_enter"),
    *("logits_raise", "logits_lower", "logits_reset", "example", "mistake"),
    *("suit_pictures", "depth_remedies"),
)
CONTROLS = (
    *BUTTONS,
    *(
        "pages",
        "curves",
        "training",
        "alpha",
        "speed",
        "train_to",
        "advice",
        "function_plot",
        "derivative_plot",
        "boundary",
        "figures",
        "unit_figures",
        "network",
    ),
    *("race_rates", "race_maps", "race_curves", "race_table", "depth_signal", "depth_gradient", "depth_distribution"),
    *("space_plot", "space_play", "kinks_plot", "kinks_list"),
    *("pieces_z", "pieces_a", "pieces_shares", "pieces_sum", "add_neuron"),
    *("working", "gate_plot"),
    *("time_loss", "time_gradients", "time_saturated", "time_dead"),
    *("softmax_steps", "softmax_bars", "sigmoid_bars", "softmax_curves", "jacobian", "cross_entropy"),
    *(f"logit{number}" for number in CLASS_NUMBERS),
)


def reading_names(page: str, function_keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(WORKBENCH_READINGS) if page in ("workbench", "network") else page_reading_names(page, function_keys)

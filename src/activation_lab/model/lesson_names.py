"""The names that a lesson may use, beyond the settings' keys. A test holds them against the real window."""

from collections.abc import Iterable

from .readings import WORKBENCH_READINGS
from .softmax_settings import MOST_LOGITS

_CLASS_NUMBERS = range(1, MOST_LOGITS + 1)
PAGE_KEYS = ("workbench", "compare", "softmax", "depth")
BUTTONS = (
    *("train", "step", "reset", "settings", "enlarge", "leak"),
    *("loss_tab", "gradients_tab", "by_hand_tab", "race", "measure_cost"),
    *("logits_raise", "logits_lower", "logits_reset", "example", "mistake"),
)
CONTROLS = (
    *BUTTONS,
    *(
        "pages",
        "curves",
        "training",
        "alpha",
        "speed",
        "function_plot",
        "derivative_plot",
        "boundary",
        "figures",
        "network",
    ),
    *("race_maps", "race_curves", "race_table", "depth_signal", "depth_gradient", "depth_distribution"),
    *("softmax_steps", "softmax_bars", "sigmoid_bars", "softmax_curves", "jacobian", "cross_entropy"),
    *(f"logit{number}" for number in _CLASS_NUMBERS),
)
# For each other page: its readings, then those that it has once per class or per function.
_READINGS = {
    "softmax": (
        ("softmax_sum", "largest_p", "sigmoid_sum", "sigmoids_above_half", "cross_entropy"),
        ("p{}", "sigmoid{}", "gradient{}"),
    ),
    "depth": (
        ("collapse_error",),
        (
            *("{}_gradient_ratio", "{}_gradient_factor_per_layer", "{}_last_signal", "{}_largest"),
            *("{}_overflow_layer", "{}_active_share", "{}_dead_share", "{}_saturated_share", "{}_nanoseconds"),
        ),
    ),
    "compare": (
        ("race_finished",),
        ("{}_accuracy", "{}_loss", "{}_epochs_to_target", "{}_reached_share", "{}_dead_share"),
    ),
}


def reading_names(page: str, function_keys: Iterable[str]) -> tuple[str, ...]:
    if page == "workbench":
        return tuple(WORKBENCH_READINGS)
    plain, patterns = _READINGS[page]
    each = _CLASS_NUMBERS if page == "softmax" else function_keys
    return (*plain, *(pattern.format(name) for name in each for pattern in patterns))

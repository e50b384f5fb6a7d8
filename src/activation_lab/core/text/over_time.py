"""What has happened to the layers during a run."""

import numpy as np

from activation_lab.core.analysis.network.over_time import Health
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.progress import Progress

from .numbers import percent, show


def describe_over_time(health: Health, progress: Progress) -> str:
    return " ".join(filter(None, [describe_layers(health), _describe_rewinding(progress)]))


def describe_layers(health: Health) -> str:
    if not len(health.epochs):
        return ""
    several = len(health.epochs) > 1

    def change(first: str, last: str) -> str:
        return f"{first} → {last}" if several else last

    def worst(shares: Floats, word: str) -> str:
        if not (shares[:, -1] > 0).any():
            return ""
        layer = int(np.nanargmax(shares[:, -1]))
        return f"layer {layer + 1} {word} {change(percent(shares[layer, 0], 0), percent(shares[layer, -1], 0))}"

    first, last = (f"{epoch:,.0f}" for epoch in health.epochs[[0, -1]])
    owner = "layer 1’s" if len(health.dead) else "the output’s"
    gradient = f"{owner} gradient {change(show(health.gradients[0, 0], 2), show(health.gradients[0, -1], 2))}"
    parts = filter(None, [gradient, worst(health.saturated, "saturated"), worst(health.dead, "dead")])
    return f"Epoch {change(first, last)}: {'; '.join(parts)}."


def _describe_rewinding(progress: Progress) -> str:
    if end := progress.rewound_from:
        return f"Rewound from epoch {end.epoch:,}: Train and Save take the network as it is here."
    if not progress.epoch:
        return "Press Train, then drag along the loss to rewind."
    earliest = progress.checkpoints[0].epoch if progress.checkpoints else progress.epoch
    if earliest:
        return f"No checkpoints before epoch {earliest:,}: files hold none, and new points or neurons clear them."
    return "Drag along the loss to rewind."

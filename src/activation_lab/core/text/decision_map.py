"""A network's map, in a sentence."""

import numpy as np

from activation_lab.core.arrays import Floats, Indices

from .grammar import listed
from .numbers import percent, show

_MOST_CLASSES_LISTED = 6


def class_shares(classes: tuple[str, ...], chosen: Indices) -> str:
    """`chosen` has the class at each point of an even grid."""
    shares = np.bincount(chosen.ravel(), minlength=len(classes)) / chosen.size
    largest = np.argsort(-shares, kind="stable")[:_MOST_CLASSES_LISTED]
    parts = [f"{classes[index]} on {percent(shares[index], 0)}" for index in largest if shares[index]]
    return f"The network chooses {listed(parts)} of the map."


def prediction_span(target: str, predicted: Floats) -> str:
    low, high = float(np.fmin.reduce(predicted, axis=None)), float(np.fmax.reduce(predicted, axis=None))
    return f"Over the map, the prediction of {target} runs from {show(low)} to {show(high)}."

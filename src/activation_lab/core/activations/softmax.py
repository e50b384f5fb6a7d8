"""Softmax, safe for any finite logits."""

import math

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError


def unchecked_softmax(logits: Floats, axis: int) -> Floats:
    """Softmax along `axis`, unchecked. Subtracting the largest logit keeps every exponential at most 1."""
    exponentials = np.exp(logits - np.maximum.reduce(logits, axis, keepdims=True))
    return exponentials / np.add.reduce(exponentials, axis, keepdims=True)


def log_softmax(logits: Floats, axis: int) -> Floats:
    """The logarithm of softmax, still right where the probability itself rounds to 0 or 1."""
    shifted = logits - logits.max(axis, keepdims=True)
    largest = shifted == 0
    others = np.where(largest, 0.0, np.exp(shifted)).sum(axis, keepdims=True)
    return shifted - np.log1p(others + (largest.sum(axis, keepdims=True) - 1))


def softmax(logits: ArrayLike, temperature: float = 1.0) -> Floats:
    """Probabilities over the last axis. A logit of −∞ gets none; logits of +∞ share everything."""
    values = np.asarray(logits, dtype=np.float64)
    if not 0 < temperature < math.inf:
        raise InputError(f"The temperature must be a finite number above 0, not {temperature:g}.")
    if values.ndim == 0 or not (np.isfinite(values) | np.isnan(values)).any(axis=-1).all():
        raise InputError("Softmax needs a list of logits, at least one of them finite.")
    with np.errstate(all="ignore"):
        largest = values.max(axis=-1, keepdims=True)
        # Shift before dividing, or a tiny temperature would overflow; halve, or the shift itself could.
        half_gaps = np.where(values == largest, 0.0, values / 2 - largest / 2)
        return unchecked_softmax(half_gaps / temperature * 2, -1)

"""The built-in data sets. `noise` runs from 0 to 1; 0.5 is Playground's noisiest."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from activation_lab.core.arrays import Floats

from .curves import CURVES, USUAL_CURVE, curve_of
from .digits import DIGITS, PIXEL_NAMES, draw_digits
from .table import Table

REACH = 6.0
CURVE = "curve"
"""The data set whose shape is chosen by a setting of its own."""
DIGITS_SET = "digits"
_CLASS_NAMES = ("A", "B", "C")


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])


def _labels(count: int, classes: int) -> Floats:
    return (np.arange(count) % classes).astype(np.float64)


def _jittered(random: Generator, points: Floats, amount: float) -> Floats:
    return points + amount * random.uniform(-1, 1, points.shape)


def _clusters(random: Generator, count: int, noise: float, centres: Floats) -> tuple[Floats, Floats]:
    labels = _labels(count, len(centres))
    spread = math.sqrt(0.5 + 7 * noise)
    return centres[labels.astype(np.intp)] + spread * random.standard_normal((count, 2)), labels


def _blobs(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    return _clusters(random, count, noise, np.array([[2.0, 2.0], [-2.0, -2.0]]))


def _three_blobs(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    return _clusters(random, count, noise, _polar(np.full(3, 3.0), np.arange(3) * math.tau / 3))


def _circle(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    ring = _labels(count, 2)
    radius = random.uniform(3.5 * ring, 2.5 + 2.5 * ring)
    points = _polar(radius, random.uniform(0, math.tau, count))
    return points, (np.hypot(*_jittered(random, points, 5 * noise).T) >= 2.5).astype(np.float64)


def _xor(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    points = random.uniform(-5, 5, (count, 2))
    points += np.copysign(0.3, points)
    return points, (_jittered(random, points, 5 * noise).prod(axis=1) < 0).astype(np.float64)


def _spiral(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    arm, along = _labels(count, 2), np.arange(count) / count
    return _jittered(random, _polar(5 * along, 1.75 * math.tau * along + math.pi * arm), noise), arm


def _moons(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    lower = _labels(count, 2)
    upper_moon = _polar(np.full(count, 3.0), random.uniform(-math.pi / 2, math.pi / 2, count)) - [1.5, 0.75]
    points = upper_moon * (1 - 2 * lower)[:, np.newaxis]
    return points + (0.2 + 2 * noise) * random.standard_normal((count, 2)), lower


def _overlap(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    """Two discs that overlap, each a label: a point may have one, both or neither."""
    points = random.uniform(-5, 5, (count, 2))
    seen = _jittered(random, points, 5 * noise)
    inside = [np.hypot(*(seen - centre).T) < 3.2 for centre in ((-1.6, 0.8), (1.6, -0.8))]
    return points, np.column_stack(inside).astype(np.float64)


def _plane(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    points = random.uniform(-REACH, REACH, (count, 2))
    return points, _jittered(random, points, REACH * noise).sum(axis=1) / 10


def _bumps(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    """Six cones of radius 2, up and down in turn."""
    points = random.uniform(-REACH, REACH, (count, 2))
    x, y = _jittered(random, points, REACH * noise).T
    cones = [
        sign * side * np.maximum(0, 1 - np.hypot(x - centre, y - 2.5 * side) / 2)
        for centre, sign in ((-4, 1), (0, -1), (4, 1))
        for side in (1, -1)
    ]
    return points, np.sum(cones, axis=0)


def _wave(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    x = random.uniform(-REACH, REACH, count)
    return x[:, np.newaxis], np.sin(x * math.pi / 4) + noise * random.standard_normal(count)


def _on_curve(random: Generator, count: int, noise: float, curve: str = USUAL_CURVE) -> tuple[Floats, Floats]:
    x = random.uniform(-REACH, REACH, count)
    return x[:, np.newaxis], curve_of(curve).height(x) + noise * random.standard_normal(count)


@dataclass(frozen=True)
class Dataset:
    label: str
    draw: Callable[[Generator, int, float], tuple[Floats, Floats]]
    classes: int
    multi_label: bool = False
    """Its classes are labels, of which a point can have any number."""


DATASETS = {
    "blobs": Dataset("Two blobs", _blobs, 2),
    "circle": Dataset("Circle", _circle, 2),
    "xor": Dataset("XOR", _xor, 2),
    "spiral": Dataset("Spiral", _spiral, 2),
    "moons": Dataset("Moons", _moons, 2),
    "three_blobs": Dataset("Three blobs", _three_blobs, 3),
    "overlap": Dataset("Two labels", _overlap, 2, multi_label=True),
    DIGITS_SET: Dataset("Generated digits", draw_digits, len(DIGITS)),
    "plane": Dataset("Plane", _plane, 0),
    "bumps": Dataset("Bumps", _bumps, 0),
    "wave": Dataset("Wave", _wave, 0),
    CURVE: Dataset("Curve", _on_curve, 0),
}


def generate(name: str, samples: int, noise: float, seed: int, curve: str = USUAL_CURVE) -> Table:
    dataset = Dataset(curve_of(curve).label, partial(_on_curve, curve=curve), 0) if name == CURVE else DATASETS[name]
    points, targets = dataset.draw(np.random.default_rng([seed, 2]), samples, noise)
    if name == DIGITS_SET:
        return Table(dataset.label, points, targets, PIXEL_NAMES, "digit", DIGITS, reach=1.0, generated_pictures=True)
    names = _CLASS_NAMES[: dataset.classes]
    return Table(
        name=dataset.label,
        points=np.clip(points, -REACH, REACH),
        targets=targets,
        input_names=("x₁", "x₂") if points.shape[1] == 2 else ("x",),
        target_name=", ".join(names) if dataset.multi_label else "class" if dataset.classes else "y",
        classes=() if dataset.multi_label else names,
        target_names=names if dataset.multi_label else (),
        multi_label=dataset.multi_label,
        # A formula's values can be of any size, so they are scaled as a table's are.
        reach=None if name == CURVE and curve not in CURVES else REACH,
    )

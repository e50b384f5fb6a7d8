"""Checks by number: that the cases of a formula leave no x out, and that the sides of an equation agree."""

from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from activation_lab.core.arrays import Floats

from .algebra import stabilised
from .program import Program
from .singularities import Singularities
from .tree import A, Node, call, parts

_GRID = np.concatenate([np.linspace(-8, 8, 65) + 0.0137, [-1e3, -25.0, 25.0, 1e3]])


def _trials(tree: Node) -> Iterator[tuple[float, Floats, Floats]]:
    """For some values of the parameter: the points where a piece ends, and points in every piece."""
    singularities = Singularities(tree)
    for parameter in (1.0, 0.4, 2.5) if A in parts(tree) else (1.0,):
        ends = np.array(singularities.find(parameter))
        yield parameter, ends, np.concatenate([_GRID, (ends[1:] + ends[:-1]) / 2, ends[:1] - 1, ends[-1:] + 1])


def left_out(conditions: list[Node], tree: Node) -> float | None:
    """An x that meets no condition. A single point between two pieces that meet does not count."""
    covered = reduce(partial(call, "or"), conditions)
    for parameter, ends, inside in _trials(covered):
        with np.errstate(all="ignore"):
            around = Program([tree], parameter).run(ends + np.array([[-1e-9], [0], [1e-9]]))[0]
            points = np.concatenate([inside, ends[~(np.ptp(around, axis=0) < 1e-6)]])
            missed = points[Program([covered], parameter).run(points)[0] == 0]
        if missed.size:
            return float(missed[np.abs(missed).argmin()])
    return None


def agree(first: Node, second: Node) -> bool:
    """Wherever both have a value."""
    for parameter, _, inside in _trials(first - second):
        with np.errstate(all="ignore"):
            one, other = Program([stabilised(first), stabilised(second)], parameter).run(inside)
        both = np.isfinite(one) & np.isfinite(other)
        if not both.any() or not np.allclose(one[both], other[both], rtol=1e-9, atol=1e-9):
            return False
    return True

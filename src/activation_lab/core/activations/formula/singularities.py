"""Where a formula may have a kink, a jump, a pole or an end: the zeros of what it divides by, compares, and so on."""

from collections.abc import Iterator, Sequence

import numpy as np

from activation_lab.core.arrays import Floats, Indices

from .algebra import stabilised
from .derivative import derivative
from .operations import OPERATIONS
from .program import Program
from .tree import Node, parts

MOST_EDGES = 48
_FAR = np.geomspace(64, 1e9, 200)[1:]
_GRID = np.concatenate([-_FAR[::-1], np.linspace(-64, 64, 4097), _FAR])
_ZOOM = np.linspace(0, 1, 129)
# Eight steps of 128 narrow one cell of the grid to neighbouring floats.
_ZOOMS = 8
_TOUCHING = 1e-13
_MOST_TURNING_SIZE = 30


def _factors(node: Node) -> Iterator[Node]:
    """Parts that are 0 where `node` is. Unlike x², they change sign there."""
    if node.kind == "*":
        for each in node.arguments:
            yield from _factors(each)
    elif node.kind in ("^", "/", "negative", "abs", "sqrt"):
        yield from _factors(node.arguments[0])
    elif node.varies and node.kind not in ("exp", "cosh", "sigmoid"):
        yield node


class Singularities:
    def __init__(self, tree: Node) -> None:
        calls = [node for node in parts(tree) if node.varies and node.arguments]
        edges = [(node, edge) for node in calls for edge in OPERATIONS[node.kind].edges(*node.arguments)]
        guards = list(dict.fromkeys(factor for _, edge in edges for factor in _factors(edge)))
        divisors = {factor for node, edge in edges if node.kind == "/" for factor in _factors(edge)}
        self.divides = bool(divisors)
        # A divisor such as 1 − cos x only touches 0, where its own slope changes sign.
        turning = [guard for guard in guards if guard in divisors and guard.size <= _MOST_TURNING_SIZE]
        self._searched = [stabilised(each) for each in (*guards, *map(derivative, turning))]
        self._guard_of = np.array([*range(len(guards)), *map(guards.index, turning)], dtype=np.intp)

    def find(self, parameter: float) -> list[float]:
        """In order. If there are very many, those nearest 0."""
        if not self._searched:
            return []
        program = Program(self._searched, parameter)
        with np.errstate(all="ignore"):
            which, low, high = _crossings(np.sign(program.run(_GRID)))
            if not len(which):
                return []
            at = _narrowed(program, which, low, high)
            guard = self._guard_of[which]
            real = (guard == which) | (np.abs(_pick(program.run(at), guard)) < _TOUCHING)
        found = np.unique(at[real] + 0.0)
        return found[np.diff(found, prepend=-np.inf) > 1e-13 * np.abs(found)].tolist()


def _pick(results: Sequence[Floats], which: Indices) -> Floats:
    """From each row of positions, the values of that row's own expression."""
    return np.array([results[each][row] for row, each in enumerate(which.tolist())])


def _crossings(signs: Floats) -> tuple[Indices, Floats, Floats]:
    """For each change of sign and each lone zero: which expression, and the cell of the grid."""
    lone = (signs[:, 1:-1] == 0) & ((signs[:, :-2] != 0) & (signs[:, 2:] != 0))
    which, cell = np.nonzero(lone | (signs[:, 1:-1] * signs[:, 2:] < 0))
    nearest = np.argsort(np.abs(_GRID[cell + 1]), kind="stable")[:MOST_EDGES]
    which, cell = which[nearest], cell[nearest]
    return which, _GRID[cell + 1], _GRID[cell + np.where(lone[which, cell], 1, 2)]


def _narrowed(program: Program, which: Indices, low: Floats, high: Floats) -> Floats:
    rows = np.arange(len(which))
    for _ in range(_ZOOMS):
        if (low == high).all():
            return low
        steps = low[:, np.newaxis] + (high - low)[:, np.newaxis] * _ZOOM
        signs = np.sign(_pick(program.run(steps), which))
        past = np.maximum((signs != signs[:, :1]).argmax(axis=1), 1)
        low, high = steps[rows, past - 1], steps[rows, past]
    # An exact zero is best. Failing that, the roundest float nearby is the one that was meant.
    rounded = np.array([float(f"{each:.12g}") for each in high])
    choices = np.column_stack([np.where(np.isclose(rounded, high, rtol=1e-15, atol=0), rounded, high), high, low])
    return choices[rows, (_pick(program.run(choices), which) == 0).argmax(axis=1)]

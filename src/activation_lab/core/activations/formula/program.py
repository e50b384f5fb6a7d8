"""Trees as a flat list of NumPy calls, with everything that does not depend on x worked out beforehand."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from activation_lab.core.arrays import Floats

from .operations import OPERATIONS
from .tree import PI, A, E, Node, X, parts


def constants(roots: Sequence[Node], parameter: float) -> dict[Node, Floats]:
    """The value of each part that does not depend on x."""
    symbols = {A: parameter, E: math.e, PI: math.pi}
    known: dict[Node, Floats] = {}
    with np.errstate(all="ignore"):
        for node in parts(*roots):
            if node.arguments and not node.varies:
                known[node] = np.asarray(OPERATIONS[node.kind].apply(*(known[each] for each in node.arguments)))
            elif not node.varies:
                known[node] = np.asarray(symbols.get(node, node.value), dtype=np.float64)
    return known


def constant(tree: Node) -> float:
    return float(constants([tree], 0.0)[tree])


class Program:
    def __init__(self, roots: Sequence[Node], parameter: float) -> None:
        self.roots, self.constants = roots, constants(roots, parameter)
        self.steps = [node for node in parts(*roots) if node.varies and node is not X]
        place = {node: index for index, node in enumerate((*self.constants, X, *self.steps))}
        self._start = list(self.constants.values())
        self._calls: list[tuple[Callable[..., Floats], list[int]]] = [
            (OPERATIONS[node.kind].apply, [place[each] for each in node.arguments]) for node in self.steps
        ]
        self._results = [(place[root], root in self.steps) for root in roots]

    def registers(self, x: Floats) -> list[Floats]:
        """The constants, x, and then the result of each step."""
        held = [*self._start, x]
        for apply, places in self._calls:
            if len(places) == 1:
                held.append(apply(held[places[0]]))
            elif len(places) == 2:
                held.append(apply(held[places[0]], held[places[1]]))
            else:
                held.append(apply(*[held[place] for place in places]))
        return held

    def results(self, held: list[Floats], x: Floats) -> list[Floats]:
        """For each root, an array of x's shape that is not x itself."""
        return [held[place] if computed else np.full(x.shape, held[place]) for place, computed in self._results]

    def run(self, x: Floats) -> list[Floats]:
        return self.results(self.registers(x), x)

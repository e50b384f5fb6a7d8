"""Sending any number of points through a network, in pieces small enough to keep memory flat."""

from collections.abc import Iterator

import numpy as np

from activation_lab.core.arrays import Floats

from .network import Architecture, Pass

PIECE = 512
"""Larger pieces of a wide layer make NumPy ask the system for fresh memory on every call, which halves its speed."""


class Sweep:
    """Hands out a `Pass` of the right size for each piece, reusing them from call to call."""

    def __init__(self, architecture: Architecture, parameters: Floats) -> None:
        self._architecture, self._parameters = architecture, parameters
        self._passes: dict[int, Pass] = {}

    def sized(self, points: int) -> Pass:
        if points not in self._passes:
            self._passes[points] = Pass(self._architecture, self._parameters, points)
        return self._passes[points]

    def pieces(self, points: int) -> Iterator[tuple[Pass, slice]]:
        for start in range(0, points, PIECE):
            yield self.sized(min(PIECE, points - start)), slice(start, start + PIECE)

    def logits(self, rows: Floats) -> Floats:
        """Shape (..., outputs, points), for `rows` of shape (points, inputs + 1). Callers silence overflow."""
        logits = np.empty((*self._parameters.shape[:-1], self._architecture.output.size, len(rows)))
        for through, piece in self.pieces(len(rows)):
            logits[..., piece] = through.forward(rows[piece].T)
        return logits

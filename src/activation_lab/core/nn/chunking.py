"""Sending any number of points through a network, in chunks small enough to keep memory flat."""

from collections.abc import Iterator

import numpy as np

from activation_lab.core.arrays import Floats

from .architecture import Architecture
from .layers import Mode
from .network import Network

CHUNK = 512
"""Larger chunks of a wide layer make NumPy ask the system for fresh memory on every call, which halves its speed."""


class ChunkedNetwork:
    """Hands out a `Network` of the right size for each chunk, and reuses them from call to call."""

    def __init__(self, architecture: Architecture, parameters: Floats, mode: Mode = Mode.PREDICT) -> None:
        self._architecture, self._parameters, self._mode = architecture, parameters, mode
        self._networks: dict[int, Network] = {}

    def sized(self, points: int) -> Network:
        if points not in self._networks:
            self._networks[points] = Network(self._architecture, self._parameters, points, self._mode)
        return self._networks[points]

    def chunks(self, points: int) -> Iterator[tuple[Network, slice]]:
        for start in range(0, points, CHUNK):
            yield self.sized(min(CHUNK, points - start)), slice(start, start + CHUNK)

    def logits(self, rows: Floats) -> Floats:
        """Shape (..., outputs, points), for rows as `Data` prepares them. Callers silence overflow."""
        logits = np.empty((*self._parameters.shape[:-1], self._architecture.output.size, len(rows)), rows.dtype)
        for network, chunk in self.chunks(len(rows)):
            logits[..., chunk] = network.forward(rows[chunk].T)
        return logits

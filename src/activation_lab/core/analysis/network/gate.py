"""A gated unit's output, f(z) × g, over both of its weighted sums."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.network import Network

_LEAST_REACH = 2.0


@dataclass(frozen=True, eq=False)
class GatedUnit:
    """Arrays have an entry for each row on which the unit's numbers are finite."""

    activation: Activation
    z: Floats
    g: Floats
    output: Floats
    """Before any skip is added."""
    skips: bool

    @property
    def negative_share(self) -> float | None:
        """Of the rows, those on which g is below 0."""
        return float(np.mean(self.g < 0)) if len(self.g) else None

    @property
    def largest(self) -> float:
        return float(np.abs(self.output).max(initial=0.0))

    @property
    def reach(self) -> tuple[float, float]:
        """How far to show z and g on each side of 0: whole powers of √2, so that the axes seldom move in training."""
        sizes = np.array([1.05 * np.abs(each).max(initial=0.0) for each in (self.z, self.g)])
        z, g = 2 ** (np.ceil(2 * np.log2(sizes.clip(_LEAST_REACH, 1e150))) / 2)
        return float(z), float(g)

    def surface(self, side: int) -> Floats:
        """The output at the middle of each cell within `reach`, with z across and the highest g in the first row."""
        (z, g), middles = self.reach, (np.arange(side) + 0.5) / side * 2 - 1
        with np.errstate(all="ignore"):
            return np.outer(-g * middles, self.activation(z * middles))


def gated_unit(architecture: Architecture, parameters: Floats, rows: Floats, layer: int, index: int) -> GatedUnit:
    network = Network(architecture, parameters, len(rows), Mode.PREDICT)
    with np.errstate(all="ignore"):
        network.forward(rows.T)
    hidden = network.hidden[layer]
    assert hidden.gated
    values = np.array([hidden.function.z[index], hidden.gated.gate[index], hidden.gated.a[index]], dtype=np.float64)
    z, g, output = values[:, np.isfinite(values).all(axis=0)]
    skips = architecture.options.skips(*architecture.sizes[layer : layer + 2])
    return GatedUnit(architecture.activations_at(parameters)[layer], z, g, output, skips)

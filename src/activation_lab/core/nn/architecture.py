"""What a network is made of, and where its parameters lie.

They all lie in one flat array, so that an optimiser updates them in one operation. `unpack` is the way in.
"""

from dataclasses import dataclass
from itertools import pairwise

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats

from .losses import Output


@dataclass(frozen=True, eq=False)
class LayerParameters:
    """Views into the flat array: writing to one changes it."""

    matrix: Floats
    """[W b]: a row for each unit, with its weights and then its bias."""

    @property
    def weights(self) -> Floats:
        return self.matrix[..., :-1]

    @property
    def bias(self) -> Floats:
        return self.matrix[..., -1]


@dataclass(frozen=True)
class Link:
    """Names one weight: the one into `unit` of `layer`, from unit `source` of the layer before. All count from 0."""

    layer: int
    unit: int
    source: int | None
    """None names the unit's bias."""


@dataclass(frozen=True)
class Architecture:
    inputs: int
    hidden: tuple[int, ...]
    activations: tuple[Activation, ...]
    """One per hidden layer."""
    output: Output

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *self.hidden, self.output.size)

    @property
    def parameter_count(self) -> int:
        return sum((inputs + 1) * units for inputs, units in pairwise(self.sizes))

    def unpack(self, flat: Floats) -> list[LayerParameters]:
        """Each hidden layer's part, then the output's, of the parameters or of anything laid out like them."""
        layers, start = [], 0
        for inputs, units in pairwise(self.sizes):
            end = start + units * (inputs + 1)
            layers.append(LayerParameters(flat[..., start:end].reshape(*flat.shape[:-1], units, inputs + 1)))
            start = end
        return layers

    @property
    def link_count(self) -> int:
        return sum((inputs + 1) * units for inputs, units in pairwise(self.sizes))

    def link(self, number: int) -> Link:
        """Links count from 0, unit by unit, with each unit's bias after its weights."""
        for layer, (inputs, units) in enumerate(pairwise(self.sizes)):
            unit, source = divmod(number, inputs + 1)
            if unit < units:
                return Link(layer, unit, source if source < inputs else None)
            number -= units * (inputs + 1)
        raise IndexError(number)

    def value_at(self, flat: Floats, link: Link) -> float:
        return float(self.unpack(flat)[link.layer].matrix[link.unit, -1 if link.source is None else link.source])

    def with_value(self, flat: Floats, link: Link, value: float) -> Floats:
        edited = flat.copy()
        self.unpack(edited)[link.layer].matrix[link.unit, -1 if link.source is None else link.source] = value
        return edited

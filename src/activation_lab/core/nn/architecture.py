"""What a network is made of, and where its parameters lie.

They all lie in one flat array, so that an optimiser updates them in one operation. `unpack` is the way in.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats

from .losses import Output

NORMS = {"none": "None", "batch": "Batch norm", "layer": "Layer norm", "rms": "RMS norm"}


@dataclass(frozen=True)
class LayerOptions:
    """What every hidden layer has besides its weights, its biases and its function."""

    norm: str = "none"
    skip: bool = False
    gated: bool = False
    learn_parameter: bool = False

    def skips(self, inputs: int, units: int) -> bool:
        """A layer's input can be added to its output only if their sizes agree."""
        return self.skip and inputs == units


PLAIN = LayerOptions()


@dataclass(frozen=True, eq=False)
class NormParameters:
    """Each is a column, with a row for each unit."""

    scale: Floats
    shift: Floats | None
    running_mean: Floats | None
    running_variance: Floats | None
    """These two are batch norm's. Their gradient is always 0, so an optimiser leaves them alone."""


@dataclass(frozen=True, eq=False)
class LayerParameters:
    """Views into the flat array: writing to one changes it."""

    matrix: Floats
    """[W b]: a row for each unit, with its weights and then its bias."""
    gate: Floats | None = None
    """[V c], laid out likewise."""
    norm: NormParameters | None = None
    alpha: Floats | None = None
    """The function's learnt parameter, as a 1 × 1 matrix."""

    @property
    def weights(self) -> Floats:
        return self.matrix[..., :-1]

    @property
    def bias(self) -> Floats:
        return self.matrix[..., -1]


def layer_parameters(
    take: Callable[[int, int], Floats], inputs: int, units: int, options: LayerOptions, activation: Activation | None
) -> LayerParameters:
    """`take(rows, columns)` supplies each array in turn. The output layer, which has no activation, has no options."""
    matrix = take(units, inputs + 1)
    if activation is None:
        return LayerParameters(matrix)
    gate, norm = take(units, inputs + 1) if options.gated else None, None
    if options.norm != "none":
        present = (options.norm != "rms", options.norm == "batch", options.norm == "batch")
        norm = NormParameters(take(units, 1), *(take(units, 1) if wanted else None for wanted in present))
    learns = options.learn_parameter and activation.definition.parameter
    return LayerParameters(matrix, gate, norm, take(1, 1) if learns else None)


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
    """One per hidden layer. A learnt parameter starts from its value here."""
    output: Output
    options: LayerOptions = PLAIN

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *self.hidden, self.output.size)

    @cached_property
    def parameter_count(self) -> int:
        shapes: list[tuple[int, int]] = []

        def note(rows: int, columns: int) -> Floats:
            shapes.append((rows, columns))
            return np.empty(0)

        self._layers(note)
        return sum(map(math.prod, shapes))

    def unpack(self, flat: Floats) -> list[LayerParameters]:
        """Each hidden layer's part, then the output's, of the parameters or of anything laid out like them."""
        end = 0

        def take(rows: int, columns: int) -> Floats:
            nonlocal end
            start, end = end, end + rows * columns
            return flat[..., start:end].reshape(*flat.shape[:-1], rows, columns)

        return self._layers(take)

    def _layers(self, take: Callable[[int, int], Floats]) -> list[LayerParameters]:
        layers = zip(pairwise(self.sizes), (*self.activations, None), strict=True)
        return [layer_parameters(take, *sizes, self.options, activation) for sizes, activation in layers]

    def activations_at(self, flat: Floats) -> tuple[Activation, ...]:
        """Each hidden layer's function, with the parameter that it has learnt, if it learns one."""
        if not self.options.learn_parameter:
            return self.activations
        return tuple(
            activation if layer.alpha is None else replace(activation, parameter=layer.alpha.item())
            for activation, layer in zip(self.activations, self.unpack(flat), strict=False)
        )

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

"""A signal going forward, and a gradient coming back, through many untrained layers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.analysis.training.metrics import root_mean_square
from activation_lab.core.arrays import Floats
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.nn.architecture import PLAIN, LayerOptions, LayerParameters, layer_parameters
from activation_lab.core.nn.hidden_layer import Chain, HiddenLayer
from activation_lab.core.nn.initialisation import initialise, resolved_scheme
from activation_lab.core.nn.layers import Mode

POINTS = 128
OVERFLOW = float(np.finfo(np.float32).max)
"""Networks are trained in 32-bit numbers, so that is where a stack is stopped."""
_KEPT_PER_LAYER = 1024
CancelCheck = Callable[[], object]
"""Called between layers. It may raise, to abandon the work."""


@dataclass(frozen=True)
class Stack:
    layers: int
    width: int
    init: str = "auto"
    gain: float = 1.0
    seed: int = 0
    options: LayerOptions = PLAIN

    @property
    def plain(self) -> "Stack | None":
        """The same weights with no norm and no skips; None if that is this stack."""
        return None if self.options == PLAIN else replace(self, options=PLAIN)

    def draw(self, activation: Activation, check_cancelled: CancelCheck = do_nothing) -> Iterator[LayerParameters]:
        """Each layer's weights and bias. A deeper stack starts with the same layers as a shallower one."""
        generator = np.random.default_rng([self.seed, 0])
        for _ in range(self.layers):
            check_cancelled()
            layer = layer_parameters(lambda *shape: np.empty(shape), self.width, self.width, self.options, activation)
            initialise(layer, self.init, activation, [generator])
            layer.weights[...] *= self.gain
            yield layer

    def noise(self, stream: int) -> Floats:
        """A column per point, of size exactly 1. Stream 1 is the input."""
        values = np.random.default_rng([self.seed, stream]).standard_normal((self.width, POINTS))
        return values / root_mean_square(values)

    def seconds(self, functions: int) -> float:
        """Roughly how long `flows` takes."""
        return 1e-9 * self.layers * (functions * (9e4 + self.width * (4e3 + 15 * self.width)) + 25 * self.width**2)


@dataclass(frozen=True, eq=False)
class Flow:
    """Arrays run from the input, at 0, to the last layer. They hold NaN where the stack had stopped."""

    activation: Activation
    options: LayerOptions
    signal: Floats
    """The root mean square of each layer's outputs."""
    gradient: Floats
    """The root mean square of ∂loss/∂a, for a random gradient of size 1 at the last layer."""
    dead: Floats
    saturated: Floats
    active: Floats
    samples: Floats
    """A row of output values for each layer."""
    largest: float
    """The largest size of any layer's output, up to and including the layer that overflowed."""
    overflow_layer: int | None = None
    undefined_layer: int | None = None
    """Where a typed formula first had no value or slope."""
    gradient_overflow_layer: int | None = None

    @property
    def stopped_at(self) -> int | None:
        return self.overflow_layer or self.undefined_layer

    @property
    def gradient_ratio(self) -> float | None:
        """The gradient's size at the input over its size at the last layer."""
        return float(self.gradient[0]) if np.isfinite(self.gradient[0]) else None

    @property
    def gradient_factor(self) -> float | None:
        """What each layer multiplies the gradient by, on average, for as far as it gets."""
        reached = np.flatnonzero(self.gradient[:-1] > 0)
        if not len(reached):
            return 0.0 if self.gradient[0] == 0 else None
        return float(self.gradient[reached[0]] ** (1 / (len(self.gradient) - 1 - reached[0])))


def flows(stack: Stack, activations: Sequence[Activation], check_cancelled: CancelCheck = do_nothing) -> list[Flow]:
    """Drawing weights is the dearest step, so the functions that get the same ones share them."""
    found: dict[Activation, Flow] = {}
    for scheme in {resolved_scheme(stack.init, each) for each in activations}:
        family = [each for each in activations if resolved_scheme(stack.init, each) == scheme]
        layers = list(stack.draw(family[0], check_cancelled))
        with np.errstate(all="ignore"):
            found |= {each: _flow(stack, each, layers, check_cancelled) for each in family}
    return [found[each] for each in activations]


def flow_steps(stack: Stack, activations: Sequence[Activation]) -> int:
    """How often `flows` calls `check_cancelled`, if no stack stops early."""
    return stack.layers * (len({resolved_scheme(stack.init, each) for each in activations}) + 2 * len(activations))


def _flow(stack: Stack, activation: Activation, layers: list[LayerParameters], check_cancelled: CancelCheck) -> Flow:
    signal, gradient, dead, saturated, active = np.full((5, stack.layers + 1), np.nan)
    a, shape = stack.noise(1), properties_of(activation)
    kept = np.random.default_rng(0).permutation(a.size)[:_KEPT_PER_LAYER]
    samples = np.full((stack.layers + 1, len(kept)), np.nan)
    signal[0], samples[0] = root_mean_square(a), a.take(kept)
    largest, stops, passed = 0.0, dict[str, int](), list[Chain]()
    for number, own in enumerate(layers, start=1):
        check_cancelled()
        hidden = HiddenLayer(activation, stack.options, own, None, POINTS, Mode.TRAIN)
        chain, layer = Chain(hidden.layers), hidden.function
        a = chain.forward(a)
        size = float(np.abs(a).max())
        largest = max(largest, size) if np.isfinite(size) else largest
        if not size <= OVERFLOW or np.isnan(layer.slope).any():
            stops["overflow_layer" if size > OVERFLOW else "undefined_layer"] = number
            break
        passed.append(chain)
        signal[number], samples[number] = root_mean_square(a), a.take(kept)
        dead[number], active[number] = 1 - layer.slope.any(axis=1).mean(), (layer.z > 0).mean()
        saturated[number] = shape.saturated(layer.slope).mean()
    else:
        grad, gradient[-1] = stack.noise(2), 1.0
        for number in reversed(range(stack.layers)):
            check_cancelled()
            grad = passed.pop().backward(grad)
            if not np.abs(grad).max() <= OVERFLOW:
                stops["gradient_overflow_layer"] = number + 1
                break
            gradient[number] = root_mean_square(grad)
    return Flow(activation, stack.options, signal, gradient, dead, saturated, active, samples, largest, **stops)


def distribution(flow: Flow, bins: int) -> tuple[float, float, Floats]:
    """A span of values, and for each layer its outputs counted in bins across it, relative to the fullest bin."""
    values = flow.samples[1:]
    seen = values[np.isfinite(values)]
    low, high = (min(float(seen.min()), 0.0), max(float(seen.max()), 0.0)) if len(seen) else (0.0, 0.0)
    if high - low < 1e-200:
        low, high = -1.0, 1.0
    layer, place = np.nonzero(np.isfinite(values))
    cell = np.minimum(((values[layer, place] - low) / (high - low) * bins).astype(np.intp), bins - 1)
    counts = np.bincount(layer * bins + cell, minlength=len(values) * bins).reshape(-1, bins)
    return low, high, counts / np.maximum(counts.max(axis=1, keepdims=True), 1)

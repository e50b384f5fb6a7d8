"""The statement that builds a script's model, and its weights under the names that PyTorch gives them."""

from textwrap import indent

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.architecture import Architecture, LayerParameters, NormParameters

from .activations import ActivationCode

_TORCH_NORMS = {"batch": "nn.BatchNorm1d({})", "layer": "nn.LayerNorm({})", "rms": "nn.RMSNorm({}, eps=1e-5)"}
_NUMPY_NORMS = {"batch": "BatchNorm", "layer": "LayerNorm", "rms": "RMSNorm"}


def _call(name: str, arguments: list[str]) -> str:
    return f"{name}(\n" + indent("".join(f"{each},\n" for each in arguments), "    ") + ")"


class ModelCode:
    def __init__(self, architecture: Architecture, parameters: Floats, library: str) -> None:
        self._options, self._torch = architecture.options, library == "torch"
        self._sequential = "nn.Sequential" if self._torch else "Sequential"
        self.weights: dict[str, Floats] = {}
        self.activations = ActivationCode(library)
        *hidden, last = architecture.unpack(parameters)
        layers: list[str] = []
        for own, activation in zip(hidden, architecture.activations, strict=True):
            layers += self._hidden_layer(len(layers), own, activation)
        layers.append(self._dense(str(len(layers)), last.matrix))
        self.code = f"model = {_call(self._sequential, layers)}"

    def _hidden_layer(self, place: int, own: LayerParameters, activation: Activation) -> list[str]:
        units, inputs = own.weights.shape
        skips = self._options.skips(inputs, units)
        if own.gate is None and not skips:
            return self._parts("", place, own, activation)
        gated = f"{place}.inner" if skips else str(place)
        inner = gated if own.gate is None else f"{gated}.inner"
        code = _call(self._sequential, self._parts(f"{inner}.", 0, own, activation))
        if own.gate is not None:
            code = _call("Gated", [code, self._dense(f"{gated}.gate", own.gate)])
        return [_call("Skip", [code]) if skips else code]

    def _parts(self, prefix: str, place: int, own: LayerParameters, activation: Activation) -> list[str]:
        parts = [self._dense(f"{prefix}{place}", own.matrix)]
        if own.norm:
            parts.append(self._norm(f"{prefix}{place + 1}", own.norm))
        learnt = None if own.alpha is None else self._stored(f"{prefix}{place + len(parts)}", weight=own.alpha[0])
        return [*parts, self.activations.layer(activation, learnt)]

    def _dense(self, path: str, matrix: Floats) -> str:
        units, inputs = matrix[:, :-1].shape
        stored = self._stored(path, weight=matrix[:, :-1], bias=matrix[:, -1])
        return f"nn.Linear({inputs}, {units})" if self._torch else f"Dense({stored})"

    def _norm(self, path: str, norm: NormParameters) -> str:
        arrays = {"weight": norm.scale, "bias": norm.shift}
        arrays |= {"running_mean": norm.running_mean, "running_var": norm.running_variance}
        stored = self._stored(path, **{name: column[:, 0] for name, column in arrays.items() if column is not None})
        kind = self._options.norm
        return _TORCH_NORMS[kind].format(len(norm.scale)) if self._torch else f"{_NUMPY_NORMS[kind]}({stored})"

    def _stored(self, path: str, **arrays: Floats) -> str:
        """Keeps the arrays, and returns the code that fetches them."""
        self.weights |= {f"{path}.{name}": array for name, array in arrays.items()}
        return ", ".join(f'WEIGHTS["{path}.{name}"]' for name in arrays)

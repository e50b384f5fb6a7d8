"""The chain rule, from the loss back to each weight."""

import numpy as np

from activation_lab.core.analysis.network.by_hand import LayerWorking
from activation_lab.core.text.numbers import subscript

from .forward import spread
from .notation import Notation, WrittenLine, function_symbol, more, parameter_symbol


def backward_lines(n: Notation, column: int, unit: int) -> list[WrittenLine]:
    layer = n.working.layers[column - 1]
    lines = _output_delta(n, layer, unit) if layer is n.working.layers[-1] else _hidden_delta(n, column, unit)
    lines += _through_norm(n, layer, unit)
    lines += _of_weights(n, column, unit, ("w", "b"), "∂L/∂s" if layer.norm else "δ")
    if layer.gradient.gate is not None:
        factors = n.product(layer.arriving[unit], layer.value[unit])
        lines.append(n.line("∂L/∂g", f"∂L/∂a · {function_symbol(layer)}(z)", factors, layer.gradient.gate[unit, -1]))
        lines += _of_weights(n, column, unit, ("v", "c"), "∂L/∂g")
    return lines + _of_alpha(n, column, unit)


def listed_sources(n: Notation, column: int) -> range:
    """The weights of a neuron that get a line each. With more kinds of parameter to show, one stands for the rest."""
    layer, shown = n.working.layers[column - 1], n.plan.shown[column - 1]
    return shown[:1] if layer.gate is not None or layer.norm else shown


def _slope(n: Notation, layer: LayerWorking, unit: int, value_name: str) -> WrittenLine:
    f, value = function_symbol(layer), n.output(layer.value[unit])
    name = layer.activation.name if layer.activation else "softmax"
    symbols, numbers = "", f"{f}′({n.number(layer.z[unit])})"
    if name in ("sigmoid", "softmax"):
        symbols, numbers = f"{value_name} · (1 − {value_name})", f"{value} · (1 − {value})"
    elif name == "tanh":
        symbols, numbers = f"1 − {value_name}²", f"1 − {value}²"
    return n.line(f"{f}′(z)" if layer.activation else f"∂{value_name}/∂z", symbols, numbers, layer.slope[unit])


def _output_delta(n: Notation, layer: LayerWorking, unit: int) -> list[WrittenLine]:
    output, target = n.working.architecture.output, n.working.targets[unit]
    a, y, value = n.numbered("ŷ", unit), n.numbered("y", unit), n.output(layer.a[unit])
    error = f"{a} − {y}", f"{value} − {n.factor(target)}"
    if output.loss == "squared":
        first = error
    elif output.function == "tanh":
        first = f"−{y} / (1 + {y} · {a})", f"−{n.factor(target)} / (1 + {n.factor(target)} · {value})"
    elif output.function == "softmax" or target == 1:
        first = f"−{y} / {a}", f"−1 / {value}" if target else ""
    else:
        first = f"1 / (1 − {a})", f"1 / (1 − {value})"
    arriving, slope = n.line(f"∂L/∂{a}", *first, layer.arriving[unit]), _slope(n, layer, unit, a)
    chain = f"{arriving.name} · {slope.name}" if layer.activation else "Σ ∂L/∂ŷⱼ · ∂ŷⱼ/∂z"
    if output.loss == "cross_entropy":
        symbols, numbers = f"{chain} = {error[0]}", error[1]
    elif layer.activation:
        symbols, numbers = chain, n.product(layer.arriving[unit], layer.slope[unit])
    else:
        symbols = f"{chain} = {a} · ({arriving.name} − Σ ŷⱼ · ∂L/∂ŷⱼ)"
        numbers = f"{value} · ({n.factor(layer.arriving[unit])} − {n.factor(layer.a @ layer.arriving)})"
    return [arriving, slope, n.line("δ", symbols, numbers, layer.delta[unit])]


def _hidden_delta(n: Notation, column: int, unit: int) -> list[WrittenLine]:
    layer, later = n.working.layers[column - 1 : column + 1]
    names = [n.neuron(column + 1, each) for each in n.plan.shown[column + 1]]
    delta = "∂L/∂s" if later.norm else "δ"
    terms = [f"w(→{name}) · {delta}({name})" for name in names]
    parts = [n.terms(column + 1, terms, later.own.weights[:, unit], later.gradient.bias)]
    if later.own.gate is not None and later.gradient.gate is not None:
        parts.append(("Σ v · ∂L/∂g", n.factor(later.own.gate[:, unit] @ later.gradient.gate[:, -1])))
    if later.skips:
        parts.append((f"∂L/∂{n.signal(column + 1, unit)}", n.factor(later.arriving[unit])))
    symbols, numbers = (" + ".join(each) for each in zip(*parts, strict=True))
    plain = layer.gate is None and not layer.skips
    slope = _slope(n, layer, unit, "a" if plain else f"{function_symbol(layer)}(z)")
    gate = {} if layer.gate is None else {"g": layer.gate[unit]}
    factors = {"∂L/∂a": layer.arriving[unit], **gate, slope.name: layer.slope[unit]}
    return [
        n.line("∂L/∂a", symbols, numbers, layer.arriving[unit]),
        slope,
        n.line("δ", " · ".join(factors), n.product(*factors.values()), layer.delta[unit]),
    ]


def _through_norm(n: Notation, layer: LayerWorking, unit: int) -> list[WrittenLine]:
    if not (layer.norm and layer.own.norm and layer.gradient.norm):
        return []
    kind, delta, normalised = n.working.architecture.options.norm, layer.delta[unit], layer.norm.normalised[unit]
    lines = [n.line("∂L/∂γ", "δ · n", n.product(delta, normalised), layer.gradient.norm.scale[unit, 0])]
    if layer.gradient.norm.shift is not None:
        lines.append(n.line("∂L/∂β", "δ", "", layer.gradient.norm.shift[unit, 0]))
    symbols, numbers = "δ · γ", n.product(delta, layer.own.norm.scale[unit, 0])
    if kind == "layer":
        symbols, numbers = f"{symbols} − mean(δ · γ)", f"{numbers} − {n.factor(layer.norm.through_mean)}"
    if kind != "batch":
        symbols = f"({symbols} − n · mean(δ · γ · n))"
        numbers = f"({numbers} − {n.product(normalised, layer.norm.through_variance)})"
    by, by_number = spread(n, layer, unit)
    return [*lines, n.line("∂L/∂s", f"{symbols} / {by}", f"{numbers} / {by_number}", layer.gradient.bias[unit])]


def _of_weights(n: Notation, column: int, unit: int, letters: tuple[str, str], delta: str) -> list[WrittenLine]:
    layer, (weight, bias) = n.working.layers[column - 1], letters
    matrix = layer.gradient.matrix if weight == "w" else layer.gradient.gate
    assert matrix is not None
    lines = [
        n.line(
            f"∂L/∂{weight}{subscript(source + 1)}",
            f"{delta} · {n.signal(column - 1, source)}",
            n.product(matrix[unit, -1], layer.inputs[source]),
            matrix[unit, source],
        )
        for source in listed_sources(n, column)
    ]
    return [*lines, n.line(f"∂L/∂{bias}", delta, "", matrix[unit, -1])]


def _of_alpha(n: Notation, column: int, unit: int) -> list[WrittenLine]:
    layer = n.working.layers[column - 1]
    if layer.slope_in_alpha is None or layer.gradient.alpha is None:
        return []
    alpha, arriving = parameter_symbol(layer), layer.arriving * (1 if layer.gate is None else layer.gate)
    symbols = f"∂L/∂a · {'' if layer.gate is None else 'g · '}∂f/∂{alpha}"
    numbers = n.product(arriving[unit], layer.slope_in_alpha[unit])
    if len(arriving) > 1:
        others = np.delete(arriving * layer.slope_in_alpha, unit).sum()
        symbols, numbers = f"{symbols} + {more(len(arriving) - 1)}", f"{numbers} + {n.factor(others)}"
    return [n.line(f"∂L/∂{alpha}", symbols, numbers, layer.gradient.alpha.item())]

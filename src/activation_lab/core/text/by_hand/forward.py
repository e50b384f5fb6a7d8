"""From the inputs to the loss."""

import numpy as np

from activation_lab.core.analysis.network.by_hand import LayerWorking
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.normalisation import EPSILON
from activation_lab.core.text.numbers import subscript

from .notation import Notation, WrittenLine, function_symbol, more, parameter_symbol


def forward_lines(n: Notation, column: int, unit: int) -> list[WrittenLine]:
    layer = n.working.layers[column - 1]
    lines = [_sum(n, column, "s" if layer.norm else "z", ("w", "b"), layer.own.matrix[unit], layer.sums[unit])]
    lines += _norm(n, layer, unit)
    f, z, value = function_symbol(layer), layer.z[unit], layer.value[unit]
    if layer.own.alpha is not None:
        lines.append(n.line(parameter_symbol(layer), "", "", layer.own.alpha.item()))
    if layer.activation is None:
        shares = f"{n.number(np.exp(z))} / {n.number(total)}" if (total := np.exp(layer.z).sum()) else ""
        return [*lines, n.line(n.numbered("ŷ", unit), "exp(z) / Σ exp(zⱼ)", shares, value)]
    if layer.gate is None and not layer.skips:
        name = n.numbered("ŷ", unit) if layer is n.working.layers[-1] else "a"
        return [*lines, n.line(name, f"{f}(z)", f"{f}({n.number(z)})", value)]

    lines.append(n.line(f"{f}(z)", "", f"{f}({n.number(z)})", value))
    symbols, numbers = f"{f}(z)", n.factor(value)
    if layer.gate is not None and layer.own.gate is not None:
        lines.append(_sum(n, column, "g", ("v", "c"), layer.own.gate[unit], layer.gate[unit]))
        symbols, numbers = f"{symbols} · g", n.product(value, layer.gate[unit])
    if layer.skips:
        symbols, numbers = f"{symbols} + {n.signal(column - 1, unit)}", f"{numbers} + {n.factor(layer.inputs[unit])}"
    return [*lines, n.line("a", symbols, numbers, layer.a[unit])]


def _sum(n: Notation, column: int, name: str, letters: tuple[str, str], row: Floats, total: float) -> WrittenLine:
    weight, bias = letters
    terms = [f"{weight}{subscript(source + 1)} · {n.signal(column - 1, source)}" for source in n.plan.shown[column - 1]]
    symbols, numbers = n.terms(column - 1, terms, row[:-1], n.working.layers[column - 1].inputs)
    return n.line(name, f"{symbols} + {bias}", f"{numbers} + {n.factor(row[-1])}", total)


def spread(n: Notation, layer: LayerWorking, unit: int) -> tuple[str, str]:
    """What a norm divides by, in symbols and in numbers."""
    assert layer.norm
    name = "mean(s²)" if n.working.architecture.options.norm == "rms" else "var"
    return f"√({name} + ε)", f"√({n.number(layer.norm.variance[unit])} + {n.number(EPSILON)})"


def _norm(n: Notation, layer: LayerWorking, unit: int) -> list[WrittenLine]:
    if not (layer.norm and (own := layer.own.norm)):
        return []
    s, normalised, (by, by_number) = n.factor(layer.sums[unit]), layer.norm.normalised[unit], spread(n, layer, unit)
    scaled = n.product(own.scale[unit, 0], normalised)
    if own.shift is None:
        return [n.line("n", f"s / {by}", f"{s} / {by_number}", normalised), n.line("z", "γ · n", scaled, layer.z[unit])]
    return [
        n.line("n", f"(s − mean) / {by}", f"({s} − {n.factor(layer.norm.mean[unit])}) / {by_number}", normalised),
        n.line("z", "γ · n + β", f"{scaled} + {n.factor(own.shift[unit, 0])}", layer.z[unit]),
    ]


def loss_lines(n: Notation) -> list[WrittenLine]:
    working, output = n.working, n.working.architecture.output
    last, targets = working.layers[-1], working.targets
    if output.function == "softmax" and output.loss == "cross_entropy":
        right = int(targets.argmax())
        return [n.line("L", f"−ln({n.numbered('ŷ', right)})", f"−ln({n.output(last.a[right])})", working.loss)]
    shown = n.plan.shown[-1]
    # Each output as a point of its own.
    each = output.losses(last.z[np.newaxis], targets[np.newaxis]) if last.activation else (last.a - targets) ** 2 / 2
    lines = [n.line(n.numbered("L", unit), *_loss_term(n, unit), each[unit]) for unit in shown]
    if len(targets) == 1:
        return lines
    symbols, numbers = [line.name for line in lines], [line.result for line in lines]
    if len(shown) < len(targets):
        symbols.append(more(len(targets) - len(shown)))
        numbers.append(n.number(np.delete(each, shown).sum()))
    return [*lines, n.line("L", " + ".join(symbols), " + ".join(numbers), working.loss)]


def _loss_term(n: Notation, unit: int) -> tuple[str, str]:
    output, target = n.working.architecture.output, n.working.targets[unit]
    a, y, value = n.numbered("ŷ", unit), n.numbered("y", unit), n.output(n.working.layers[-1].a[unit])
    if output.loss == "squared":
        return f"½ · ({a} − {y})²", f"½ · ({value} − {n.factor(target)})²"
    if output.function == "tanh":
        return f"−ln((1 + {y} · {a}) / 2)", f"−ln((1 + {n.factor(target)} · {value}) / 2)"
    return (f"−ln({a})", f"−ln({value})") if target == 1 else (f"−ln(1 − {a})", f"−ln(1 − {value})")

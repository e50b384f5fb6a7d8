"""From each gradient to the new value of its weight."""

from collections.abc import Iterator

import numpy as np

from activation_lab.core.nn.optimizers import ADAM_DECAY, ADAM_EPSILON, ADAM_SQUARE_DECAY, MOMENTUM
from activation_lab.core.text.numbers import subscript

from .backward import listed_sources
from .notation import Notation, WrittenLine, parameter_symbol


def update_lines(n: Notation, column: int, unit: int) -> list[WrittenLine]:
    return [_update(n, *parameter) for parameter in _parameters(n, column, unit)]


def _parameters(n: Notation, column: int, unit: int) -> Iterator[tuple[str, int, bool]]:
    """Each one's symbol, its place in the flat array, and whether penalties apply to it."""
    architecture = n.working.architecture
    places = architecture.unpack(np.arange(architecture.parameter_count, dtype=np.float64))[column - 1]
    for weight, bias, matrix in (("w", "b", places.matrix), ("v", "c", places.gate)):
        if matrix is not None:
            for source in listed_sources(n, column):
                yield weight + subscript(source + 1), int(matrix[unit, source]), True
            yield bias, int(matrix[unit, -1]), False
    if places.norm:
        yield "γ", int(places.norm.scale[unit, 0]), False
        if places.norm.shift is not None:
            yield "β", int(places.norm.shift[unit, 0]), False
    if places.alpha is not None:
        yield parameter_symbol(n.working.layers[column - 1]), int(places.alpha.item()), False


def _update(n: Notation, name: str, place: int, penalised: bool) -> WrittenLine:
    working, config = n.working, n.working.config.optimizer_config
    old, new = working.progress.parameters[place], working.after.parameters[place]
    if penalised and config.l1 and config.l1_prunes and new == 0:
        return n.line(f"pruned {name}", "", "", new)
    terms = [(f"∂L/∂{name}", n.factor(working.gradient[place]))]
    if penalised and config.l2:
        terms.append((f"λ₂ · {name}", n.product(config.l2, old)))
    if penalised and config.l1:
        terms.append((f"λ₁ · sign({name})", n.product(config.l1, np.sign(old))))
    if config.optimizer == "momentum":
        terms.append((f"{MOMENTUM} · m", f"{MOMENTUM} · {n.factor(working.progress.memory[0, place])}"))
    symbols, numbers = (each[0] if len(each) == 1 else f"({' + '.join(each)})" for each in zip(*terms, strict=True))
    if config.optimizer == "adam":
        corrections = 1 - np.array([ADAM_DECAY, ADAM_SQUARE_DECAY]) ** working.after.steps
        mean, square = map(n.factor, working.after.memory[:, place] / corrections)
        symbols, numbers = "m / (√(r) + ε)", f"{mean} / (√({square}) + {n.number(ADAM_EPSILON)})"
    rate = n.number(config.learning_rate)
    return n.line(f"new {name}", f"{name} − η · {symbols}", f"{n.number(old)} − {rate} · {numbers}", new)

"""How a curve is put together from its neurons."""

from collections.abc import Sequence

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.analysis.network.pieces import MOST_DRAWN, Fixed, Misfit, Pieces
from activation_lab.core.arrays import Floats

from .grammar import counted, listed
from .numbers import show

MISFITS: dict[Misfit, str] = {
    "inputs": "Pieces shows how neurons add up to a curve, so it needs data with one input.",
    "classes": "Pieces shows how neurons add up to a curve, so it needs a number to predict, not a class.",
    "output": "The output function bends the sum once more, so the neurons’ shares do not add up to the curve.",
    "no_layers": "With no hidden layer there are no neurons to add up.",
}
WHY_FIXED: dict[Fixed, str] = {
    "deep": "Dragging needs a single hidden layer.",
    "options": "Dragging needs plain neurons, with no norm, gate or skip.",
    "features": "Dragging needs x as the only input feature.",
}


def handle_noun(activation: Activation) -> str:
    return {"kink": "bend", "bend": "bend", "jump": "step", "midpoint": "step"}.get(
        properties_of(activation).landmark, "handle"
    )


def describe_pieces(pieces: Pieces, activation: Activation, fixed: Fixed | None) -> str:
    units = len(pieces.shares)
    sentence = f"The curve is {'the sum of ' if units > 1 else ''}{counted(units, 'neuron’s share', 'neurons’ shares')}"
    if units > MOST_DRAWN:
        sentence += f" ({MOST_DRAWN} are drawn)"
    if pieces.offset:
        sentence += f", {'minus' if pieces.offset < 0 else 'plus'} {show(abs(pieces.offset), 2)}"
    if fixed:
        return f"{sentence}. They are those of the last hidden layer." if fixed == "deep" else f"{sentence}."
    if properties_of(activation).linear:
        return f"{sentence}. Each is a straight line, so their sum is one too."
    return f"{sentence}; {counted(pieces.bends, 'neuron has', 'neurons have')} a {handle_noun(activation)} in view."


def describe_lines(names: Sequence[str], values: Floats) -> str:
    """For screen readers."""
    ends = (f"{name} goes from {show(line[0])} to {show(line[-1])}" for name, line in zip(names, values, strict=True))
    return f"From left to right, {listed(list(ends))}."


def describe_losses(loss: float | None, own_loss: float | None) -> str:
    if loss is None:
        return ""
    if own_loss is None:
        return f"Training loss {show(loss)}."
    return f"Training loss {show(loss)}; your own fit had {show(own_loss)}."

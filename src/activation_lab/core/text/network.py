"""Names for a network's neurons and weights."""

from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture, Link

from .numbers import subscript


def neuron_name(architecture: Architecture, data: Data, column: int, index: int) -> str:
    """Column 0 holds the inputs. "h2.3" is the third unit of the second hidden layer."""
    if column == 0:
        return data.feature_labels[index]
    if column <= len(architecture.hidden):
        return f"h{column}.{index + 1}"
    return "out" if architecture.output.size == 1 else f"out{subscript(index + 1)}"


def link_name(architecture: Architecture, data: Data, link: Link) -> str:
    target = neuron_name(architecture, data, link.layer + 1, link.unit)
    if link.source is None:
        return f"bias of {target}"
    return f"{neuron_name(architecture, data, link.layer, link.source)} → {target}"

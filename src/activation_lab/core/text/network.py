"""Names for a network's neurons and weights."""

from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture, Link

from .numbers import subscript
from .scaled_inputs import input_name


def neuron_name(architecture: Architecture, data: Data, column: int, index: int) -> str:
    """Column 0 holds the inputs. "h2.3" is the third unit of the second hidden layer."""
    if column == 0:
        return data.feature_labels[index]
    if column <= len(architecture.hidden):
        return f"h{column}.{index + 1}"
    return "out" if architecture.output.size == 1 else f"out{subscript(index + 1)}"


def output_names(architecture: Architecture, data: Data) -> tuple[str, ...]:
    """The class or target that each output stands for. Empty if there is one output."""
    return () if architecture.output.size == 1 else data.table.target_names or data.classes


def full_name(architecture: Architecture, data: Data, column: int, index: int) -> str:
    """For beside a neuron's values: an input with its scaling, and an output with what it stands for."""
    if column == 0:
        return input_name(data, index)
    name, outputs = neuron_name(architecture, data, column, index), output_names(architecture, data)
    return f"{name} (for {outputs[index]})" if outputs and column > len(architecture.hidden) else name


def link_name(architecture: Architecture, data: Data, link: Link, full: bool = False) -> str:
    name = full_name if full else neuron_name
    target = name(architecture, data, link.layer + 1, link.unit)
    if link.source is None:
        return f"bias of {target}"
    return f"{name(architecture, data, link.layer, link.source)} → {target}"

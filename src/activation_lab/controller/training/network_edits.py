"""Changes to the network that more than one control can ask for."""

from activation_lab.controller.store import Store
from activation_lab.core.errors import InputError
from activation_lab.core.nn.architecture import Link
from activation_lab.model.editing import edited
from activation_lab.model.experiment import MOST_LAYERS, SAME
from activation_lab.model.lab import Lab
from activation_lab.model.settings import Number

PARAMETER = Number("A weight or bias", "", -1e6, 1e6)


def set_parameter(store: Store, link: Link, typed: str | float) -> None:
    """Set one weight or bias. Raises InputError."""
    value = PARAMETER.check(typed)

    def transform(lab: Lab) -> Lab:
        architecture = lab.config.architecture
        parameters = architecture.with_value(lab.progress.parameters, link, value)
        if lab.experiment.weights and not lab.progress.steps:
            # Before any training, this corrects the given weights, so starting over keeps it.
            given = [(layer.weights, layer.bias) for layer in architecture.unpack(parameters)]
            lab = Lab.start(edited(lab.experiment, {"weights": given}), lab.data)
        return lab.with_parameters(parameters)

    store.change(transform, "edit a weight")


def resize_layer(store: Store, layer: int, units: str | int) -> None:
    """Raises InputError. A size of 0 removes the layer."""
    hidden: list[str | int] = list(store.experiment.hidden)
    functions = list(store.experiment.layer_activations)
    if str(units).strip() == "0":
        del hidden[layer], functions[layer : layer + 1]
    else:
        hidden[layer] = units
    store.edit({"hidden": hidden, "layer_activations": functions})


def add_layer(store: Store) -> None:
    hidden = store.experiment.hidden
    if len(hidden) < MOST_LAYERS:
        store.edit({"hidden": (*hidden, hidden[-1] if hidden else 4)})


def remove_layer(store: Store) -> None:
    store.edit({"hidden": store.experiment.hidden[:-1]})


def set_layer_activation(store: Store, layer: int, key: str) -> None:
    keys = [*store.experiment.layer_activations, *[SAME] * MOST_LAYERS][: len(store.experiment.hidden)]
    keys[layer] = key
    store.edit({"layer_activations": keys if set(keys) != {SAME} else ()})


def choose_data(store: Store, changes: dict[str, object]) -> None:
    """Switch to other data. An output, loss or feature that it cannot have gives way to the usual one."""
    try:
        store.edit(changes)
    except InputError:
        store.edit(changes | {"output": "auto", "loss": "auto", "features": ("x1", "x2")})

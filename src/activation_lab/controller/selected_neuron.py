"""The neuron that the plots and sliders show: the free one, or a hidden unit of the live network."""

from PySide6.QtCore import QObject, Signal

from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.network.inspection import Unit
from activation_lab.core.arrays import Floats
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import parameter_key
from activation_lab.model.function_parameters import is_learnt, with_learnt_parameter

from .store import Store


class SelectedNeuron(QObject):
    pointed_changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.pointed: tuple[int, int] | None = None
        """The neuron under the pointer, in whichever view: its column (0 holds the inputs) and its unit, from 0."""
        self._store = store
        self._last: Unit | None = None

    def point_at(self, neuron: tuple[int, int] | None) -> None:
        if neuron != self.pointed:
            self.pointed = neuron
            self.pointed_changed.emit()

    @property
    def unit(self) -> Unit | None:
        """The linked unit, if there is one."""
        lab, last = self._store.lab, self._last
        if not lab.experiment.linked:
            self._last = None
            return None
        architecture, parameters = lab.config.architecture, lab.progress.parameters
        layer, index = (number - 1 for number in lab.experiment.linked)
        direction: Floats | None = None
        if last and (last.layer, last.index, last.architecture.sizes) == (layer, index, architecture.sizes):
            if last.parameters is parameters and last.architecture is architecture:
                return last
            # A normalised unit's x is its weighted sum, so it has no direction among the inputs to keep.
            direction = None if last.normalised else last.direction
        self._last = lab.linked_unit(direction)
        return self._last

    @property
    def on_inputs(self) -> bool:
        """Whether w and b act directly on the network's inputs."""
        return (unit := self.unit) is not None and not (unit.layer or unit.normalised)

    @property
    def neuron(self) -> Neuron:
        return unit.neuron if (unit := self.unit) else self._store.lab.neuron

    def set(self, values: dict[str, float], gesture: object = None) -> None:
        """Set "weight", "bias" or both. Raises InputError."""
        if self.unit is None:
            self._store.edit(values, gesture)
            return
        checked = {key: declaration(key).check(value) for key, value in values.items()}
        self._store.change(lambda lab: lab.with_parameters(self._edited(checked)), "edit neuron", gesture)

    def set_parameter(self, key: str, value: float, gesture: object = None) -> None:
        """Set a function's parameter; where the network learns it, the value that was learnt. Raises InputError."""
        if is_learnt(self._store.lab, key):
            text = f"change {declaration(parameter_key(key)).label}"
            self._store.change(lambda lab: with_learnt_parameter(lab, key, value), text, gesture)
        else:
            self._store.edit({parameter_key(key): value}, gesture)

    def _edited(self, values: dict[str, float]) -> Floats:
        # Read again here: the store takes in training's latest state just before it changes.
        unit = self.unit
        assert unit is not None
        return unit.edited(**values)

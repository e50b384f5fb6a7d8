"""Tables of one step of learning on one point. The weights in them can be typed over."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableView, QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import set_parameter
from activation_lab.core.analysis.curves.curve_sampling import F_PRIME
from activation_lab.core.analysis.network.by_hand import Working
from activation_lab.core.text.by_hand.steps import target_remark
from activation_lab.core.text.network import link_name, neuron_name
from activation_lab.core.text.numbers import show
from activation_lab.core.text.scaled_inputs import scaled, scaling_word
from activation_lab.view.widgets.basics import column, explain, label, unsized
from activation_lab.view.widgets.bound import segments_for
from activation_lab.view.widgets.messages import ErrorLine

Index = QModelIndex | QPersistentModelIndex
_FEWEST_DIGITS = 6
_COLUMNS = {
    "neurons": {
        "neuron": "h2.3 is the third unit of the second hidden layer.",
        "z": "The weighted sum of the neuron’s inputs, plus its bias, after any norm.",
        "a": "What the neuron passes on: f(z), after any gate or skip.",
        F_PRIME: "The function’s slope there.",
        "δ": "∂loss/∂z, by the chain rule.",
    },
    "weights": {
        "weight": "From a neuron to a neuron, or a bias.",
        "value": "Double-click a value, or press F2, to type another.",
        "gradient": "∂loss/∂weight, for this point and without penalties.",
        "update": "What the optimiser would add if this point were the whole batch, penalties included.",
    },
}
_VALUE_COLUMN = 1
_MOST_LISTED = 8


class _Sheet(QAbstractTableModel):
    """Formats only the cells in view: a large network has a million weights."""

    def __init__(self, store: Store, error: ErrorLine, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._error, self._lab = store, error, store.lab
        self._working: Working | None = None
        self._kind, self._neurons = "neurons", list[tuple[int, int]]()

    def show(self, kind: str, working: Working) -> None:
        lab, sizes = self._store.lab, self._store.lab.config.architecture.sizes
        reshaped = self._working is None or (kind, sizes) != (self._kind, self._lab.config.architecture.sizes)
        if reshaped:
            self.beginResetModel()
            self._neurons = [(place, unit) for place, units in enumerate(sizes) if place for unit in range(units)]
        self._kind, self._working, self._lab = kind, working, lab
        if reshaped:
            self.endResetModel()

    @property
    def digits(self) -> int:
        return max(self._store.experiment.network.digits, _FEWEST_DIGITS)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        if self._working is None or parent.isValid():
            return 0
        return len(self._working.z) if self._kind == "neurons" else self._lab.config.architecture.link_count

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(_COLUMNS[self._kind])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= self.columnCount():
            return None
        name, tooltip = list(_COLUMNS[self._kind].items())[section]
        return {int(Qt.ItemDataRole.DisplayRole): name, int(Qt.ItemDataRole.ToolTipRole): tooltip}.get(role)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole) or not (working := self._working):
            return None
        architecture, data, line = self._lab.config.architecture, self._lab.data, index.row()
        if not index.column():
            if self._kind == "neurons":
                return neuron_name(architecture, data, *self._neurons[line])
            return link_name(architecture, data, architecture.link(line))
        if self._kind == "weights":
            flat = (self._lab.progress.parameters, working.gradient, working.update)[index.column() - 1]
            return show(architecture.value_at(flat, architecture.link(line)), self.digits)
        values = (working.z, working.a, working.slope, working.delta)[index.column() - 1]
        return show(values[line], self.digits)

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = (self._kind, index.column()) == ("weights", _VALUE_COLUMN)
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if editable else Qt.ItemFlag.NoItemFlags)

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        link = self._lab.config.architecture.link(index.row())
        return self._error.attempt(lambda: set_parameter(self._store, link, str(value)))


class _TypedOnly(QStyledItemDelegate):
    """Opening a cell and leaving it must not round the weight to the digits shown."""

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        if editor.property("modified"):
            super().setModelData(editor, model, index)


class Tables(QWidget):
    def __init__(self, store: Store, error: ErrorLine) -> None:
        super().__init__()
        self._store = store
        self.given = label(kind="small", wrap=True)
        unsized(self.given)
        self.kind = segments_for(store, "network.working")
        """For the view to place among its tools."""
        for key, button in self.kind.buttons.items():
            button.setObjectName(f"working-{key}-button")
        self._sheet = _Sheet(store, error, self)
        self.table = QTableView(wordWrap=False)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.setTabKeyNavigation(False)
        self.table.setObjectName("by-hand-table")
        explain(self.table, "By hand", "")
        self.table.setModel(self._sheet)
        self.table.setItemDelegate(_TypedOnly(self.table))
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.table.setMinimumHeight(50)
        self.setLayout(column(self.given, self.table, spacing=4))

    def show_working(self, working: Working) -> None:
        self._sheet.show("weights" if self._store.experiment.network.working == "weights" else "neurons", working)
        data, digits = working.data, self._sheet.digits
        pairs = zip(data.feature_labels, working.inputs[:_MOST_LISTED], strict=False)
        inputs = ", ".join(f"{name} = {show(x, digits)}" for name, x in pairs)
        inputs += ", …" if len(working.inputs) > _MOST_LISTED else ""
        inputs += f" ({scaled(data, 'inputs')})" if scaling_word(data) else ""
        targets = ", ".join(show(value, digits) for value in working.targets)
        targets += f" ({remark})" if (remark := target_remark(working)) else ""
        loss = f"loss {show(working.loss, digits)} ({working.architecture.output.label})"
        self.given.setText(f"{inputs}; target {targets}\n{loss}")
        self._share_width()
        self.table.viewport().update()

    def _share_width(self) -> None:
        """Names give way, so that no number is cut short."""
        width = self.table.fontMetrics().horizontalAdvance
        names = [f"{name} → h1.1" for name in self._store.lab.data.feature_labels]
        of_weights = self._store.experiment.network.working == "weights"
        needed = width(max("bias of h10.10", *names, key=len) if of_weights else "neuron") + 14
        number = width("−0.000" + "0" * self._sheet.digits) + 8
        spare = self.table.width() - 12 - (self._sheet.columnCount() - 1) * number
        self.table.setColumnWidth(0, min(needed, max(spare, width("bias of h1.1") + 14)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

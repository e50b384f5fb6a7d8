"""Tables of one step of learning on one point. The weights in them can be typed over."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableView, QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import set_parameter
from activation_lab.core.analysis.by_hand import Working, work_by_hand
from activation_lab.core.analysis.curve_sampling import F_PRIME
from activation_lab.core.text.network import link_name, neuron_name
from activation_lab.core.text.numbers import show
from activation_lab.model.settings import Number
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, column, explain, label, row, unsized
from activation_lab.view.widgets.field import Field
from activation_lab.view.widgets.messages import ErrorLine
from activation_lab.view.widgets.segments import Segments

Index = QModelIndex | QPersistentModelIndex
DIGITS = 6
_COLUMNS = {
    "neurons": {
        "neuron": "h2.3 is the third unit of the second hidden layer.",
        "z": "The weighted sum of the neuron’s inputs, plus its bias.",
        "a": "f(z), which the neuron passes on.",
        F_PRIME: "The function’s slope there.",
        "δ": f"∂loss/∂z: {F_PRIME} times the sum of the next layer’s δ, each times its weight.",
    },
    "weights": {
        "weight": "From a neuron to a neuron, or a bias.",
        "value": "Double-click a value, or press F2, to type another.",
        "gradient": "∂loss/∂weight: the δ of the neuron it leads to, times the a that it carries (1 for a bias).",
        "update": "What the optimiser would add if this point were the whole batch, penalties included.",
    },
}
_VALUE_COLUMN = 1
_MOST_INPUTS_LISTED, _LONGEST_NAME = 8, 18


class _Sheet(QAbstractTableModel):
    """Formats only the cells in view: the largest network has 50,000 weights."""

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
            return show(architecture.value_at(flat, architecture.link(line)), DIGITS)
        values = (working.z, working.a, working.slope, working.delta)[index.column() - 1]
        return show(values[line], DIGITS) if line < len(values) else ""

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


class ByHand(QWidget):
    picked = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._wanted_row = store, 0
        self._error = ErrorLine()
        self.point = Field(
            "Point", "The number of a training point. You can also click one on the map.", self._type_point
        )
        self.point.setObjectName("point-field")
        self.point.setMaximumWidth(64)
        self.given = label(kind="small", wrap=True)
        unsized(self.given)
        self.kind = Segments(
            {
                "neurons": ("Neurons", "Each neuron’s z, a and δ."),
                "weights": ("Weights", "Each weight, its gradient and its update."),
            }
        )
        self._sheet = _Sheet(store, self._error, self)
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
        top = row(label("Point"), self.point, label("or click the map", "hint"), STRETCH, self.kind)
        self.setLayout(column(top, self.given, self._error, self.table, spacing=4, margins=(0, 4)))
        self.kind.chosen.connect(self._redraw)
        subscribe(self, store, self._redraw, lambda: (store.lab.progress, store.lab.data, store.lab.config), live=True)

    @property
    def row(self) -> int:
        return min(self._wanted_row, self._store.lab.data.train_count - 1)

    def pick(self, row: int) -> None:
        self._wanted_row = row
        self._redraw()
        self.picked.emit()

    def _type_point(self, text: str) -> None:
        point = Number("The point", "", 1, self._store.lab.data.train_count, whole=True)
        self._error.attempt(lambda: self.pick(int(point.check(text)) - 1))

    def _redraw(self) -> None:
        lab = self._store.lab
        working = work_by_hand(lab.config, lab.data, lab.progress, self.row)
        inputs = [
            f"{name} = {show(x, DIGITS)}" for name, x in zip(lab.data.feature_labels, working.inputs, strict=True)
        ]
        listed = ", ".join(inputs[:_MOST_INPUTS_LISTED]) + (", …" if len(inputs) > _MOST_INPUTS_LISTED else "")
        targets = ", ".join(show(value, DIGITS) for value in working.targets)
        if lab.data.task.is_classification:
            targets += f" ({lab.data.classes[int(lab.data.targets[self.row])][:_LONGEST_NAME]})"
        elif lab.data.targets_are_scaled:
            targets += f" (scaled from {', '.join(show(y, DIGITS) for y in lab.data.targets[self.row].flat)})"
        scaled = " (standardised)" if lab.data.standardised else ""
        loss = f"loss {show(working.loss, DIGITS)} ({lab.config.architecture.output.label})"
        self.given.setText(f"{listed}{scaled}; target {targets}\n{loss}")
        self.point.show_text(str(self.row + 1))
        self._sheet.show(self.kind.value, working)
        self._share_width()
        self.table.viewport().update()

    def _share_width(self) -> None:
        """Names give way, so that no number is cut short."""
        width = self.table.fontMetrics().horizontalAdvance
        names = [f"{name} → h1.1" for name in self._store.lab.data.feature_labels]
        needed = width("neuron" if self.kind.value == "neurons" else max("bias of h10.10", *names, key=len)) + 14
        spare = self.table.width() - 12 - (self._sheet.columnCount() - 1) * (width("−0.000000000") + 8)
        self.table.setColumnWidth(0, min(needed, max(spare, width("bias of h1.1") + 14)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

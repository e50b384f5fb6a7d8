"""A table's first rows for the preview, with each column's role under its name."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from activation_lab.controller.documents.file_jobs import Preview
from activation_lab.view.look import look

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_COLOURS = {"target": "accent", "input": "text", "left out": "faint", "target?": "accent", "": "text"}


class PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._preview: Preview | None = None

    def show(self, preview: Preview | None) -> None:
        if preview and self._preview and preview.row_numbers == self._preview.row_numbers:
            # The same sheet with other roles: the view keeps its scroll position and widths.
            self._preview = preview
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
        else:
            self.beginResetModel()
            self._preview = preview
            self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self._preview.row_numbers) if self._preview and not parent.isValid() else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._preview.names) if self._preview and not parent.isValid() else 0

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if preview := self._preview:
            if role == _Role.DisplayRole:
                return preview.cells[index.column()][index.row()]
            if role == _Role.ForegroundRole:
                return look().theme.colour(_COLOURS[_use_of(preview, index.column())])
            if role == _Role.TextAlignmentRole and preview.names[index.column()] in preview.numeric:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if not (preview := self._preview) or role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(preview.row_numbers[section])
        return f"{preview.names[section]}\n{_use_of(preview, section)}"


def _use_of(preview: Preview, place: int) -> str:
    name = preview.names[place]
    if not preview.targets:
        return "target?" if name in preview.candidates else ""
    return "target" if name in preview.targets else "input" if name in preview.inputs else "left out"

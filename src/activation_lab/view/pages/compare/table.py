"""The race's results: sortable, and ready for a spreadsheet."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem

from activation_lab.controller.compare.race import Race
from activation_lab.core.errors import InputError
from activation_lab.core.text.race import NOT_APPLICABLE, columns, record
from activation_lab.core.text.rates import range_record, with_rate_columns
from activation_lab.files.csv_export import csv_text, write_csv
from activation_lab.view.look import look
from activation_lab.view.theme import function_colours
from activation_lab.view.widgets.basics import as_control, explain, plain_tooltip

_ROW_PIXELS, _WIDEST_COLUMN = 22, 190


class ResultsTable(QTableWidget):
    opened = Signal(int)
    """The place in the race of the function whose row was activated."""

    def __init__(self, race: Race) -> None:
        super().__init__()
        self._race = race
        self._order: list[int] = []
        self._optional: list[int] = []
        self._sorted_by: int | None = None
        self._best_first = True
        self.setObjectName("race-table")
        as_control(self, "race_table")
        explain(
            self,
            "Results",
            "Click a heading, or press Space, to sort by that column. Double-click a row, or press Enter, to open "
            "its run in the Workbench. Ctrl+C copies the table.",
        )
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_ROW_PIXELS)
        heading = self.horizontalHeader()
        heading.setHighlightSections(False)
        heading.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        heading.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        heading.sectionClicked.connect(self.sort_by)
        self.cellDoubleClicked.connect(self._open)
        look().changed.connect(self.redraw)

    def sizeHint(self) -> QSize:
        rows = max(self.rowCount(), 1) * self.verticalHeader().defaultSectionSize()
        return QSize(200, self.horizontalHeader().sizeHint().height() + rows + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def sort_by(self, column: int) -> None:
        """The best first; a second time, the worst."""
        self._best_first = not (self._best_first and column == self._sorted_by)
        self._sorted_by = column
        self.redraw()

    def redraw(self) -> None:
        race, theme = self._race, look().theme
        shown, statistics = columns(race.target, race.finished or race.over_rates), race.statistics
        if race.over_rates:
            best = "Best so far" if race.has_results and not race.finished else "Best rate"
            shown = with_rate_columns(shown, race.whole_sweeps, "Rate" if race.shown_rate else best)
        self._optional = [across for across, column in enumerate(shown) if column.optional]
        colours = list(function_colours([lab.experiment.activation for lab in race.labs]).values())
        self._order = list(range(len(race.labs)))
        if all(each.results for each in statistics) and self._sorted_by is not None and self._sorted_by < len(shown):
            rank = shown[self._sorted_by].rank
            self._order.sort(key=lambda index: rank(statistics[index]), reverse=not self._best_first)
        self.setRowCount(len(self._order))
        self.setColumnCount(len(shown))
        self.verticalHeader().setDefaultSectionSize(round(_ROW_PIXELS * theme.scale))
        for across, column in enumerate(shown):
            arrow = "▾" if self._best_first else "▴"
            title = QTableWidgetItem(f"{column.title} {arrow}" if across == self._sorted_by else column.title)
            title.setToolTip(plain_tooltip(column.help))
            self.setHorizontalHeaderItem(across, title)
            for down, index in enumerate(self._order):
                known = statistics[index].results or not column.needs_results
                item = QTableWidgetItem(column.text(statistics[index]) if known else NOT_APPLICABLE)
                if not across:
                    item.setData(Qt.ItemDataRole.DecorationRole, theme.colour(colours[index]))
                self.setItem(down, across, item)
        self.setIconSize(QSize(10, 10) * theme.scale)
        self._share_width()
        self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """What each column needs, in coarse steps so that live numbers do not shake it, plus a share of the rest."""
        heading = self.horizontalHeader()
        for across in range(self.columnCount()):
            self.showColumn(across)
        needs = [
            min(
                max(heading.sectionSizeHint(at), -(-self.sizeHintForColumn(at) // 10) * 10),
                _WIDEST_COLUMN * look().theme.scale,
            )
            for at in range(self.columnCount())
        ]
        room = self.viewport().width()
        # Where there is no room for all, a few columns that can be read are better. A copy still has the rest.
        for across in (*self._optional[:-4], *self._optional[-4:][::-1]):
            if across < len(needs) and sum(needs) > room:
                needs[across] = 0
        for across, need in enumerate(needs):
            self.setColumnHidden(across, not need)
            heading.resizeSection(across, int(need * room / sum(needs)))

    @property
    def has_rows(self) -> bool:
        return any(each.results for each in self._race.statistics)

    def _sheet(self) -> tuple[list[str], list[list[object]]]:
        race = self._race
        whole = [each if each in race.whole_sweeps else None for each in race.sweeps]
        records = [
            record(race.statistics[index]) | (range_record(whole[index]) if race.over_rates else {})
            for index in self._order
            if race.statistics[index].results
        ]
        return list(records[0]), [list(each.values()) for each in records]

    def copy(self) -> None:
        """With tabs, which is what spreadsheets split on when pasting."""
        if self.has_rows:
            QGuiApplication.clipboard().setText(csv_text(*self._sheet(), "excel-tab"))

    def save(self, path: Path) -> None:
        """Raises InputError."""
        if not self.has_rows:
            raise InputError("There are no results to save. Run the race first.")
        write_csv(path, *self._sheet())

    def _open(self, down: int) -> None:
        self.opened.emit(self._order[down])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_Space and self.currentColumn() >= 0:
            self.sort_by(self.currentColumn())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self._open(self.currentRow())
        else:
            super().keyPressEvent(event)

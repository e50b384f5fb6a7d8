"""The menu items that export, and each plot's own menu. What draws figures is loaded on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.errors import InputError
from activation_lab.files.csv_export import write_csv
from activation_lab.files.values import Rows, curve_values, loss_history
from activation_lab.view.documents.notice import Notice
from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.menus import add_action
from activation_lab.view.pages.workbench.page import Workbench
from activation_lab.view.plots.marks import Line
from activation_lab.view.plots.plot import Plot
from activation_lab.view.window import MainWindow

from .figure import exportable_in

if TYPE_CHECKING:
    from .dialog import ExportDialog

_WHOLE_PAGE, _CURVES, _VIEW = "All plots on this page", "Function and derivative", "This view"


class ExportCommands(QObject):
    def __init__(self, window: MainWindow, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._notice = window, notice
        self._dialog: ExportDialog | None = None
        file, below = window.menus.file, window.menus.quit
        for name, text, run, keys in (
            ("export", "&Export figure…", self.export, ["Ctrl+Shift+E"]),
            ("curve-values", "Save &curve values as CSV…", self._save_curves, []),
            ("loss-history", "Save loss &history as CSV…", self._save_history, []),
        ):
            add_action(file, text, run, *keys, before=below).setObjectName(f"{name}-action")
        file.insertSeparator(below)
        window.installEventFilter(self)

    def export(self, wanted: QWidget | None = None) -> None:
        from .capture import figure_of, plots_by_key, view_around
        from .dialog import ExportDialog, Offer
        from .motion_row import motions_on

        window, page, lab = self._window, self._window.page, self._window.store.lab
        if self._dialog is None:
            self._dialog = ExportDialog(window, self._notice.tell, usual_folder)
            window.closing.connect(self._dialog.stop)
        keys = {plot: key for key, plot in plots_by_key(page).items()}
        names = {plot: f"{number}. {figure_of([plot]).name}" for number, plot in enumerate(keys, start=1)}
        curves: list[QWidget] = [plot for plot in keys if plot in self._workbench.curves.plots]
        groups = {_CURVES: curves, _VIEW: list(filter(view_around, keys)), _WHOLE_PAGE: list(keys)}
        groups |= {name: [plot] for plot, name in names.items()}
        offers = {
            name: Offer(figure_of(plots), [keys[plot] for plot in plots], not set(plots) & set(curves))
            for name, plots in groups.items()
            if plots
        }
        if offers:
            key = next(key for key, each in window.pages.items() if each is page)
            options = [f"--page={key}", f"--panels={' '.join(page.choice.shown)}"]
            if curves and (probe := self._workbench.curves.plots[0].probe) is not None:
                options.append(f"--probe={probe}")
            chosen = names[wanted] if wanted in names else next(iter(offers))
            self._dialog.offer(offers, chosen, lab, options, motions_on(page, key, lab))

    @property
    def _workbench(self) -> Workbench:
        page = self._window.pages["workbench"]
        assert isinstance(page, Workbench)
        return page

    def _copy(self, plot: QWidget) -> None:
        from .capture import figure_of
        from .dialog import copy_figure

        copy_figure(figure_of([plot]))
        self._notice.tell("The figure is on the clipboard.")

    def _save_curves(self) -> None:
        page = self._workbench
        self._save_rows("curve", curve_values(page.store.lab, page.selected.neuron, *page.curves.plots[0].x_range))

    def _save_history(self) -> None:
        lab = self._window.store.lab
        if lab.progress.epoch:
            self._save_rows("loss", loss_history(lab))
        else:
            self._notice.warn("There is no loss history yet. Train the network first.")

    def _values_of(self, plot: QWidget) -> Callable[[], None] | None:
        if plot in self._workbench.curves.plots:
            return self._save_curves
        if plot.objectName() == "loss-plot":
            return self._save_history
        lines = [each for each in plot.marks if isinstance(each, Line) and each.name] if isinstance(plot, Plot) else []
        rows = [(line.name, *point) for line in lines for point in zip(line.x.tolist(), line.y.tolist(), strict=True)]
        return partial(self._save_rows, "values", (("series", "x", "y"), rows)) if rows else None

    def _save_rows(self, name: str, rows: Rows) -> None:
        def save(path: Path) -> None:
            try:
                write_csv(path, *rows)
            except InputError as error:
                self._notice.warn(str(error))
            else:
                self._notice.tell(f"Saved {path}.")

        file_to_save(self._window, "Save values", usual_folder() / f"{name}.csv", "CSV table (*.csv)", save)

    def _show_menu(self, plot: QWidget, at: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setObjectName("plot-menu")
        add_action(menu, "&Copy as picture", partial(self._copy, plot))
        add_action(menu, "&Export figure…", partial(self.export, plot))
        if save_values := self._values_of(plot):
            add_action(menu, "Save &values as CSV…", save_values)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(at)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent):
            for plot in exportable_in(self._window.page):
                if plot.rect().contains(plot.mapFromGlobal(event.globalPos())):
                    self._show_menu(plot, event.globalPos())
                    return True
        return False

"""A decision map for each function. Clicking one opens that run."""

import math
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from activation_lab.controller.compare.race import Race
from activation_lab.controller.store import Store
from activation_lab.core.analysis.race.seed_statistics import Result
from activation_lab.core.text.numbers import percent, show
from activation_lab.core.text.rates import name_with_rate
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.decision_map import LIVE_MILLISECONDS, STILL_MILLISECONDS, DecisionMap
from activation_lab.view.plots.pictures.pen import Pen
from activation_lab.view.plots.pictures.views import HELP
from activation_lab.view.training.picture_tools import PictureActions, PictureTabs
from activation_lab.view.widgets.basics import STRETCH, Combo, as_control, boxed, column, explain, label, row, unsized
from activation_lab.view.widgets.messages import ElidedLine

_TYPICAL = "typical"
_CAPTION_PIXELS = 34


class _Tile(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.map = DecisionMap(compact=True)
        self.map.setCursor(Qt.CursorShape.PointingHandCursor)
        self.map.setMinimumSize(30, 30)
        self.name, self.detail = label(kind="small"), label(kind="hint")
        for words in (self.name, self.detail):
            words.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            unsized(words)
        layout = column(self.map, self.name, self.detail, STRETCH, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._captions = [("", ""), ("", "")]

    def caption(self, name: tuple[str, str], detail: tuple[str, str]) -> None:
        """Each in full, and in brief for a tile that is too narrow."""
        self._captions = [name, detail]
        for words, (full, brief) in zip((self.name, self.detail), self._captions, strict=True):
            metrics = words.fontMetrics()
            fits = metrics.horizontalAdvance(full) <= self.width()
            words.setText(full if fits else metrics.elidedText(brief, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # No taller than it is wide, or a square map would float away from its caption.
        self.map.setMaximumHeight(max(self.width(), self.map.minimumHeight()))
        self.caption(*self._captions)


class Maps(Panel):
    opened = Signal(int)
    """The place in the race of the function whose map was clicked."""

    def __init__(self, store: Store, race: Race) -> None:
        super().__init__()
        self._store, self._race, self._wanted = store, race, _TYPICAL
        self.tiles: list[_Tile] = []
        self.choice = Combo("Run shown", "Which run the maps show and open. The typical one has the median result.")
        self.choice.setMinimumContentsLength(9)
        self.choice.setObjectName("run-choice")
        self.choice.currentIndexChanged.connect(self._choose)
        as_control(self, "race_maps")
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 4, 0, 0)
        self._grid.setSpacing(4)
        self._sheet, self._arranged = boxed(self._grid), (0, 0)
        self._title, self._picture_tools = label("Maps", "title"), (PictureTabs(store), PictureActions(store))
        self._output = ElidedLine("muted")
        unsized(self._output)
        heading = row(self._title, self._output, self.choice)
        heading.setStretch(1, 1)
        layout = column(heading, self._picture_tools[0], self._sheet, self._picture_tools[1], spacing=0)
        layout.setStretch(2, 1)
        self.set_body(layout, heading)

    def shown(self, index: int) -> Result | None:
        """While a single-rate race runs the typical run keeps changing, so then it is seed 0."""
        statistics = self._race.statistics[index]
        if not statistics.results:
            return None
        chosen = [each for each in statistics.results if str(each.seed) == self._wanted]
        if chosen:
            return chosen[0]
        return statistics.results[0] if self._race.running and not self._race.over_rates else statistics.typical

    def redraw(self) -> None:
        race = self._race
        seeds = [str(seed) for seed in range(max((len(each.results) for each in race.statistics), default=0))]
        options = {_TYPICAL: "Typical run"} | {seed: f"Seed {seed}" for seed in seeds}
        self.choice.offer(options, self._wanted if self._wanted in options else _TYPICAL)
        self.choice.setEnabled(bool(seeds))
        while len(self.tiles) < len(race.labs):
            self.tiles.append(_Tile())
            self.tiles[-1].map.setObjectName(f"race-map-{len(self.tiles)}")
            self.tiles[-1].map.clicked.connect(partial(self._open, len(self.tiles) - 1))
            Pen(self._store, self.tiles[-1].map)
        pictures = bool(self._store.lab.picture_side)
        plane = self._store.lab.plane
        of_output = f" of {plane.target_name}" if len(plane.data.table.target_names) > 1 else ""
        self._title.setText("Pictures" if pictures else "Maps")
        self._output.say(of_output.strip())
        for tool in self._picture_tools:
            tool.setVisible(pictures)
        self._arrange()
        still = race.has_results and not race.running
        milliseconds = STILL_MILLISECONDS / len(race.labs) if still else LIVE_MILLISECONDS
        for index, (tile, lab) in enumerate(zip(self.tiles, race.labs, strict=False)):
            result, name = self.shown(index), name_with_rate(race.statistics[index], race.over_rates)
            tile.map.show_lab(lab.with_progress(result.progress) if result else lab, milliseconds)
            score = _score(result)
            detail = f"seed {result.seed} · {score}" if result else score
            tile.map.remark = f"{detail} · map{of_output}" if of_output else detail
            tile.caption((name, name_with_rate(race.statistics[index], False)), (detail, score))
            spoken = f"{'Drawing pad' if tile.map.shows_pad else 'Pictures' if pictures else 'Decision map'} of {name}"
            if spoken != tile.map.accessibleName():
                tile.map.title = name
                how = HELP["draw"] if tile.map.shows_pad else "Click to open this run in the Workbench."
                explain(tile.map, spoken, f"{name}. {how}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """In as many columns as make the maps largest."""
        count, room = min(len(self._race.labs), len(self.tiles)), self._sheet.size()
        across = max(
            range(1, max(count, 1) + 1),
            key=lambda n: min(room.width() / n, room.height() / math.ceil(max(count, 1) / n) - _CAPTION_PIXELS),
        )
        if (count, across) != self._arranged:
            self._arranged = (count, across)
            for index, tile in enumerate(self.tiles):
                self._grid.removeWidget(tile)
                self._grid.addWidget(tile, *divmod(index, across))
                tile.setVisible(index < count)

    def _choose(self) -> None:
        self._wanted = self.choice.currentData()
        self.redraw()

    def _open(self, index: int, _point: object) -> None:
        if not self.tiles[index].map.shows_pad:
            self.opened.emit(index)


def _score(result: Result | None) -> str:
    if result is None:
        return "untrained"
    accuracy, loss = result.metrics.accuracy, result.metrics.loss
    if result.progress.diverged or loss is None:
        return "diverged"
    return show(loss, 2) if accuracy is None else percent(accuracy)

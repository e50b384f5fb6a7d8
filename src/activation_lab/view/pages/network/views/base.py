"""What the Network page's views share: a finding in one sentence, and a way out where a view does not apply."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from activation_lab.controller.training.network_edits import choose_data
from activation_lab.model.set_up_changes import describe_changes
from activation_lab.view.page import Controllers
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, boxed, column, label, row
from activation_lab.view.widgets.messages import ErrorLine, Finding


@dataclass(frozen=True)
class Obstacle:
    """Why a view does not apply to this network, and the settings under which it would."""

    reason: str
    button: str
    changes: Mapping[str, Any]


class NetworkView(QWidget):
    """A subclass calls `set_body` once, and overrides `redraw` and, as it needs, `obstacle` and `shown_part`."""

    redrawn = Signal()
    draws_map = False
    """Set by a view that has a map of its own, so that the page does not show a second."""

    def __init__(self, controllers: Controllers) -> None:
        super().__init__()
        self.controllers, self.store = controllers, controllers.store
        self.advice = self._caption = ""
        self.finding = Finding()
        self.finding.setObjectName("view-finding")

    def set_body(self, body: QLayout) -> None:
        self._body = boxed(body)
        self._reason, self._error = label(wrap=True), ErrorLine()
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._set_up = Button("", "", self._remove_obstacle, "primary")
        self._set_up.setObjectName("view-set-up-button")
        self._changes = label(kind="muted", wrap=True)
        self._changes.setObjectName("view-set-up-label")
        self._changes.setAlignment(Qt.AlignmentFlag.AlignCenter)
        offer = row(STRETCH, self._set_up, STRETCH)
        self._instead = boxed(
            column(STRETCH, self._reason, offer, self._changes, self._error, STRETCH, margins=(24, 0))
        )
        self._instead.hide()
        layout = column(self._body, self._instead, self.finding)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.subscription = subscribe(self, self.store, self._refresh, self._shown_part_or_offer, live=True)

    @property
    def shows_map(self) -> bool:
        return self.draws_map and not self._body.isHidden()

    @property
    def picked_row(self) -> int | None:
        """A training row for the page's map to ring. It is read after each redraw."""
        return None

    def row_clicked(self, training_row: int) -> None:
        """A click on the page's map, on or near this row."""

    def reset_view(self) -> None:
        """Undo any zooming and panning."""

    def obstacle(self) -> Obstacle | None:
        return None

    def shown_part(self) -> object:
        """All that the picture depends on. It is redrawn when this changes."""
        lab = self.store.lab
        return lab.progress, lab.data, lab.config, lab.experiment.network

    def redraw(self) -> str:
        """Returns the finding. It may set `advice`, on using the window, which follows that on screen alone."""
        raise NotImplementedError

    def caption(self) -> str:
        """The finding for an exported figure, without any advice on using the window."""
        return self._caption

    def _shown_part_or_offer(self) -> object:
        return self.shown_part(), self.obstacle() and self.store.experiment

    def _refresh(self) -> None:
        obstacle = self.obstacle()
        self._body.setVisible(obstacle is None)
        self.finding.setVisible(obstacle is None)
        self._instead.setVisible(obstacle is not None)
        if obstacle:
            self._reason.setText(obstacle.reason)
            self._set_up.setText(obstacle.button)
            self._set_up.setAccessibleName(obstacle.button)
            self._changes.setText(describe_changes(self.store.experiment, obstacle.changes))
            self._set_up.setAccessibleDescription(self._changes.text())
        else:
            self.advice = ""
            self._caption = self.redraw()
            self.finding.say(f"{self._caption} {self.advice}".strip())
        self.redrawn.emit()

    def _remove_obstacle(self) -> None:
        if obstacle := self.obstacle():
            self._error.attempt(lambda: choose_data(self.store, dict(obstacle.changes)))

"""Lays out the By hand view."""

from functools import cached_property

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget

from activation_lab.controller.training.by_hand import Stepper, apply_update
from activation_lab.core.analysis.network.by_hand_steps import plan_steps
from activation_lab.core.text.by_hand.notation import Notation
from activation_lab.core.text.by_hand.steps import describe_update, written
from activation_lab.model.by_hand import working_of
from activation_lab.model.editing import declaration
from activation_lab.model.settings import Number
from activation_lab.view.page import Controllers
from activation_lab.view.pages.network.views.base import NetworkView
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, label, row, unsized
from activation_lab.view.widgets.field import Field
from activation_lab.view.widgets.messages import ErrorLine

from .board import WorkingBoard
from .entry_dialog import EntryDialog
from .tables import Tables


class ByHandView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self._stepper, self._refusal = Stepper(self.store, self), ErrorLine()
        self.board, self.tables = WorkingBoard(controllers.selected), Tables(self.store, self._refusal)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.board)
        self._stack.addWidget(self.tables)
        self._back = Button("‹ Back", "The step before (←).", lambda: self._move(-1))
        self._next = Button("Next ›", "The next step (→).", lambda: self._move(1), "primary")
        about = "Move every weight and bias by the update for this one point. Undo takes it back."
        apply = Button("Apply", about, lambda: self._refusal.attempt(lambda: apply_update(self.store)))
        enter = Button("Example…", "Type or paste a few rows and the weights, or take published ones.", self._enter)
        for name, button in {"back": self._back, "next": self._next, "apply": apply, "enter": enter}.items():
            button.setObjectName(f"working-{name}-button")
            as_control(button, f"working_{name}")
        about = "The number of a training point. You can also click one on the map."
        self._point = Field("Point", about, self._type_point)
        self._digits = Field("Digits", declaration("network.digits").help, self._type_digits)
        for name, field, width in (("point", self._point, 56), ("digits", self._digits, 40)):
            field.setObjectName(f"{name}-field")
            field.setMaximumWidth(width)
            as_control(field, f"network.{name}")
        fields = label("Point"), self._point, label("Digits"), self._digits
        self._groups = (
            boxed(row(self._back, self._next, apply, STRETCH, *fields, spacing=5)),
            boxed(row(self.tables.kind, STRETCH, enter, spacing=4)),
        )
        self._tools = row(*self._groups, spacing=6)
        tools = boxed(self._tools)
        unsized(tools)
        body = column(tools, self._refusal, self._stack, spacing=4)
        body.setStretch(2, 1)
        self.board.step_wanted.connect(self._go_to)
        self.board.neuron_wanted.connect(lambda layer, unit: self.store.edit({"linked": (layer, unit + 1)}))
        self.set_body(body)

    @property
    def picked_row(self) -> int:
        return min(self.store.experiment.network.point, self.store.lab.data.train_count) - 1

    def row_clicked(self, training_row: int) -> None:
        self.store.edit({"network.point": training_row + 1})

    def shown_part(self) -> object:
        return super().shown_part(), self.store.experiment.linked

    def redraw(self) -> str:
        working, experiment = working_of(self.store.lab), self.store.experiment
        settings, linked = experiment.network, experiment.linked
        notation = Notation(working, plan_steps(working, linked), settings.digits)
        last = len(notation.plan.steps) - 1
        position, in_steps = min(settings.step, last), settings.working == "steps"
        step = written(notation, notation.plan.steps[position])
        self.board.show_step(notation, position, step, (linked[0], linked[1] - 1) if linked else None)
        self.tables.show_working(working)
        self._stack.setCurrentWidget(self.board if in_steps else self.tables)
        for button, enabled in ((self._back, position > 0), (self._next, position < last)):
            if button.hasFocus() and not enabled:
                self.board.setFocus()
            button.setEnabled(in_steps and enabled)
        self._point.show_text(str(working.row + 1))
        self._digits.show_text(str(settings.digits))
        self.advice = step.advice if in_steps else ""
        return step.finding if in_steps else describe_update(working)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = sum(group.sizeHint().width() for group in self._groups) < self.width()
        self._tools.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.BottomToTop)

    def _move(self, steps: int) -> None:
        self._go_to(self.board.position + steps)
        if not (self._back.hasFocus() or self._next.hasFocus()):
            self.board.setFocus()

    def _go_to(self, position: int) -> None:
        self._refusal.say("")
        self._stepper.go_to(min(max(position, 0), len(self.board.notation.plan.steps) - 1))

    def _type_point(self, text: str) -> None:
        point = Number("The point", "", 1, self.store.lab.data.train_count, whole=True)
        self._refusal.attempt(lambda: self.store.edit({"network.point": point.check(text)}))

    def _type_digits(self, text: str) -> None:
        self._refusal.attempt(lambda: self.store.edit({"network.digits": text}))

    @cached_property
    def _dialog(self) -> EntryDialog:
        dialog = EntryDialog(self.store, self)
        dialog.accepted.connect(self.board.setFocus)
        return dialog

    def _enter(self) -> None:
        self._dialog.ask()

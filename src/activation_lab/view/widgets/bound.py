"""Controls made from a setting's declaration, which edit the store and follow it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QAbstractButton, QCheckBox, QGridLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import Experiment
from activation_lab.model.settings import Choice, Number, Setting, Several, Switch
from activation_lab.view.subscription import subscribe

from .basics import Button, Combo, as_control, boxed, column, explain, label, row, unsized
from .field import Field
from .messages import ErrorLine
from .number_control import NumberControl
from .segments import Segments

_WIDEST_SLIDER_RANGE = 1e7


def object_name(key: str) -> str:
    return key.replace("_", "-").replace(".", "-")


def control_for(store: Store, key: str) -> QWidget:
    """The usual control for a setting, with its label, its tooltip and a line for errors."""
    setting = declaration(key)
    if isinstance(setting, Number) and setting.high - setting.low < _WIDEST_SLIDER_RANGE:
        return number_for(store, key)
    error = ErrorLine()
    if isinstance(setting, Switch):
        return boxed(column(switch_for(store, key, error=error), error, spacing=2))
    if isinstance(setting, Several) and isinstance(setting.item, Choice):
        body = column(label(setting.label), _check_boxes(store, key, setting, setting.item, error), spacing=3)
    else:
        editor = (
            _combo(store, key, setting, error) if isinstance(setting, Choice) else _field(store, key, setting, error)
        )
        body = labelled(setting.label, editor)
    widget = boxed(column(body, error, spacing=2))
    as_control(widget, key)
    return widget


def labelled(text: str, editor: QWidget) -> Any:
    """A row with a label on the left half and an editor on the right."""
    caption = label(text)
    caption.setToolTip(editor.toolTip())
    for part in (caption, editor):
        unsized(part)
    layout = row(caption, editor)
    layout.setStretch(0, 1)
    layout.setStretch(1, 1)
    return layout


def number_for(store: Store, key: str, resets: bool = False, sweeps: bool = False, name: str = "") -> NumberControl:
    setting = declaration(key)
    assert isinstance(setting, Number)
    control = NumberControl(
        store,
        setting,
        name or object_name(key),
        lambda value, gesture: store.edit({key: value}, gesture),
        Experiment().value(key) if resets else None,
        sweeps,
        key,
    )
    as_control(control, name or key)
    _follow_value(control, store, key, control.show_value)
    return control


def switch_for(store: Store, key: str, as_button: bool = False, error: ErrorLine | None = None) -> QAbstractButton:
    """One that can be refused needs an `error` line."""
    setting = declaration(key)
    switch = Button(setting.label, "", kind="segment") if as_button else QCheckBox(setting.label)
    switch.setCheckable(True)
    switch.setObjectName(f"{object_name(key)}-switch")
    explain(switch, setting.label, setting.help)
    as_control(switch, key)
    if error:
        switch.clicked.connect(lambda checked: _offer(store, key, checked, error, switch.setChecked))
    else:
        switch.clicked.connect(lambda checked: store.edit({key: checked}))
    _follow_value(switch, store, key, switch.setChecked)
    return switch


def segments_for(store: Store, key: str) -> Segments:
    setting = declaration(key)
    assert isinstance(setting, Choice)
    segments = Segments({value: (text, setting.help) for value, text in setting.options.items()})
    as_control(segments, key)
    segments.chosen.connect(lambda value: store.edit({key: value}))
    _follow_value(segments, store, key, segments.set_value)
    return segments


def _follow_value(widget: QWidget, store: Store, key: str, show: Callable[[Any], object]) -> None:
    def redraw() -> None:
        show(store.experiment.value(key))

    subscribe(widget, store, redraw, lambda: store.experiment.value(key))
    redraw()


def _offer(store: Store, key: str, value: object, error: ErrorLine, show: Callable[[Any], object]) -> None:
    """Afterwards the control shows the value in force, which is the old one if the new is refused."""

    def edit() -> None:
        error.attempt(lambda: store.edit({key: value}))
        show(store.experiment.value(key))

    store.once_ready({key: value}, edit)


def _combo(store: Store, key: str, setting: Choice, error: ErrorLine) -> Combo:
    combo = Combo(setting.label, setting.help)
    combo.setObjectName(f"{object_name(key)}-choice")

    def show(value: str) -> None:
        combo.offer(dict(setting.options), value)

    combo.currentIndexChanged.connect(lambda: _offer(store, key, combo.currentData(), error, show))
    _follow_value(combo, store, key, show)
    return combo


def _field(store: Store, key: str, setting: Setting, error: ErrorLine) -> Field:
    field = Field(setting.label, setting.help, lambda text: _offer(store, key, text, error, show))
    field.setObjectName(f"{object_name(key)}-field")

    def show(value: Any) -> None:
        field.show_text(", ".join(map(str, value)) if isinstance(value, tuple) else str(value))

    _follow_value(field, store, key, show)
    return field


def _check_boxes(store: Store, key: str, setting: Several, item: Choice, error: ErrorLine) -> QWidget:
    boxes = {value: QCheckBox(text) for value, text in item.options.items()}

    def show(chosen: tuple[str, ...]) -> None:
        for value, box in boxes.items():
            box.setChecked(value in chosen)

    def choose() -> None:
        _offer(store, key, [value for value, box in boxes.items() if box.isChecked()], error, show)

    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    for index, (value, box) in enumerate(boxes.items()):
        explain(box, f"{setting.label}: {box.text()}", setting.help)
        box.setObjectName(f"{object_name(key)}-{object_name(value)}")
        as_control(box, f"{key}.{value}")
        box.clicked.connect(choose)
        grid.addWidget(box, *divmod(index, 4))
    widget = boxed(grid)
    _follow_value(widget, store, key, show)
    return widget

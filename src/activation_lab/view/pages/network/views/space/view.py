"""The Space view: its picture, its slider and its play button."""

import math

import numpy as np
from PySide6.QtCore import QAbstractAnimation, QVariantAnimation
from PySide6.QtGui import QHideEvent

from activation_lab.core.analysis.network.space import Space
from activation_lab.core.analysis.network.space_camera import Camera, Shot
from activation_lab.core.text.space import NOT_FINITE, TURN, axis_names, describe_space, stage_names, stage_title
from activation_lab.view.page import Controllers
from activation_lab.view.pages.network.views.base import NetworkView
from activation_lab.view.widgets.basics import Button, as_control, column, row

from .marks import space_marks
from .plot import SpacePlot
from .stage_slider import StageSlider

_STAGE_MS, _LONGEST_PLAY_MS = 2200, 24_000
_REST = 0.35
"""The share of each stage's time for which playing holds still, so that its sentence can be read."""


class SpaceView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.plot, self.stages = SpacePlot(), StageSlider()
        self.play = Button("Play", "Glide through the network, stage by stage.", self._toggle, glyph="play")
        self.face = Button("Turn back", "Return to the first angle.", lambda: self._set_angles(0, 0), "link")
        self.play.setMinimumWidth(84)
        self.plot.setObjectName("space-plot")
        self.play.setObjectName("space-play-button")
        self.face.setObjectName("space-turn-back-button")
        as_control(self.plot, "space_plot")
        as_control(self.play, "space_play")
        self.shot: Shot | None = None
        self._space: Space | None = None
        self._camera, self._camera_for, self._space_for = Camera(), tuple[object, ...](), tuple[object, ...]()
        # Playing is not an edit until it stops, so that it neither interrupts training nor fills the undo history.
        self._animation, self._played_from = QVariantAnimation(self), 0.0
        self._animation.valueChanged.connect(lambda: self.subscription.check())
        self._animation.finished.connect(lambda: self._go_to(self._last))

        controls = row(self.play, self.stages, self.face, spacing=12)
        controls.setStretch(1, 1)
        body = column(self.plot, controls, spacing=2)
        body.setStretch(0, 1)
        self.set_body(body)
        self.stages.moved.connect(self._go_to)
        self.stages.slider.sliderReleased.connect(lambda: self.store.release(self))
        self.plot.turned.connect(self._turn)
        self.plot.released.connect(lambda: self.store.release(self))
        self.store.changed.connect(self._yield_to_setting)
        self.store.settled.connect(self.subscription.check)
        controllers.trainer.state_changed.connect(self.subscription.check)

    @property
    def playing(self) -> bool:
        return self._animation.state() == QAbstractAnimation.State.Running

    @property
    def _last(self) -> int:
        return 2 * len(self.store.experiment.hidden)

    @property
    def position(self) -> float:
        if not self.playing:
            return min(self.store.experiment.network.stage, self._last)
        stage, share = divmod(self._animation.currentValue(), 1)
        eased = (1 - math.cos(math.pi * max(share - _REST, 0) / (1 - _REST))) / 2
        return min(stage + eased, self._last)

    @property
    def _live(self) -> bool:
        return self.controllers.trainer.running or self.store.in_gesture or self.playing

    def shown_part(self) -> object:
        return super().shown_part(), self.store.lab.plane, self.position, self.playing, self._live

    def redraw(self) -> str:
        lab, position, settings = self.store.lab, self.position, self.store.experiment.network
        space = self._current_space()
        shot = self.shot = self._camera.shoot(space, position, settings.turn, settings.tilt)
        self.stages.show_position(stage_names(lab.config.architecture), position)
        self.stages.setVisible(space.last > 0)
        self.play.setVisible(space.last > 0)
        if self.play.text() != (text := "Pause" if self.playing else "Play"):
            self.play.setText(text)
            self.play.setAccessibleName(text)
            self.play.set_glyph(text.lower())
        self.plot.set_turnable(3 in (len(space.stages[stage(position)]) for stage in (math.floor, math.ceil)))
        self.face.setVisible(3 in lab.config.architecture.sizes[:-1])
        self.face.setEnabled(bool(settings.turn or settings.tilt))
        if shot is None:
            self.plot.show_picture(np.array([[-1.0, 1.0], [-1.0, 1.0]]), lambda _box: [])
            return NOT_FINITE
        self.plot.title = "Space" if shot.stage is None else f"Space: {stage_title(shot.stage)}"
        self.plot.remark = lab.description
        self.plot.set_labels(*axis_names(space, shot))
        units = 0 if shot.stage is None else len(space.stages[shot.stage])
        self.plot.set_ticks(self.plot.x_axis, None if units else {})
        self.plot.set_ticks(self.plot.y_axis, None if units > 1 else {})
        self.plot.show_picture(
            shot.bounds, lambda box: space_marks(space, shot, math.ceil(position), box), shot.stretch
        )
        self.advice = TURN if units == 3 else ""
        finding = describe_space(space, shot, position)
        self.plot.setAccessibleDescription(finding)
        return finding

    def _current_space(self) -> Space:
        lab = self.store.lab
        architecture = lab.config.architecture
        if self._camera_for != (key := (lab.plane, architecture.sizes, lab.experiment.layer_keys, lab.config.seed)):
            self._camera, self._camera_for = Camera(), key
        if self._space is None or self._space_for != (lab.progress, lab.plane, lab.config, self._live):
            self._space_for = lab.progress, lab.plane, lab.config, self._live
            self._space = Space(architecture, lab.progress.parameters, lab.plane, self._live)
        return self._space

    def _toggle(self) -> None:
        if self.playing:
            self._go_to(round(self.position, 2))
            return
        start = math.floor(self.position) % self._last
        self._played_from = self.store.experiment.network.stage
        self._animation.setStartValue(float(start))
        self._animation.setEndValue(float(self._last))
        self._animation.setDuration(round((self._last - start) * min(_STAGE_MS, _LONGEST_PLAY_MS / self._last)))
        self._animation.start()
        self.subscription.check()

    def _go_to(self, position: float) -> None:
        self._animation.stop()
        self.store.edit({"network.stage": position}, self if self.stages.slider.isSliderDown() else None)
        self.subscription.check()

    def _yield_to_setting(self) -> None:
        """An undo or a lesson that sets the stage stops the playing."""
        if self.playing and self.store.experiment.network.stage != self._played_from:
            self._animation.stop()
            self.subscription.check()

    def _turn(self, right: float, down: float) -> None:
        settings = self.store.experiment.network
        self._set_angles(math.remainder(settings.turn + right, 360), min(max(settings.tilt + down, -90), 90), self)

    def _set_angles(self, turn: float, tilt: float, gesture: object = None) -> None:
        self.store.edit({"network.turn": turn, "network.tilt": tilt}, gesture)

    def hideEvent(self, event: QHideEvent) -> None:
        self._animation.stop()

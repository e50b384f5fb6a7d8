"""Which of a page's panels are on show. The user, lessons and presenting all choose here."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QObject, Signal

from activation_lab.model.pages import PanelInfo


class PanelChoice(QObject):
    changed = Signal()

    def __init__(self, declared: Mapping[str, PanelInfo], parent: QObject) -> None:
        super().__init__(parent)
        self.declared = declared
        self.filling = ""
        """The panel that fills the page, if one does."""
        self.presenting = False
        self.asking = False
        """A question is open, whose answer the page's advice might give away."""
        self._for_step: frozenset[str] | None = None
        self.hidden_controls = self._left_out = frozenset[str]()
        self._ticked: dict[str, bool] = {}
        """Where the user has overruled the page, or the step."""
        self._ticked_before_lesson: dict[str, bool] | None = None

    @property
    def on_offer(self) -> list[str]:
        return [name for name, info in self.declared.items() if self.hidden_controls.isdisjoint(info.hidden_by)]

    @property
    def chosen(self) -> frozenset[str]:
        usual = (name for name in self.on_offer if self._by_default(name) and name not in self._left_out)
        ticked = {name for name in self.on_offer if self._ticked.get(name)}
        return frozenset(name for name in usual if self._ticked.get(name, True)) | ticked

    @property
    def shown(self) -> frozenset[str]:
        if self.filling not in self.on_offer:
            return self.chosen
        return self.chosen.intersection(self.declared[self.filling].driven_by) | {self.filling}

    @property
    def narrowed(self) -> bool:
        """Whether a lesson's step has named the panels."""
        return self._for_step is not None

    @property
    def advises(self) -> bool:
        return not self.asking and "advice" not in self.hidden_controls

    def _by_default(self, name: str) -> bool:
        if self._for_step is not None:
            return name in self._for_step
        info = self.declared[name]
        return info.usual and (info.presented or not self.presenting or self._ticked_before_lesson is not None)

    def tick(self, name: str, wanted: bool = True) -> None:
        if wanted != (name in self.shown):
            self._ticked[name], self.filling = wanted, ""
            self.changed.emit()

    def fill(self, name: str) -> None:
        """An empty name brings the rest back."""
        if name != self.filling:
            self.filling = name
            self.changed.emit()

    def toggle_fill(self, name: str) -> None:
        self.fill("" if name == self.filling else name)

    def leave_out(self, names: frozenset[str]) -> None:
        """The page's own say: these have nothing to add just now."""
        if names != self._left_out:
            self._left_out = names
            self._ticked = {name: wanted for name, wanted in self._ticked.items() if not (wanted and name in names)}
            self.changed.emit()

    def step_back(self) -> bool:
        """What Esc does: bring the other panels back, or else close the settings. False if there was nothing to do."""
        if self.filling:
            self.fill("")
        elif "settings" in self.shown:
            self.tick("settings", False)
        else:
            return False
        return True

    def show_usual(self) -> None:
        self._for_step, self._ticked, self.filling = None, {}, ""
        self.changed.emit()

    def widen(self) -> None:
        """Bring back what a lesson's step has left out."""
        if self._for_step is not None:
            self._ticked = dict.fromkeys(self.chosen, True)
            self._for_step = None
            self.changed.emit()

    def begin_step(self, names: Iterable[str]) -> None:
        """With no names, the usual panels."""
        if self._ticked_before_lesson is None:
            self._ticked_before_lesson = self._ticked
        self._for_step, self._ticked, self.filling = frozenset(names) or None, {}, ""
        self.changed.emit()

    def end_lesson(self) -> None:
        if self._ticked_before_lesson is not None:
            self._ticked, self._ticked_before_lesson = self._ticked_before_lesson, None
            self._for_step, self.filling = None, ""
            self.changed.emit()

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = presenting
        self.changed.emit()

    def set_asking(self, asking: bool) -> None:
        if asking != self.asking:
            self.asking = asking
            self.changed.emit()

    def hide_controls(self, names: frozenset[str]) -> None:
        if names != self.hidden_controls:
            self.hidden_controls = names
            self.changed.emit()

"""The window, as the lesson player sees it."""

from collections.abc import Mapping

from activation_lab.model.lessons.lesson import Step
from activation_lab.model.lessons.names import VIEW_TABS
from activation_lab.view.window import MainWindow


class WindowStage:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._page_key = window, window.page_key

    def begin_step(self, step: Step) -> None:
        self._page_key = step.page
        self._window.show_page(step.page)
        for page in self._window.pages.values():
            page.tidy()
            page.choice.begin_step(step.panels if page is self._window.page else ())

    def end_lesson(self) -> None:
        for page in self._window.pages.values():
            page.choice.end_lesson()
        self.direct_attention(None)
        self.withhold_advice(False)

    def withhold_advice(self, withheld: bool) -> None:
        for page in self._window.pages.values():
            page.choice.set_asking(withheld)

    def press(self, control: str) -> None:
        window = self._window
        if control == "settings":
            window.page.choice.tick("settings")
        elif control == "advanced":
            window.page.choice.tick("settings")
            window.controls.press(control)
        elif control == "enlarge":
            window.show_page("network")
        elif control == "loss_tab":
            window.show_page("workbench")
            window.page.choice.tick("loss")
        elif control in VIEW_TABS:
            window.store.edit({"network.view": VIEW_TABS[control]})
            window.show_page("network")
        else:
            window.controls.press(control)

    def set_probe(self, x: float) -> None:
        self._window.pages[self._page_key].set_probe(x)

    def direct_attention(self, step: Step | None) -> None:
        self._window.controls.arrange(*((step.hide, step.lock, step.highlight) if step else ()))

    def readings(self) -> Mapping[str, float]:
        return self._window.pages[self._page_key].readings()

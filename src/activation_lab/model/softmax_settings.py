"""The Softmax page’s settings."""

from typing import Annotated

from msgspec import Struct

from activation_lab.core.analysis.logits import Logits

from .settings import Choice, Number, Several

FEWEST_LOGITS, MOST_LOGITS = 2, 10
LEAP = 1000
"""What the buttons add to every logit, or take away."""
CLASS_NUMBERS = range(1, MOST_LOGITS + 1)
LOGIT = Number("A logit", "A class’s raw score: any number, before softmax.", -1e6, 1e6, slider=(-10, 10))


class SoftmaxSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Classes count from 1. A class number past the last logit means the last."""

    # fmt: off
    logits: Annotated[tuple[float, ...], Several(
        "Logits", "The raw scores, one for each class.", LOGIT, MOST_LOGITS, FEWEST_LOGITS)] = (2.0, 1.0, 0.1)
    temperature: Annotated[float, Number(
        "Temperature T", "Divides every logit. Low favours the largest logit; high evens the classes out.",
        1e-6, 1e6, slider=(0.05, 20), log=True)] = 1.0
    true_class: Annotated[int, Number(
        "True class", "The right answer, against which the cross-entropy is measured.",
        1, MOST_LOGITS, whole=True)] = 1
    varied: Annotated[int, Number(
        "Varied logit", "The logit that runs along the curves’ x axis, while the others hold still.",
        1, MOST_LOGITS, whole=True)] = 1
    view: Annotated[str, Choice(
        "View", "How logits become probabilities; logits from the trained network; or which activation to use.",
        {"probabilities": "Probabilities", "network": "From the network",
         "chooser": "Which activation?"})] = "probabilities"
    task: Annotated[str, Choice(
        "Task", "What the network is to predict.",
        {"two_classes": "Two classes", "several_classes": "Several classes", "multi_label": "Multi-label",
         "regression": "Regression", "bounded": "Targets in −1…1"})] = "two_classes"
    # fmt: on

    @property
    def worked(self) -> Logits:
        return Logits(self.logits, self.temperature)

    def shifted(self, amount: float) -> list[float]:
        """Rounded, so that 0.1 comes back as 0.1 after going up and down again."""
        return [round(each + amount, 10) for each in self.logits]

    @property
    def true_index(self) -> int:
        return min(self.true_class, len(self.logits)) - 1

    @property
    def varied_index(self) -> int:
        return min(self.varied, len(self.logits)) - 1

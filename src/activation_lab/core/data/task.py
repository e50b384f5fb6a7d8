"""What a network is asked to predict."""

from enum import StrEnum


class Task(StrEnum):
    TWO_CLASSES = "two_classes"
    SEVERAL_CLASSES = "several_classes"
    MULTI_LABEL = "multi_label"
    """Each output is a yes-or-no question of its own."""
    REGRESSION = "regression"

    @property
    def is_classification(self) -> bool:
        """Each point belongs to exactly one class."""
        return self in (Task.TWO_CLASSES, Task.SEVERAL_CLASSES)

    @property
    def has_accuracy(self) -> bool:
        return self is not Task.REGRESSION

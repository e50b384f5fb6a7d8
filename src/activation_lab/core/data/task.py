"""What a network is asked to predict."""

from enum import StrEnum


class Task(StrEnum):
    TWO_CLASSES = "two_classes"
    SEVERAL_CLASSES = "several_classes"
    REGRESSION = "regression"

    @staticmethod
    def with_classes(count: int) -> "Task":
        return {0: Task.REGRESSION, 2: Task.TWO_CLASSES}.get(count, Task.SEVERAL_CLASSES)

    @property
    def is_classification(self) -> bool:
        """Each point belongs to exactly one class."""
        return self in (Task.TWO_CLASSES, Task.SEVERAL_CLASSES)

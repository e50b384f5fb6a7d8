"""Points with a target each: generated, painted, or read from the user's file."""

from dataclasses import dataclass
from functools import cached_property

from activation_lab.core.arrays import Floats

from .pictures import look_like_pictures
from .task import Task

FEWEST_ROWS, MOST_CLASSES = 4, 32
LARGEST_VALUE = 1e100
"""Far beyond any measurement, and small enough that sums and squares of a table's numbers stay finite."""


@dataclass(frozen=True, eq=False)
class Table:
    """Compared by identity, since it may be large. Its arrays are finite and never modified."""

    name: str
    points: Floats
    """Shape (rows, inputs), in the original units."""
    targets: Floats
    """Values for regression, otherwise positions in `classes`."""
    input_names: tuple[str, ...]
    target_name: str
    classes: tuple[str, ...] = ()
    rows_skipped: int = 0
    reach: float | None = None
    """Set for generated points, which lie within ±reach by design; a map of them shows just that."""
    notes: tuple[str, ...] = ()
    """What was skipped, left out or guessed when the file was read, in sentences."""
    ranks: Floats | None = None
    """Set for painted points: each row's place in the shuffle, from 0 to 1, which outlasts adding and erasing."""
    target_names: tuple[str, ...] = ()
    """Set if there are several targets, or labels. Then `targets` has a column for each."""
    multi_label: bool = False
    """The targets are labels, each 0 or 1."""
    generated_pictures: bool = False

    @property
    def task(self) -> Task:
        if self.classes:
            return Task.TWO_CLASSES if len(self.classes) == 2 else Task.SEVERAL_CLASSES
        return Task.MULTI_LABEL if self.multi_label else Task.REGRESSION

    @cached_property
    def holds_pictures(self) -> bool:
        """Whether each row is a square picture with a class, as far as its numbers show."""
        return bool(self.classes) and (self.generated_pictures or look_like_pictures(self.points))

    @property
    def target_count(self) -> int:
        """How many classes, labels or quantities there are to predict."""
        return len(self.classes or self.target_names) or 1

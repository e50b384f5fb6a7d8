"""The array types that the maths is written in."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def frozen(array: Floats) -> Floats:
    """A read-only copy, safe to share between snapshots."""
    copy = np.array(array, dtype=np.float64)
    copy.flags.writeable = False
    return copy

import numpy as np
import pytest

from activation_lab.core.nn.checkpoints import MOST_BYTES, MOST_CHECKPOINTS, is_sampled, thinned
from activation_lab.core.nn.progress import Checkpoint, Progress


@pytest.mark.parametrize("parameters", [100, 46_000, 725_000])
def test_checkpoints_stay_bounded_dense_early_and_reach_the_later_half(parameters):
    values, memory, kept = np.zeros(parameters), np.zeros((2, parameters)), ()
    for epoch in filter(is_sampled, range(200_001)):
        kept = thinned([*kept, Checkpoint(Progress(values, memory, epoch=epoch), None)])
        assert len(kept) <= MOST_CHECKPOINTS and (len(kept) <= 2 or len(kept) * 24 * parameters <= MOST_BYTES)
    epochs = [each.epoch for each in kept]
    assert epochs[0] == 0 and epochs[-1] >= 100_000 and epochs == sorted(set(epochs))
    if parameters == 100:
        assert epochs[:32] == list(range(32))

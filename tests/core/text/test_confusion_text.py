from types import SimpleNamespace

import numpy as np
import pytest

from activation_lab.core.text.metrics import describe_confusion


@pytest.mark.parametrize(
    ("a_as_b", "b_as_a", "ending"),
    [
        (0, 0, "18 of 18 test points right."),
        (1, 0, "The one mistake is to take A for B."),
        (0, 3, "Every mistake is to take B for A."),
        (1, 1, "No mistake is made twice."),
        (1, 2, "The commonest mistake, made 2 times, is to take B for A."),
        (2, 2, "One of the commonest mistakes, made 2 times, is to take A for B."),
    ],
)
def test_the_mistakes_are_summed_up(a_as_b, b_as_a, ending):
    metrics = SimpleNamespace(confusion=np.array([[9, a_as_b], [b_as_a, 9]]), has_test=True)
    assert describe_confusion("AB", metrics).endswith(ending)

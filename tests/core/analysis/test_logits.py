import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from activation_lab.core.analysis.logits import Logits

LOGITS = st.lists(st.floats(-8, 8), min_size=2, max_size=10).map(tuple)
TEMPERATURES = st.floats(0.2, 20)


@given(LOGITS, TEMPERATURES)
def test_the_jacobian_and_the_gradient_match_finite_differences(values, temperature):
    logits, steps = Logits(values, temperature), 1e-6 * np.eye(len(values))
    above, below = (special.log_softmax((values + sign * steps) / temperature, axis=1) for sign in (1, -1))
    np.testing.assert_allclose(logits.jacobian, (np.exp(above) - np.exp(below)).T / 2e-6, atol=1e-7)
    np.testing.assert_allclose(logits.gradient(1), (below - above)[:, 1] / 2e-6, atol=1e-7)
    assert logits.cross_entropy(1) == pytest.approx(-special.log_softmax(np.divide(values, temperature))[1], abs=1e-12)


@given(st.floats(-300, 300), st.floats(-300, 300))
def test_two_class_softmax_is_the_sigmoid_of_the_difference(first, second):
    assert Logits((first, second)).probabilities[0] == pytest.approx(special.expit(first - second), rel=1e-12)


def test_logits_of_a_thousand_stay_right():
    np.testing.assert_allclose(Logits((1002, 1001, 1000.1)).probabilities, special.softmax([2, 1, 0.1]))
    far_apart = Logits((1000, -1000))
    assert (far_apart.probabilities.tolist(), far_apart.cross_entropy(1)) == ([1, 0], 2000)
    assert np.isfinite([*far_apart.exponentials, *far_apart.jacobian.ravel(), *far_apart.curves(0)[1].ravel()]).all()

import re

import numpy as np
import pytest
from scipy import special

from activation_lab.core.analysis.logits import Logits
from activation_lab.core.data.task import Task
from activation_lab.core.nn.losses import choose_output
from activation_lab.core.text.softmax import describe_logits, describe_network_logits


def numbers(text):
    return [int(each) - 1 for each in re.findall(r"\d+", text)]


def test_the_sentence_agrees_with_scipy_through_ties_and_extreme_temperatures():
    random, seen = np.random.default_rng(0), set()
    for _ in range(500):
        z, temperature = random.integers(-2, 3, random.integers(2, 6)).astype(float), 10 ** random.uniform(-6, 6)
        words, p = describe_logits(Logits(tuple(z), temperature)), special.softmax(z / temperature)
        who, share, total, accepted = re.fullmatch(
            r"Softmax gives (.*) share, (.*), and its .* sum to (\S+) and say yes to (.*)\.", words
        ).groups()
        seen |= {part for part in ("class the same", "almost", "each", "over", "no class") if part in words}
        if "largest" in who:
            assert numbers(who) == np.flatnonzero(z == z.max()).tolist() and np.ptp(p) >= 0.001
            assert ("each" in share) == (len(numbers(who)) > 1)
        else:
            assert np.ptp(p) < 0.001 and ("almost" in who) == (np.ptp(z) > 0)
        assert float(re.search(r"[\d.]+", share)[0]) == pytest.approx(100 * p.max(), abs=0.1001)
        assert "100.0" not in share
        assert float(total.replace("−", "-")) == pytest.approx(special.expit(z / temperature).sum(), 0.006, 1e-300)
        assert numbers(accepted) == np.flatnonzero(special.expit(z / temperature) > 0.5).tolist()
    assert len(seen) == 5


@pytest.mark.parametrize("function", ["softmax", "sigmoid", "linear", "tanh"])
def test_bars_that_are_not_the_networks_outputs_are_said_not_to_be(function):
    words = describe_network_logits(choose_output(Task.SEVERAL_CLASSES, 3, function), "abc", 1, 1.0)
    assert ("not its own outputs" in words) == (function != "softmax")
    assert "of class 2" in words and "2 is b" in words

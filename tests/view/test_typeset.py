import pytest

import activation_lab as al
from activation_lab.core.activations.formula.examples import EXAMPLES
from activation_lab.view.typeset import _MOST_WORK, _TOO_DEEP, _svg, _work


@pytest.mark.parametrize("layer", ["abs({})", "sin({})", "sqrt({})", "({} if x > 0 else 1)"])
def test_deep_nesting_is_not_given_to_the_typesetter(layer):
    text = "1/x"
    for _ in range(11):
        text = layer.format(text)
    assert _svg(al.formula(text).definition.latex) == _svg(_TOO_DEEP)


def test_every_example_and_its_slope_has_room_to_spare():
    for text in [*EXAMPLES, "0.5*x*(1 + tanh(sqrt(2/pi)*(x + 0.044715*x^3)))", "x*tanh(ln(1 + exp(x)))"]:
        definition = al.formula(text).definition
        assert max(_work(definition.latex), _work(definition.slope_latex)) < _MOST_WORK / 4


def test_a_piece_may_be_a_comparison():
    assert _svg(al.formula("(x > 1) if x > 0 else (x < -1)").definition.latex).startswith("<svg")

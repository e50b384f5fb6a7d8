import pytest

import activation_lab as al
from activation_lab.files.version_1_formulas import rewritten

# What version 0.1.0 gave at 0.3 and 1.7. The first five are still read as they were.
RELEASED = {
    "x*sigmoid(x)": (0.1723327550434977, 1.437409049357991),
    "x^2 sin(x)": (0.02659681859952056, 2.8659113022076337),
    "1/2 x": (0.15, 0.85),
    "sin 2x": (0.5646424733950354, -0.2555411020268312),
    "f(t) = 3t-1": (-0.10000000000000009, 4.1),
    "2/(1+e^-2x)-1": (0.9219670149001196, 0.6259237523685195),
    "e^-ax": (0.1103638323514327, 0.6253950499914519),
    "e^2x": (2.216716829679195, 12.561395368182106),
    "e^-2*x": (0.04060058497098381, 0.2300699815022416),
    "e^-x^2/2": (0.4569655926356141, 0.027788106305741543),
    "x^2x": (0.027, 4.912999999999999),
    "1/2x": (0.15, 0.85),
    "1/2x/3a(x+1)": (0.065, 0.765),
    "acosh(x)": (1.0453385141288605, 2.828315457889967),
    "torch.acosh(x)": (1.0453385141288605, 2.828315457889967),
    "asech(x)": (0.9566279119002483, 0.35356734950140206),
    "acosh(x) = acoshx": (1.0453385141288605, 2.828315457889967),
    "xacosh(x)": (0.31360155423865815, 4.808136278412944),
    "xsinx": (0.08865606199840186, 1.6858301777691966),
    "axtanh(x)": (0.08739378373547727, 1.5901954200252681),
    "sin x^2": (0.08987854919801104, 0.248946786673153),
    "tanh x/2": (0.14565630622579545, 0.4677045353015495),
    "sin 2*x": (0.2727892280477045, 1.545805625603659),
    "sin e^2x": (0.7985460235756108, -0.0049752256516522346),
    "√2x": (0.7745966692414834, 1.8439088914585775),
    "σ x": (0.574442516811659, 0.8455347349164652),
    "1/(1+e-x)": (0.2925446321232085, 0.4954709426103778),
    "1/e^2x": (0.04060058497098381, 0.2300699815022416),
}


@pytest.mark.parametrize("text", RELEASED)
def test_a_formula_keeps_its_values(text):
    assert tuple(al.formula(rewritten(text))([0.3, 1.7])) == pytest.approx(RELEASED[text], rel=1e-14)
    assert (rewritten(text) == text) == (text in list(RELEASED)[:5])


def test_a_formula_at_the_length_limit_stays_within_it():
    text = " + ".join(["1/2x"] * 10).ljust(496) + " + x"
    assert al.formula(rewritten(text))(1) == 6


def test_what_was_never_a_formula_is_left_for_the_parser_to_refuse():
    assert rewritten("sigmod(x") == "sigmod(x"

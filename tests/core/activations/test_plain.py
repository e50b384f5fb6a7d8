import pytest

from activation_lab.core.activations import lookup


@pytest.mark.parametrize(
    ("latex", "label"),
    [
        (r"\frac{x}{1 + x^{2}}", "x/(1 + x^2)"),
        (r"x \cdot \tanh(k x)", "x·tanh(k·x)"),
        (r"\frac{1}{2 x} - (x - 1)", "1/(2·x) − (x − 1)"),
    ],
)
def test_latex_gets_a_label_that_can_be_read(latex, label):
    assert lookup.definition(latex).label == label

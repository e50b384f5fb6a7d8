import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.text.spoken import spoken


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"1 - \tanh^2(z)", "1 minus tanh squared of z"),
        (r"f'(z) = \frac{1}{6}", "f prime of z equals 1 over 6"),
        (r"\frac{z}{1 + |z|}", "the fraction z, over 1 plus the absolute value of z, end of fraction"),
        (r"e^{-z} + 1", "e to the power minus z, end of power, plus 1"),
        (BUILT_IN["leaky_relu"].latex, "z, if z is greater than 0; alpha z, if z is at most 0"),
        (BUILT_IN["hardtanh"].slope_latex, "1, if the absolute value of z is less than 1; 0, otherwise"),
    ],
)
def test_it_is_read_as_a_person_would(latex, words):
    assert spoken(latex) == words


@given(st.lists(st.sampled_from([r"\frac", r"\sqrt", *"{}|^_()z2"]), max_size=12))
def test_no_markup_is_heard_even_if_it_is_broken(tokens):
    assert not re.search(r"[\\{}^_|]", spoken(" ".join(tokens)))

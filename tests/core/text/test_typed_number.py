import pytest

from activation_lab.core.errors import InputError
from activation_lab.core.text.typed_number import read_answer

TYPED = {"0,25": 0.25, " −2 ": -2, "– .5": -0.5, "95 %": 0.95, "1/4": 0.25, "½": 0.5, "3×10^-2": 0.03, "3 x 10⁻²": 0.03}


@pytest.mark.parametrize(("text", "value"), [*TYPED.items(), ("1 000", 1000), ("0,250", 0.25), ("１.５", 1.5)])
def test_numbers_as_people_type_them(text, value):
    assert read_answer(text) == pytest.approx(value)


def test_a_percentage_needs_no_sign_where_one_is_asked_for():
    assert read_answer("95", in_percent=True) == read_answer("95%", in_percent=True) == 0.95


@pytest.mark.parametrize("text", ["", "nan", "1e999", "1/0", "1,000", "2²", "1½", "1 2", "1,2.3", "about 3"])
def test_what_is_in_doubt_is_refused(text):
    with pytest.raises(InputError):
        read_answer(text)

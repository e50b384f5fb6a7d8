import pytest

from activation_lab.core.errors import InputError
from activation_lab.files.lesson_file import parse_lesson
from activation_lab.model.lessons.lesson import with_numbers
from activation_lab.model.lessons.markup import TextSpan, paragraphs


def lesson_saying(text, version=2, recap=""):
    toml = f"version = {version}\ntitle = 'A'\nrecap = '{recap}'\n[[step]]\ntitle = 'B'\ntext = '{text}'"
    return parse_lesson("a.toml", toml.encode())


def test_paragraphs_items_maths_and_terms():
    first, second, item = paragraphs("One\nline $a_1$.\n\n[[Epochs|epoch]] cost \\$1\n- [[bias]]")
    assert first.spans == (TextSpan("words", "One line "), TextSpan("maths", "a_1"), TextSpan("words", "."))
    assert second.spans == (TextSpan("term", "Epochs", "epoch"), TextSpan("words", " cost $1"))
    assert (item.spans, item.listed, second.listed) == ((TextSpan("term", "bias", "bias"),), True, False)


@pytest.mark.parametrize("words", ["$5 or $6", "$5-$6", "a $ b $ c", "[[1, 2], [3, 4]]", "[0, 1]", "<b>x</b>"])
def test_prices_and_brackets_are_plain(words):
    assert paragraphs(words) == paragraphs(words, markup=False)


def test_braces_in_maths_quote_nothing():
    assert with_numbers(r"$\frac{w}{4}$ is {w}", {"w": 2}.get, markup=True) == r"$\frac{w}{4}$ is 2"
    assert lesson_saying("$e^{x}$").markup


def test_an_unknown_term_is_refused_except_in_the_first_format():
    with pytest.raises(InputError, match=r"step 1, key text: .*epoch"):
        lesson_saying("[[epok]]")
    with pytest.raises(InputError, match="key recap"):
        lesson_saying("", recap="{w}")
    assert not lesson_saying("[[epok]] $x$", version=1).markup

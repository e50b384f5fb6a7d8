import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.assets import resource
from activation_lab.files.lesson_file import built_in_lessons, read_lesson

GOOD = 'title = "Mine"\n[[step]]\ntitle = "One"\ntext = "Fine."\n[[step]]\ntitle = "Two"\ntext = "Hello."\n'
REACHABLE = 'task = "Go."\nshow_me = { probe = 1 }\n'


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    return read_lesson(path)


def test_the_course_starts_with_bias_and_weight():
    assert len(built_in_lessons()) >= 12
    assert built_in_lessons()[0].title == "How bias and weight shift the sigmoid"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("set = { wieght = 2 }", "step 2, key set: Unknown setting 'wieght'. Did you mean 'weight'"),
        ("set = { depth.layers = 0 }", "step 2, key set: Layers must be"),
        ('set = { data = "other.csv" }', "step 2, key set: Unknown setting 'data'"),
        ("set = { table = 3 }", "step 2, key set: .*table"),
        ('higlight = "bias"', "step 2: unknown key `higlight`"),
        ('highlight = "bais"', "step 2, key highlight: .*'bias'"),
        ('train = "long"', "step 2, key train: Expected `int`"),
        ('page = "deep"', "step 2, key page"),
        ('done = "{midpiont}"', "step 2, key done: .*'midpoint'"),
        (REACHABLE + "goal = { p1 = 1 }", "step 2, key goal: Unknown reading 'p1'"),
        (REACHABLE + "goal = { w = { within = 1 } }", "step 2, key goal.w: give near"),
        (REACHABLE + 'goal = { w = "big" }', "step 2, key goal.w: this reading is a number"),
        ('question = "How many?"\nnumber = {}', "step 2, key number"),
        ('question = "How many?"\nnumber = { reading = "lost" }', "step 2, key number.reading"),
        ('question = "Why?"\nnumber = { answer = 1 }\nfree_text = true', "step 2, key question"),
        ('question = "Why?"', "step 2, key answer"),
        ("probe = nan", "step 2, key probe"),
        pytest.param("a." * 400_000 + "a = 1", "line 8: a key has more than 50 parts", id="endless key"),
        pytest.param(f"press = {['step'] * 201}", "step 2, key press: .*200", id="too many presses"),
        ("oops\n", "not valid TOML.*line 8"),
    ],
)
def test_mistakes_are_reported_with_their_step_and_key(tmp_path, lines, words):
    with pytest.raises(al.InputError, match=f"mine.toml.*{words}"):
        read(tmp_path, GOOD + lines)


def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path):
    assert read(tmp_path, GOOD.replace("\n", "\r\n"), "utf-8-sig") == read(tmp_path, GOOD)
    with pytest.raises(al.InputError, match="UTF-8"):
        read(tmp_path, GOOD, "utf-16")


@given(
    st.integers(0, 4000), st.integers(0, 30), st.sampled_from(["", "[]", "{}", "-1", '"x"', "true", "\n", "[[step]]\n"])
)
def test_a_damaged_lesson_is_read_or_refused_in_one_line(tmp_path, start, length, inserted):
    text = resource("lessons", "01-bias-and-weight.toml").read_text(encoding="utf-8")
    try:
        assert read(tmp_path, text[:start] + inserted + text[start + length :]).step
    except al.InputError as error:
        assert str(error).startswith("mine.toml")
        assert "\n" not in str(error)

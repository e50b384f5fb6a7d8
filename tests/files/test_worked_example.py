"""Rows and matrices, as people type and paste them."""

from dataclasses import replace

import numpy as np
import pytest

import activation_lab as al
from activation_lab.files.lesson_file import read_lesson, starting_lab
from activation_lab.files.tables.matrices import read_matrix
from activation_lab.files.worked_example import EXAMPLES, settings_of
from activation_lab.model.by_hand import working_of

MATRIX = np.array([[0.15, -0.2, 3], [0.25, 1.5, -4]])


@pytest.mark.parametrize(
    "text",
    [
        "0.15 -0.2 3\n0.25 1.5 -4",
        "0.15,-0.2,3\r\n0.25,1.5,-4\r\n",
        "0,15\t-0,2\t3\n0,25\t1,5\t-4",
        "0,15;-0,2;3\n0,25;1,5;-4",
        "(0,15 −0,2 3; 0,25 1,5 −4)",
        "(0.15, −0.2, 3), (0.25, 1.5, −4)",
        "W1 = [0.15 -0.2 3; 0.25 1.5 -4];",
        "[0.15 0.25; -0.2 1.5; 3 -4]'",
        r"\begin{bmatrix} 0.15 & -0.2 & 3 \\ 0.25 & 1.5 & -4 \end{bmatrix}",
        "tensor([[ 0.15, -0.20, 3.00],\n  [ 0.25, 1.50, -4.00]], requires_grad=True)",
        *(str(MATRIX), repr(MATRIX), str(MATRIX.tolist())),
    ],
)
def test_a_matrix_is_read_however_it_was_copied(text):
    assert read_matrix(text).tolist() == MATRIX.tolist()


def test_a_lone_comma_follows_the_other_boxes_or_is_refused():
    def bias(first):
        entry = replace(EXAMPLES["xor"], layers=[(first, "0,5"), ("1 -2", "")])
        return settings_of(entry)["weights"][0][1].tolist()

    assert (bias("1,5 1\n1 1"), bias("1.5 1\n1 1")) == ([0.5, 0.5], [0, 5])
    with pytest.raises(al.InputError, match="Hidden layer 1, b: '0,5' could be one number or two"):
        bias("1 1\n1 1")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rows": "1 2 3"}, "Rows: Each row needs 2 inputs and then 2 targets"),
        ({"rows": "1 2 3 4\n1 2"}, "row 1 has 4, and row 2 has 2"),
        ({"rows": "1 2 3 four"}, "'four' is not a number"),
        ({"loss": "cross_entropy"}, "choose half squared error"),
        ({"layers": [("1 2\n3 4", "1 2 3"), ("1 2", "")]}, "Hidden layer 1, b: W has 2 rows"),
        ({"layers": [("1 2\n3 4", ""), ("1 2 3\n4 5 6", "")]}, "Output layer, W: .* To transpose"),
        ({"layers": [("1 2\n3 4", ""), ("", "")]}, "Output layer, W: There are no numbers"),
        ({"rows": " ", "layers": [("", "")]}, "Type some rows"),
    ],
)
def test_a_refusal_names_the_box_and_the_cause(changes, words):
    with pytest.raises(al.InputError, match=words):
        settings_of(replace(EXAMPLES["mazur"], **changes))


def test_a_heading_names_the_columns_and_one_hot_targets_are_classes():
    entry = replace(EXAMPLES["mazur"], rows="size\tmass\tcat\tdog\n1\t2\t0\t1", output="softmax", loss="cross_entropy")
    table = settings_of(entry)["table"]
    assert (table.input_names, table.classes, table.targets.tolist()) == (("size", "mass"), ("cat", "dog"), [1])


def lesson_lab(tmp_path, table, keys, settings):
    path = tmp_path / "a.toml"
    step = "[[step]]\ntitle = 'S'\ntext = 'T'\npage = 'network'"
    path.write_text(f"title = 'A'\ntable = '''{table}'''\n{keys}\n[set]\ndataset = 'table'\n{settings}\n{step}")
    lesson = read_lesson(path)
    return starting_lab(lesson, lesson.step[0])


def test_both_examples_come_out_of_a_lesson_file(tmp_path):
    weights = "weights = [[[[0.15, 0.20], [0.25, 0.30]], 0.35], [[[0.40, 0.45], [0.50, 0.55]], 0.60]]"
    settings = f"{weights}\noutput = 'sigmoid'\nlearning_rate = 0.5"
    lab = lesson_lab(tmp_path, "i1,i2,o1,o2\n0.05,0.10,0.01,0.99", "targets = ['o1', 'o2']", settings)
    working = working_of(lab)
    assert [*working.a[2:].round(9), round(working.loss, 9)] == [0.75136507, 0.772928465, 0.298371109]
    assert working.after.parameters[[0, 6]].round(9).tolist() == [0.149780716, 0.35891648]

    settings = "weights = [[[[1, 1], [1, 1]], [0, -1]], [[[1, -2]], 0]]\nactivation = 'relu'"
    run = al.Run(lesson_lab(tmp_path, "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0", "table_task = 'regression'", settings))
    assert run.train_loss == 0
    assert run.activations(run.lab.data.points())[0][1].tolist() == [[0, 0], [1, 0], [1, 0], [2, 1]]


@pytest.mark.parametrize("text", ["9" * 10**6, "w" * 10**6, f"[1]{' ' * 10**6}w"], ids=["digits", "letters", "spaces"])
def test_a_very_long_word_is_refused_and_does_not_hang(text):
    with pytest.raises(al.InputError, match="is not a number"):
        read_matrix(text)


@pytest.mark.parametrize("heading", ["a a y", "a a b y", "a b c y", "a y"])
def test_a_heading_needs_one_different_name_for_each_column(heading):
    with pytest.raises(al.InputError, match="a different name to each of the 3 columns"):
        settings_of(replace(EXAMPLES["xor"], rows=f"{heading}\n0 0 1\n1 1 0"))

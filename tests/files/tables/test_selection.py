"""Which columns are the target and the inputs, when the user is asked, and what a saved file keeps of the rest."""

from pathlib import Path

import numpy as np
import pytest

import activation_lab as al
from activation_lab.files.tables.lesson_table import lesson_table
from activation_lab.files.tables.reading import parse_sheet, read_sheet
from activation_lab.files.tables.selection import ColumnOptions, Selection
from activation_lab.files.tables.sheet import Column, Sheet
from activation_lab.files.tables.target import UnclearTargetError

FIXTURES = Path(__file__).with_name("fixtures")
RANDOM = np.random.default_rng(0)
A, B = RANDOM.normal(size=(2, 24)).round(2)
FLAG, KIND, COLOUR = [0, 1] * 12, ["oak", "elm"] * 12, ["red", "red", "blue", "green"] * 6
SCATTERED = RANDOM.permutation(900)[:24] + 100


def text(columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def table(source, **options):
    sheet = read_sheet(FIXTURES / source) if isinstance(source, str) else parse_sheet("t", text(source))
    return Selection(sheet, ColumnOptions(**options)).table()


@pytest.mark.parametrize(
    ("source", "candidates"),
    [
        ("target-second-column.csv", ("verdict", "depth")),
        ("target-first-numeric.csv", ("Class label", "depth")),
        ("target-last-but-text-first.csv", ("column 1", "column 4")),
        ("target-name-last.csv", ("range", "mass", "power")),
        ({"a": A, "passed": FLAG, "b": B}, ("passed", "b")),
        ({"a": A, "passed": FLAG, "room": COLOUR}, ("passed", "room")),
        ({"survived": FLAG, "a": A, "class": COLOUR}, ("survived", "class")),
        ({"a": A, "b": B, "price": [""] * 24}, ("a", "b")),
        ({"a": A, "b": B, "kind": ["oak"] * 24}, ("a", "b")),
    ],
)
def test_an_unclear_target_is_asked_for(source, candidates):
    with pytest.raises(UnclearTargetError) as raised:
        table(source)
    assert raised.value.candidates == candidates
    assert table(source, target=candidates[0]).target_name == candidates[0]


def test_the_command_line_names_the_candidates_and_the_option(command):
    status, _, error = command("train", FIXTURES / "target-last-text.csv")
    assert status == 2 and all(word in error for word in ("Passed", "Room", "--target"))


@pytest.mark.parametrize(
    ("source", "options", "target"),
    [
        ("truth-table.csv", {}, "out"),
        ({"p": [False, False, True, True], "q": [False, True] * 2, "and": [False] * 3 + [True]}, {}, "and"),
        ({"a": A, "b": B, "tree": KIND}, {}, "tree"),
        ({"a": A, "b": B}, {}, "b"),
        ({"a": A, "rank": range(1, 25)}, {}, "rank"),
        ({"a": A, "kind": KIND, "remarks": [""] * 24}, {}, "kind"),
        ({"a": A, "tree": KIND, "id": SCATTERED}, {}, "tree"),
        ({"label": FLAG, "a": A, "b": B}, {}, "label"),
        ({"sex": FLAG, "Target": KIND, "b": B}, {}, "Target"),
        ({"tree": KIND, "a": A, "b": B}, {"inputs": "a,b"}, "tree"),
        ({"tree": KIND, "a": A, "b": B}, {"task": "regression"}, "b"),
    ],
)
def test_a_plain_target_needs_no_option_and_is_said(source, options, target):
    chosen = table(source, **options)
    assert (chosen.target_name, chosen.notes[-1]) == (target, f"The target was taken to be {target}.")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, SCATTERED) for name in ("PlantId", "Sample ID", "studentid", "Unnamed: 0", "...1", "Roll No.", "")),
        ("patient_id", np.repeat(SCATTERED[:12], 2) + np.arange(24) // 23),
        ("X", sorted(SCATTERED)),
        ("Plant", range(1, 25)),
    ],
)
def test_an_identifier_is_left_out_unless_asked_for_or_alone(name, values):
    columns = {"a": A, name: values, "kind": KIND}
    chosen = table(columns)
    assert chosen.input_names == ("a",) and f"{name or 'column 2'} (identifies the rows)" in chosen.notes[0]
    assert table(columns, inputs="1-2").points[:, 1].tolist() == list(values)
    assert table({name: values, "kind": KIND}).points[:, 0].tolist() == list(values)


@pytest.mark.parametrize("name", ["paid", "Number of rooms", "price index", "X", "mass"])
def test_a_measurement_in_whole_numbers_is_an_input(name):
    assert table({name: SCATTERED, "a": A, "kind": KIND}).input_names == (name, "a")


def test_the_identifiers_of_real_files_are_left_out():
    assert table("id-input.csv").input_names == ("height", "leaves")
    assert table("id-input-long.csv").input_names == ("height",)


def test_text_is_one_hot_when_chosen_or_when_there_is_nothing_else():
    chosen = table({"colour": COLOUR, "a": A, "b": B}, target="b", inputs="colour,a")
    assert chosen.input_names == ("colour = blue", "colour = green", "colour = red", "a")
    expected = [[colour == each for each in ("blue", "green", "red")] for colour in COLOUR]
    np.testing.assert_array_equal(chosen.points, np.column_stack([expected, A]))
    alone = table({"id": SCATTERED, "colour": COLOUR, "b": B}, target="b")
    np.testing.assert_array_equal(alone.points, expected)
    assert table("text-input.csv", target="spend").input_names == ("age",)
    assert al.train(FIXTURES / "text-input.csv", inputs="age,member", epochs=1).inputs[1:] == [
        "member = no",
        "member = yes",
    ]


def test_text_with_many_values_is_refused_as_an_input():
    with pytest.raises(al.InputError, match="24 different values, over the limit of 20"):
        table({"name": [f"n{n}" for n in range(24)], "b": B}, inputs="name")


def test_booleans_are_0_and_1():
    chosen = table({"on": ["TRUE", "false", "True", ""] * 6, "b": B}, target="b")
    assert (chosen.points[:, 0].tolist(), chosen.rows_skipped) == ([1, 0, 1] * 6, 6)


def test_classes_that_differ_in_case_are_one_unless_nothing_else_differs():
    chosen = table("class-case.csv")
    assert chosen.classes == ("elm", "oak") and "“Oak” as “oak”" in chosen.notes[0]
    assert table({"a": A, "kind": ["yes", "no", "yes", "no", "yes.", "ｎｏ"] * 4}).classes == ("no", "yes")
    assert table({"a": A, "genes": ["AA", "Aa", "aa"] * 8}).classes == ("AA", "Aa", "aa")


def test_inputs_may_be_ranges_of_columns():
    columns = {name: A + place for place, name in enumerate(["p", "q", "r", "s", "1-2", "u"])}
    assert table(columns, inputs="2-4, p").input_names == ("q", "r", "s", "p")
    assert table(columns, inputs="1-2").input_names == ("1-2",)
    for inputs, cause in (("4-2", "backwards"), ("2-99", "no column '99'")):
        with pytest.raises(al.InputError, match=cause):
            table(columns, inputs=inputs)


def test_a_saved_file_holds_no_cell_that_is_not_in_use(command, tmp_path):
    rows = ["secret title", "contact;colour;mass;kind", "secret;secret colour;7,654;"]
    rows += [f"{'secret' if n % 2 else 987654};{COLOUR[n]};{n + 1},125;{KIND[n]}" for n in range(24)]
    (tmp_path / "t.csv").write_text("\n".join([*rows, "Source: secret"]))
    for words in ([FIXTURES / "unused-column.csv"], [tmp_path / "t.csv"], [tmp_path / "t.csv", "--inputs", "2-3"]):
        saved = tmp_path / f"{len(list(tmp_path.iterdir()))}.actlab"
        target = "result" if words[0].parent == FIXTURES else "kind"
        assert command("train", *words, "--target", target, "--epochs", 0, "--save", saved)[0] == 0
        assert "secret" not in saved.read_text(encoding="utf-8")
        assert "654" not in " ".join(al.train(saved, epochs=0).notes)


def test_a_lesson_keeps_every_column_of_numbers_and_its_classes_as_spelt():
    columns = {"id": range(24), "n": range(1, 25), "on": [True, False] * 12, "kind": ["Oak", "oak", "elm"] * 8}
    chosen = lesson_table(text(columns))
    assert (chosen.input_names, chosen.classes) == (("n",), ("elm", "Oak", "oak"))


def test_a_sheet_can_be_made_from_arrays():
    sheet = Sheet("arrays", (Column.of_numbers("a", A), Column.of_numbers("b", B)), np.arange(24))
    np.testing.assert_array_equal(Selection(sheet, ColumnOptions("b")).table().targets, B)


@pytest.mark.parametrize("name", ["S/N", "Matrikelnummer", "学号", "participant", "SSN", "Phone", "empid", "Numéro"])
def test_other_names_for_an_identifier(name):
    assert table({name: SCATTERED, "a": A, "kind": KIND}).input_names == ("a",)


def test_y_among_columns_named_x_is_the_target_wherever_it_stands():
    assert table({"y": A, "x1": B, "x2": A * B}).target_name == "y"
    assert table({"x": A, "y": B, "z": A * B}).target_name == "z"


def test_a_last_column_of_occasional_remarks_is_not_taken_for_the_target():
    with pytest.raises(UnclearTargetError, match="remark, is mostly empty"):
        table({"a": A, "score": B, "remark": ["late", "ill"] * 3 + [""] * 18})

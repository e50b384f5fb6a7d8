"""Tables as people really save them. The expected values are those that the files were written from."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.files.tables.cells import number_in
from activation_lab.files.tables.reading import parse_sheet, read_sheet
from activation_lab.files.tables.selection import ColumnOptions, Selection

FIXTURES = Path(__file__).with_name("fixtures")
RANDOM = np.random.default_rng(0)
KINDS = ["café", "thé"] * 15
POINTS = np.round(RANDOM.normal(size=(30, 2)) + np.array([[0, 20], [4, 24]] * 15), 2)
HEADER = ["Length", "Width", "Kind"]
ROWS = [[str(x), str(y), kind] for (x, y), kind in zip(POINTS.tolist(), KINDS, strict=True)]


def text(rows=ROWS, header=HEADER, joint=",", end="\n"):
    return "".join(joint.join(row) + end for row in ([header] if header else []) + rows)


def changed(row, column, cell):
    rows = [list(each) for each in ROWS]
    rows[row][column] = cell
    return text(rows)


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return al.train(data=path, **{"epochs": 0} | options)

    return load


SAME_AS_CLEAN = {
    "clean": text(),
    "semicolons and decimal commas": text(joint=";").replace(".", ","),
    "tabs": text(joint="\t"),
    "byte-order mark": text().encode("utf-8-sig"),
    "UTF-16": text(joint="\t", end="\r\n").encode("utf-16"),
    "Windows-1252": text().encode("cp1252"),
    "Windows line ends": text(end="\r\n"),
    "old Mac line ends": text(end="\r"),
    "blank rows": "\n" + text(end="\n\n") + ",,\n",
    "title": "Drinks, measured in 2020\n\n" + text(),
    "title from a spreadsheet": "Drinks,,\n,,\n" + text(),
    "spaces": text(joint=" , "),
    "all quoted": text([[f'"{cell}"' for cell in row] for row in ROWS]),
    "quoted decimal commas": text([[f'"{cell.replace(".", ",")}"' for cell in row] for row in ROWS]),
    "quoted commas in a text column": text([[*row, '"a, b"'] for row in ROWS], [*HEADER, "Note"]),
    "real minus signs": text().replace("-", "−"),
    "pandas index": text([[str(n), *row] for n, row in enumerate(ROWS)], ["", *HEADER]),
    "R row names": text([[f'"{n + 1}"', *row] for n, row in enumerate(ROWS)]),
    "gaps in an unused column": text([[*row, ["", "NA", "x"][n % 3]] for n, row in enumerate(ROWS)], [*HEADER, "Note"]),
    "total row": text() + "Total,,\n",
    "total, then a source": text() + "Total,61.5,660,\nSource: a ledger\n",
    "total, then an average": text() + "Total,61.5,660,\nAverage,2.05,22,\nNote: rounded, 2020\n",
    "total of a year": text() + "Total 2024,61.5,,\n",
    "subtotals": text([*ROWS[:9], ["Subtotal", "1", ""], *ROWS[9:], ["Subtotal", "2", ""], ["Grand total", "3", ""]]),
    "spaces, then a tab": text([[f"{x}   {y}", f'"{kind}"'] for x, y, kind in ROWS], joint="\t"),
    "uneven tabs": text([[x + "\t" * (n % 2), y, kind] for n, (x, y, kind) in enumerate(ROWS)], joint="\t"),
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_every_way_of_saving_gives_the_clean_table(load, content):
    run = load(content, target="KIND")
    table = run.lab.data.table
    np.testing.assert_array_equal(table.points, POINTS)
    assert [table.classes[int(each)] for each in table.targets] == KINDS
    assert (run.inputs, run.rows_skipped) == (["Length", "Width"], 0)


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "?"])
@pytest.mark.parametrize("column", [0, 2])
def test_a_row_with_a_gap_is_skipped_and_counted(load, gap, column):
    run = load(changed(4, column, gap), target="Kind")
    assert (run.rows, run.rows_skipped) == (29, 1)
    assert "row 6" in run.notes[0]


@pytest.mark.parametrize("stray", ["oops", "inf", "1e999"])
def test_a_stray_among_numbers_is_named_with_its_place(load, stray):
    with pytest.raises(ValueError, match=f"'{stray}' in row 6, column Width"):
        load(changed(4, 1, stray), target="Kind")


def test_with_no_header_the_columns_are_numbered_and_the_first_row_is_data(load):
    run = load(text(header=None), target=3)
    assert (run.rows, run.inputs) == (30, ["column 1", "column 2"])


def test_a_text_column_is_listed_as_left_out(load):
    run = load(text([[f"n{n}", *row] for n, row in enumerate(ROWS)], ["Name", *HEADER]), target="Kind")
    assert run.notes == ["Left out: Name (text)."]


def test_a_constant_column_does_no_harm(load):
    run = load(text([["7", *row] for row in ROWS], ["Seven", *HEADER]), target="Kind", epochs=50)
    assert (run.status, run.test_accuracy) == ("finished", 1.0)


def test_the_task_follows_the_target_and_can_be_overruled(load):
    numbered = text().replace("café", "1").replace("thé", "2")
    assert load(numbered, target="Kind").classes == ["1", "2"]
    assert load(numbered, target="Kind", task="regression").classes is None
    assert load(text(), target="Width").classes is None


def test_scaling_uses_the_training_rows_alone_and_predictions_keep_their_units(load):
    run = load(text(), target="Width", epochs=300)
    data = run.lab.data
    train = data.points(data.train)
    np.testing.assert_allclose(data.rows[:, :-1], (data.points() - train.mean(0)) / train.std(0))
    assert data.scaled_targets[data.train].mean() == pytest.approx(0, abs=1e-12)
    np.testing.assert_allclose(run.predict([0, 4]), [20, 24], atol=1)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (text().replace("thé", "café"), {"target": "Kind"}, "only one class"),
        (text(ROWS[:2]), {}, "too few rows"),
        ("a,b\nx,y\nz,w\np,q\nr,s\n", {}, "no numeric column.*a, b"),
        (text(), {"target": "Knid"}, "no column 'Knid'.*Length, Width, Kind"),
        (text(), {"target": "Kind", "inputs": "Length,Kind"}, "cannot be an input"),
        ("", {}, "is empty"),
        (changed(3, 2, '"café'), {}, "never closed"),
        (changed(3, 2, "a,b"), {}, "row 5: 4 cells"),
        (bytes(range(256)) * 9, {}, "not a text file"),
        ("x,y\n" + "".join(f"{n}.5,c{n % 33}\n" for n in range(99)), {}, "33 classes, over the limit of 32"),
        ((",".join(["0.5"] * 1025) + ",a\n" + ",".join(["1.5"] * 1025) + ",b\n") * 3, {}, "limit of 1,024"),
        ("x,y\n" + "1.5,2\n" * 200_001, {}, "limit of 200,000 rows"),
        ("x,y\n" + "1.5,2\n" * 99 + "12," * 700_000, {}, "a line of 1,000,000 characters or more"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 and "\n" not in value else "",
)
def test_a_refusal_names_its_cause(load, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        load(content, **options)


def test_the_cells_that_short_rows_lack_count_towards_the_limit(load, monkeypatch):
    monkeypatch.setattr("activation_lab.files.tables.reading.MOST_VALUES", 1000)
    with pytest.raises(ValueError, match="limit of 1,000 cells"):
        load("a,b,c,d\n" + "1,2,3,4\n" * 60 + "1\n" * 191)


def test_a_file_over_50_megabytes_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        al.train(data=tmp_path / "huge.csv")


def test_labels_stay_as_typed_on_the_command_line(command, tmp_path):
    (tmp_path / "t.csv").write_text(text().replace("café", "<b>a</b>").replace("thé", "=1+1"))
    status, output, _ = command("train", "--data", tmp_path / "t.csv", "--target", "kind", "--epochs", 40, "--json")
    result = json.loads(output)
    assert (status, result["classes"], result["rows"], result["test_accuracy"]) == (0, ["<b>a</b>", "=1+1"], 30, 1.0)


@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9)] * 3), min_size=6, max_size=12, unique_by=lambda row: row[0]),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (";", ".")]),
)
def test_numbers_read_back_exactly_whatever_the_separator(rows, marks):
    joint, point = marks
    rows = [(0.25, 0.5, 0.75), *rows]
    content = text([[repr(value).replace(".", point) for value in row] for row in rows], ["p", "q", "r"], joint)
    table = Selection(parse_sheet("t", content), ColumnOptions("r", task="regression")).table()
    np.testing.assert_array_equal(np.column_stack([table.points, table.targets]), rows)


@given(st.text(st.sampled_from('0123456789.,;\t\n\n\n "-eax?#%'), max_size=120))
def test_any_text_is_a_finite_table_or_a_refusal(content):
    try:
        table = Selection(parse_sheet("t", content), ColumnOptions()).table()
    except al.InputError as error:
        assert str(error).endswith(".")
    else:
        assert np.isfinite(table.points).all() and np.isfinite(table.targets).all()


@pytest.mark.parametrize(
    ("cell", "number"),
    {
        **{"$(1,122.00)": -1122, "($1,122.00)": -1122, "-$5": -5, "$-5": -5, "$-": 0, " $ -  ": 0, "- €": 0},
        **{"₹1,23,456": 123456, "12,50 zł": 12.5, "R$ 7,5": 7.5, "1 200 kr": 1200, "CHF 1'200.50": 1200.5},
        **{"(5%)": -0.05, "(12,5) €": -12.5, "5 %": 0.05, "Rs. 40": 40},
        **dict.fromkeys(["$", "$$", "(5", "5)", "R2", "--5", "(-5)", "5 kg", "kr"]),
    }.items(),
)
def test_amounts_of_money_are_numbers(cell, number):
    assert number_in(cell) == number
    value = parse_sheet("t", f"a\tb\n1.5\t1\n{cell}\t2\n2.5\t3\n3.5\t4\n").columns[0].values[1]
    np.testing.assert_equal(value, np.nan if number is None else number)


def test_the_whole_column_settles_its_decimal_mark():
    a, b, _ = read_sheet(FIXTURES / "late-decimal-comma.tsv").columns
    assert (a.values[-2:].tolist(), b.values[-2:].tolist()) == ([1.25, 3.125], [2.5, 0.5])


@pytest.mark.parametrize(
    ("early", "late", "first"),
    [
        ("3,125", "0,5", 3.125),
        ("3,125", "0,125", 3.125),
        ("3.125", "0.125", 3.125),
        ("3.125", "1.234,5", 3125),
        ("3.125", "1234,567", 3125),
        ("3,125", "1,234,567", 3125),
    ],
)
@pytest.mark.parametrize("joint", ["\t", ";"])
def test_a_cell_far_down_corrects_the_first_ones(early, late, first, joint):
    column = parse_sheet("t", text([[early, "1"]] * 600 + [[late, "2"]], ["a", "b"], joint)).columns[0]
    assert (column.values[0], column.note) == (first, "")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ((FIXTURES / "first-row-lost.csv").read_text(), False),
        ("0,1,2,3\n" + "2,0,3,1\n1,2,0,4\n" * 3, False),
        ("2019,2020,5.5\n" + "2017,2021,1.5\n2020,2022,2.5\n" * 3, False),
        ("red,big,yes\n" + "red,small,no\nblue,big,yes\n" * 3, False),
        ("0,1,2\n" + "0.5,7.5,1\n1.5,8.5,0\n" * 3, True),
        ("town,2019,2020\n" + "".join(f"t{n},{n},{n * n}\n" for n in range(9)), True),
        ("colour,size,play\n" + "red,small,no\nblue,big,yes\n" * 3, True),
    ],
    ids=range(7),
)
def test_the_header_is_found_and_can_be_overruled(content, named):
    lines = content.count("\n")
    for header, expected in ((None, named), (True, True), (False, False)):
        sheet = parse_sheet("t", content, header)
        assert (sheet.has_header, len(sheet.row_numbers)) == (expected, lines - expected)


def test_the_header_option_reaches_the_command_line_and_the_api(command):
    path = FIXTURES / "first-row-lost.csv"
    assert (al.train(path, epochs=0).rows, al.train(path, header=True, target=4, epochs=0).rows) == (12, 11)
    output = command("train", path, "--header", "true", "--target", 4, "--epochs", 0, "--json")[1]
    assert json.loads(output)["target"] == "13.40"


@pytest.mark.parametrize(
    ("foot", "rows"),
    [
        ("Summe,21,42", 6),
        (",21,42", 6),
        ("Moyenne,3.5,7", 6),
        (",3.5,7", 6),
        ("Total sales,21,", 6),
        ("Class average,3.5,7", 6),
        ("Std Dev,1.9,3.7", 6),
        ("Total FY2024,30,50", 6),
        ("Average,3,7\nFrom the office, 2020", 7),
        ("Total Recall,4,9", 7),
        ("Mean Girls,5,9", 7),
        ("Max,4,9", 7),
    ],
)
def test_a_total_is_known_by_its_label_or_its_sum(foot, rows):
    content = "name,a,b\n" + "".join(f"n{n},{n},{2 * n}\n" for n in range(1, 7)) + foot
    assert len(parse_sheet("t", content).row_numbers) == rows


def test_a_total_above_a_source_is_left_out():
    run = al.train(FIXTURES / "total-then-source.csv", epochs=0)
    assert (run.rows, run.rows_skipped, run.notes[0]) == (40, 0, "Left out as a total or a footer: rows 42, 43.")


def test_columns_lined_up_with_spaces_and_a_tab():
    columns = read_sheet(FIXTURES / "spaces-then-tab.data").columns
    assert [column.text(0) for column in columns] == ["39.41", "5", "274.1", "1", "model a"]


def test_arff_is_refused_as_such_however_it_arrives(command):
    path = FIXTURES / "small.arff"
    for words in ([path], ["--data", path]):
        status, _, error = command("train", *words)
        assert status == 2 and "ARFF" in error and "CSV" in error
    with pytest.raises(al.InputError, match="ARFF"):
        parse_sheet("Pasted cells", path.read_text().upper())


def test_a_first_word_far_down_a_column_is_named_with_its_row(tmp_path):
    rows = [f"{'oops' if number == 700 else number / 8},{number % 2}" for number in range(1200)]
    (tmp_path / "late.csv").write_text("\n".join(["x,kind", *rows]))
    with pytest.raises(al.InputError, match="'oops' in row 702, column x"):
        al.train(data=tmp_path / "late.csv", epochs=0)


@pytest.mark.parametrize("header", ["", "mpg cylinders weight\tname\n"])
def test_spaced_numbers_before_a_tab_and_a_name_with_spaces(header):
    rows = [f"{n}.5   {n % 3}  {900 + n}.\t{'old red van' if n % 2 else 'coupe'}\n" for n in range(12)]
    columns = parse_sheet("t", header + "".join(rows)).columns
    assert [column.text(1) for column in columns] == ["1.5", "1", "901", "old red van"]


@pytest.mark.parametrize(
    "content", ["# x y\n1.5 2\n3.5 4\n5.5 7\n", "| x | y |\n|:--|--:|\n| 1.5 | 2 |\n| 3.5 | 4 |\n| 5.5 | 7 |\n"]
)
def test_tables_from_numpy_and_markdown(content):
    columns = parse_sheet("t", content).columns
    assert {column.name: column.values.tolist() for column in columns} == {"x": [1.5, 3.5, 5.5], "y": [2, 4, 7]}


def test_a_stray_in_a_column_with_no_name_is_placed_by_its_number(load):
    with pytest.raises(al.InputError, match="'oops' in row 5, column 2, is not"):
        load(changed(4, 1, "oops").partition("\n")[2])

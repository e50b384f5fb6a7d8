"""From the teacher's file, through handouts and hand-ins, to the marks."""

import csv
import itertools
import json
import random
import tomllib
from codecs import BOM_UTF8
from functools import cache

import pytest
from msgspec.structs import replace

import activation_lab as al
from activation_lab.assets import resource
from activation_lab.core.errors import InputError
from activation_lab.files.assignments.checking import findings
from activation_lab.files.assignments.hand_in import check_destination, write_hand_in
from activation_lab.files.assignments.handout import EXAMPLE, fingerprint, handout_of, handout_text, read_key
from activation_lab.files.assignments.marking import mark_folder
from activation_lab.files.assignments.model_hand_in import model_hand_in
from activation_lab.files.assignments.scoring import Scorer
from activation_lab.files.assignments.step_text import step_text
from activation_lab.files.lesson_file import parse_lesson, starting_lab
from activation_lab.files.sources import open_lab
from activation_lab.model.lessons.assignment import for_student

KEY_FILE = resource(*EXAMPLE)
KEY = read_key(KEY_FILE)


@cache
def perfect(name):
    return model_hand_in(KEY, name)


def lesson_with(keys):
    return parse_lesson("a.toml", f'title = "A"\n[[step]]\ntitle = "B"\ntext = "C"\n{keys}'.encode())


def marked(folder, change, name="Ada"):
    write_hand_in(folder / "a.handin", perfect(name))
    document = json.loads((folder / "a.handin").read_text())
    change(document)
    (folder / "a.handin").write_text(json.dumps(document))
    (row,) = mark_folder(KEY_FILE, folder).rows
    return row


def test_a_handout_gives_nothing_away():
    text = handout_text(KEY)
    for secret in ("right =", "why =", "show_me", "done", "goal", "#", "test_accuracy", "w/4", "tanh", "within"):
        assert secret not in text
    assert tomllib.loads(text)["step"][1]["number"] == {}


def test_a_handout_is_the_same_whatever_the_answers_and_their_order():
    step = KEY.step[0]
    texts = set()
    for order, right in itertools.product(itertools.permutations(step.answer), step.answer):
        answers = tuple(replace(each, right=each is right) for each in order)
        numeric = replace(KEY.step[1], number=replace(KEY.step[1].number, answer=len(right.text)))
        texts.add(handout_text(replace(KEY, step=(replace(step, answer=answers), numeric))))
    assert len(texts) == 1


def test_a_handout_is_known_again_after_it_has_been_a_file():
    assert fingerprint(parse_lesson("a.toml", handout_text(KEY).encode())) == fingerprint(handout_of(KEY))


def test_a_name_decides_the_data_however_it_is_typed():
    seeds = [for_student(KEY, name).set["data_seed"] for name in ("Ada King", " ada  KING", "Ada Kong")]
    assert seeds[0] == seeds[1] != seeds[2]


def test_a_reading_is_marked_against_the_students_own_run(tmp_path):
    seed = for_student(KEY, "Ada").set["data_seed"]
    accuracy = al.train(activation="linear", noise=0.1, data_seed=seed, epochs=100).test_accuracy
    for offset, points in ((0.4, 1), (0.6, 0)):
        typed = f"{100 * accuracy + offset:.1f} %".replace(".", ",")
        row = marked(tmp_path, lambda file, typed=typed: file["steps"][2].update(answer=typed))
        assert [score.points for score in row.scores] == [1, 1, 1, points, 3, None]


def lab(file, step=3):
    return file["steps"][step]["state"]["lab"]


@pytest.mark.parametrize(
    ("fake", "note"),
    [
        (lambda file: lab(file)["settings"].update(noise=0), "fixed: Noise"),
        (lambda file: file.update(student="Bo"), "fixed: Data seed"),
        (lambda file: lab(file)["training"].update(epoch=151), "number of updates"),
        (lambda file: lab(file)["training"].update(epoch=151, steps=151 * 25), "loss history"),
        (lambda file: lab(file)["training"]["history"]["train_loss"].__setitem__(-1, 0.5), "stored loss"),
        (lambda file: lab(file)["training"].update(parameters=[1.0]), "damaged"),
    ],
)
def test_a_faked_state_earns_nothing_and_is_explained(tmp_path, fake, note):
    score = marked(tmp_path, fake).scores[4]
    assert score.points == 0
    assert note in score.note


@pytest.mark.parametrize(
    "settings",
    [
        'norm = "batch", batch_size = 83',
        'norm = "layer", gated = true, skip = true, hidden = [4, 4]',
        'precision = "32", optimizer = "adam", l2 = 0.01',
        'activation = "leaky_relu", learn_parameter = true, train_share = 1, batch_size = 1000',
        'dataset = "curve", batch_size = 7',
    ],
)
@pytest.mark.parametrize("press", ["step", "working_apply"])
def test_an_honest_run_is_never_refused(settings, press):
    doing = f'goal = {{ epoch = {{ at_least = 120 }} }}\nshow_me = {{ press = "{press}" }}'
    key = lesson_with(f'set = {{ {settings} }}\ntrain = 120\ntask = "T"\n{doing}')
    assert [(score.points, score.note) for score in Scorer(key).scores(model_hand_in(key, "Ada"))] == [(1, "")]


def test_a_locked_setting_may_not_reach_the_goal(tmp_path):
    score = marked(tmp_path, lambda file: lab(file, 0)["settings"].update(weight=1, bias=-1.5)).scores[1]
    assert (score.points, "Weight" in score.note) == (0, True)


def test_a_folder_as_it_comes_from_a_learning_platform(tmp_path, command):
    folder, ada = tmp_path / "in", perfect("Ada")
    for name in ("Ada_123_file", "__MACOSX"):
        (folder / name).mkdir(parents=True)
    write_hand_in(folder / "old.handin", replace(ada, saved="2001"))
    essay = replace(ada.steps[4], answer='=SUM(A1), "so"\nthere')
    write_hand_in(folder / "x.handin", replace(ada, steps=(*ada.steps[:4], essay)))
    content = (folder / "x.handin").read_bytes()
    (folder / "Ada_123_file" / "renamed.txt").write_bytes(BOM_UTF8 + content)
    (folder / "__MACOSX" / "._x.handin").write_bytes(b"\0\5")
    (folder / "cut.handin").write_bytes(content[:900])
    (folder / "essay.pdf").write_bytes(b"%PDF")
    write_hand_in(folder / "other.handin", replace(ada, assignment="Other"))
    write_hand_in(
        folder / "z.handin",
        replace(perfect("@Bo"), steps=tuple(replace(each, answer="", state=None) for each in ada.steps)),
    )

    left_out = mark_folder(KEY_FILE, folder).left_out
    assert sorted(words.split()[0] for words in left_out) == [
        *("Ada_123_file/renamed.txt", "cut.handin", "essay.pdf", "old.handin", "other.handin")
    ]
    command("lesson", "mark", KEY_FILE, folder, "--csv", tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        _, bo, row = csv.reader(file)
    assert row[:10] == ["Ada", "7", "10", "3", "1", "1", "1", "1", "3", "'" + essay.answer]
    assert bo[:4] == ["'@Bo", "0", "10", "0"]


def test_nothing_writes_over_the_key_or_another_students_work(tmp_path, command):
    key, other = tmp_path / "key.toml", tmp_path / "other.toml"
    for path in (key, other):
        path.write_bytes(KEY_FILE.read_bytes())
        command("lesson", "handout", key, "-o", path)
        command("lesson", "mark", key, tmp_path, "--csv", path)
        assert path.read_bytes() == KEY_FILE.read_bytes()
    write_hand_in(tmp_path / "a.handin", perfect("Ada"))
    with pytest.raises(InputError, match="hand-in of Ada"):
        check_destination(tmp_path / "a.handin", perfect("@Bo"))


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ('task = "T"\ngoal = { w = 1 }\nshow_me = { probe = 1 }', "already met"),
        ('task = "T"\ngoal = { w = 2 }\nshow_me = { set = { weight = 3 } }', "misses the goal: w is 3"),
        ('task = "T"\nlock = "weight"\ngoal = { w = 2 }\nshow_me = { set = { weight = 2 } }', "locks or hides"),
        ('question = "{probe_a}?"\nfree_text = true', "quotes {probe_a}, which is not there"),
        ('question = "Q"\nnumber = { reading = "test_rmse" }', "cannot be answered"),
        ('question = "Q"\nnumber = { reading = "show_test" }', "cannot be answered"),
        ('question = "{test_loss}?"\nnumber = { reading = "test_loss" }', "is the answer"),
        ('question = "Q"\nnumber = { reading = "test_loss", within = 1e-9 }', "too tight"),
        ('train = 2\nquestion = "Q"\nnumber = { reading = "test_loss" }\nshow_me.press = "reset"', "earn no points"),
    ],
)
def test_check_finds(keys, fault):
    assert [fault in each.words for each in findings(lesson_with(keys)) if each.fault] == [True]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"activation": "elu", "alpha": 0.3, "hidden": (3, 2), "depth.layers": 7, "x_range": (-2, 2)},
        {"formula": "x^2", "curve": "sin(x)", "overlays": ("relu",), "linked": (1, 2)},
        {"weights": [([[1, 2]], [0]), ([[3]], [1])]},
    ],
)
def test_a_copied_step_loads_as_the_same_set_up(options):
    now = open_lab(None, options)
    lesson = parse_lesson("a.toml", ('title = "A"\n' + step_text(now, "workbench", ("function",), 0.5)).encode())
    assert replace(starting_lab(lesson, lesson.step[0]).experiment, compare=now.experiment.compare) == now.experiment


def test_a_corrupted_hand_in_is_marked_or_named(tmp_path):
    write_hand_in(tmp_path / "0.handin", perfect("Ada"))
    content, draw = (tmp_path / "0.handin").read_bytes(), random.Random(0)
    for number in range(30):
        place = draw.randrange(len(content))
        changed = content[:place] + draw.choice([b"", b"9", b"-", b'"', b"\xff"]) + content[place + 1 :]
        (tmp_path / f"{number}.handin").write_bytes(changed)
    marks = mark_folder(KEY_FILE, tmp_path)
    assert len(marks.rows) + len(marks.left_out) == 30


def test_the_limit_counts_hand_ins_and_not_their_folders(tmp_path, monkeypatch):
    monkeypatch.setattr("activation_lab.files.assignments.marking.MOST_FILES", 2)
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / ".DS_Store").touch()
        (tmp_path / name / "work.handin").touch()
    assert len(mark_folder(KEY_FILE, tmp_path).left_out) == 2
    (tmp_path / "third.handin").touch()
    with pytest.raises(InputError, match="at most 2 hand-ins"):
        mark_folder(KEY_FILE, tmp_path)


def test_check_finds_a_show_me_that_drops_a_students_own_data():
    lesson = lesson_with('task = "T"\ngoal = { w = 2 }\nshow_me.set = { weight = 2, data_seed = 0 }')
    assert not findings(lesson)
    (finding,) = findings(replace(lesson, personal_data=True))
    assert "keep forbids: Data seed" in finding.words

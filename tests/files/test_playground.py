import json

import numpy as np
import pytest

import activation_lab as al
from activation_lab.files.playground import is_link

LINK = "https://playground.tensorflow.org/#"


def test_an_empty_link_gives_playgrounds_defaults_and_what_it_fixes():
    run = al.train(LINK, epochs=0)
    expected = {"activation": "tanh", "dataset": "circle", "hidden": [4, 2], "learning_rate": 0.03, "batch_size": 10}
    expected |= {"samples": 500, "train_share": 0.5, "noise": 0, "optimizer": "sgd", "features": ["x1", "x2"]}
    assert {key: run.settings[key] for key in expected} == expected
    for weights, biases in run.layers:
        assert np.abs(weights).max() <= 0.5 and (biases == 0.1).all()
    data, a = run.lab.data, run.lab.data.points().T
    for weights, biases in run.layers:
        a = np.tanh(weights @ a + biases[:, None])
    assert run.train_loss == pytest.approx(np.mean(0.5 * (a[0] - (2 * data.targets - 1))[data.train] ** 2))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("activation=relu&dataset=gauss", {"activation": "relu", "dataset": "blobs"}),
        ("problem=regression&regDataset=reg-gauss&dataset=xor", {"dataset": "bumps", "samples": 1200}),
        ("problem=regression", {"dataset": "plane", "output": "linear"}),
        ("networkShape=8%2C3", {"hidden": (8, 3)}),
        ("networkShape=", {"hidden": ()}),
        ("learningRate=0.1&batchSize=30", {"learning_rate": 0.1, "batch_size": 30}),
        ("regularization=L1&regularizationRate=0.003", {"l1": 0.003, "l2": 0}),
        ("regularization=L2&amp;regularizationRate=1", {"l1": 0, "l2": 1}),
        ("regularization=none&regularizationRate=1", {"l1": 0, "l2": 0}),
        ("noise=35&percTrainData=80", {"noise": 0.35, "train_share": 0.8}),
        ("x=false&xTimesY=true&sinY=true&cosX=true", {"features": ("x2", "x1_x2", "sin_x2")}),
        ("initZero=true&showTestData=true&discretize=true", {"init": "zero", "show_test": True, "hard_map": True}),
        ("sinX_hide=true&problem_hide=true", {"hidden_controls": ("problem", "features.sin_x1")}),
        ("activation=mish", {"activation": "mish", "formulas": ()}),
        ("activation=LeakyReLU", {"activation": "leaky_relu"}),
        ("activation=swish", {"activation": "silu"}),
        ("activation=sine", {"activation": "sin(x)", "formulas": ("sin(x)",)}),
        ("activation=cos", {"activation": "cos(x)"}),
        ("noise_hide=true&dataset_hide=false&tutorial=anything", {"hidden_controls": ("noise",)}),
    ],
)
def test_each_key(keys, expected):
    experiment = al.train(LINK + keys, epochs=0).lab.experiment
    assert {key: experiment.value(key) for key in expected} == expected


@pytest.mark.parametrize(
    "link",
    [
        r"https://playground.tensorflow.org/\#activation=relu\&networkShape=3,2\&noise\_hide=true",
        r"https\://playground\.tensorflow\.org/\#activation\=relu\&amp;networkShape=3,2&noise_hide=true",
        f"[Try this (it is quick)]({LINK}activation=relu&noise_hide=true&networkShape=3,2).",
        f'**[A]({LINK}activation=relu&networkShape=3,2&noise_hide=true "Exercise 1")**',
        f"[{LINK}activation=tanh](<{LINK}activation=relu&networkShape=3,2&noise_hide=true>)",
        f"`{LINK}activation=relu&networkShape=3,2&noise_hide=true`",
    ],
)
def test_a_link_is_read_from_markdown(link):
    experiment = al.train(link, epochs=0).lab.experiment
    assert (experiment.activation, experiment.hidden, experiment.hidden_controls) == ("relu", (3, 2), ("noise",))


def test_l1_takes_weights_to_exactly_zero_as_in_playground():
    runs = [al.train(f"{LINK}regularization=L1&regularizationRate=0.01&seed={seed}", epochs=500) for seed in range(7)]
    zeros = [sum(int((weights == 0).sum()) for weights, _ in run.layers) for run in runs]
    assert 9 <= np.median(zeros) <= 13
    assert not al.train(LINK + "regularization=L2", epochs=0).settings["l1_prunes"]


def test_the_seed_is_repeatable_and_settings_beside_a_link_win(command):
    first, again, other = (al.train(f"{LINK}seed={seed}", epochs=1) for seed in ("0.51575", "0.51575", "0.2"))
    assert first.train_loss == again.train_loss != other.train_loss
    result = json.loads(command("train", LINK + "activation=relu", "--hidden", "3", "--epochs", 1, "--json")[1])
    assert (result["settings"]["activation"], result["settings"]["hidden"]) == ("relu", [3])
    assert "not the same ones" in result["notes"][0]


@pytest.mark.parametrize(("activation", "playgrounds_median"), [("sigmoid", 179), ("tanh", 41), ("relu", 13)])
def test_a_link_learns_about_as_fast_as_playground(activation, playgrounds_median):
    runs = al.compare(LINK + "networkShape=4", activations=[activation], seeds=20, epochs=400, target_accuracy=0.98)
    median = np.median([run.epochs_to_target or np.inf for run in runs])
    assert playgrounds_median / 2 < median < playgrounds_median * 2


@pytest.mark.parametrize(
    "keys",
    [
        "problem=regression&networkShape=8&learningRate=1&batchSize=1&noise=50",
        "dataset=spiral&networkShape=8,8&learningRate=0.3&regularization=L2&regularizationRate=10&batchSize=30",
    ],
)
def test_what_fills_playground_with_nan_stays_finite_and_says_why(command, keys):
    status, output, _ = command("train", LINK + keys, "--epochs", 150, "--json")
    result = json.loads(output, parse_constant=pytest.fail)
    assert (status, result["status"]) == (1, "diverged")
    assert "Lower" in result["trouble"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [(LINK + "activation=rleu", "relu"), (LINK + "noise=lots", "noise"), ("https://example.org/", "not a Playground")],
)
def test_a_bad_link_is_refused(link, cause):
    with pytest.raises(ValueError, match=cause):
        al.train(link)


@pytest.mark.parametrize("text", ["[" + "](" * 100_000, "[a](" + " " * 200_000 + "x"], ids=["brackets", "spaces"])
def test_long_text_that_starts_like_markdown_is_passed_over(text):
    assert not is_link(text)

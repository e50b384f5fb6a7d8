"""Exported scripts are run. The PyTorch ones are run wherever PyTorch is installed."""

import runpy
from dataclasses import fields
from importlib.util import find_spec

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.activations.formula.examples import EXAMPLES
from activation_lab.core.activations.formula.operations import FUNCTIONS
from activation_lab.core.data.features import FEATURES
from activation_lab.core.nn.architecture import LayerOptions

pytestmark = pytest.mark.parametrize(
    "library", ["numpy", pytest.param("torch", marks=pytest.mark.skipif(not find_spec("torch"), reason="no PyTorch"))]
)
FORMULAS = [
    *EXAMPLES,
    "sqrt(x) if x > 0 else -log(1 - x)",
    "sqrt(relu(x))",
    "(x > 0) - (x < -1) + 0.1*x",
    "0.3 if x > -1 and x < 1 else 0.1",
    "x * exp(a) / sqrt(2*pi) - 2^(-x^2)/(1+x^2)",
    "leaky_relu(x, a) + elu(-x, 0.5) + softplus(x, 2)",
    "max(x, 0.1*x, -1) - (x - 1)/(2 - -x^2)",
    "x * normal_cdf(x) + clip(x, -1, 1)",
    "a",
    " + ".join(f"{name}(x)" for name in al.ACTIVATIONS),
]
DOMAINS = {"arccosh": "2 + x^2", "arcsin": "tanh(x)/2", "arccos": "tanh(x)/2", "arctanh": "tanh(x)/2"}


def exported(run, library, folder):
    run.export(folder / "model.py", to=library)
    return runpy.run_path(str(folder / "model.py"))


def answers(run, points):
    return run.predict(points) if run.train_accuracy is None else run.probabilities(points)


def check(library, folder, *given, **options):
    """The same predictions, and with whole batches, whose order cannot matter, the same further training."""
    options = {"hidden": (3, 3), "learning_rate": 0.003, "batch_size": 1000, "precision": 64} | options
    run = al.train(*given, epochs=4, **options)
    data = run.lab.data
    points = np.vstack([data.points(), np.zeros(len(run.inputs))])
    script = exported(run, library, folder)
    assert run.status == "finished"
    np.testing.assert_allclose(script["predict"](points), answers(run, points), rtol=1e-9, atol=1e-9)

    script = exported(al.train(*given, epochs=0, **options), library, folder)
    assert np.isfinite(script["predict"](points)).all()
    script["train"](data.points(data.train), data.targets[data.train], epochs=4)
    np.testing.assert_allclose(
        script["predict"](points), answers(run, points), atol=1e-6 * np.abs(answers(run, points)).max() + 1e-9
    )


@pytest.mark.parametrize("activation", al.ACTIVATIONS)
def test_every_function(library, activation, tmp_path):
    learns = bool(al.activation(activation).definition.parameter)
    for learn_parameter in {False, learns}:
        check(library, tmp_path, activation=activation, samples=30, learn_parameter=learn_parameter)


@pytest.mark.parametrize("formula", FORMULAS)
def test_typed_formulas(library, formula, tmp_path):
    learns = bool(al.formula(formula).definition.parameter)
    for learn_parameter in {False, learns}:
        options = {"samples": 30, "scaling": "standard", "hidden": 3, "learn_parameter": learn_parameter}
        check(library, tmp_path, formula=formula, **options)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_operation_of_a_formula(library, name, tmp_path):
    check(library, tmp_path, formula=f"x + {name}({DOMAINS.get(name, '0.7 + sigmoid(x)/2')})", samples=20, hidden=2)


@pytest.mark.parametrize("option", [field.name for field in fields(LayerOptions)])
def test_no_option_of_a_layer_is_left_out(library, option, tmp_path):
    check(library, tmp_path, activation="leaky_relu", samples=30, **{option: "layer" if option == "norm" else True})


@pytest.mark.parametrize("seed", range(48))
def test_a_spread_of_set_ups(library, seed, tmp_path):
    random = np.random.default_rng(seed)

    def one_of(*choices):
        return choices[random.integers(len(choices))]

    options = {
        "hidden": one_of((), (2, 2), (4, 4, 3), (30, 30)),
        "activation": one_of("tanh", "gelu", "leaky_relu", "sigmoid"),
        "norm": one_of("none", "batch", "layer", "rms"),
        "optimizer": one_of("sgd", "momentum", "adam"),
        "output": one_of("auto", "auto", "sigmoid", "softmax", "linear", "tanh", "relu"),
        "loss": one_of("auto", "squared"),
        "l1": one_of(0, 0, 3),
        "l2": one_of(0, 0.1),
        "seed": seed,
        **{name: one_of(False, True) for name in ("skip", "gated", "learn_parameter", "l1_prunes")},
    }
    if options["norm"] == "batch" and options["optimizer"] == "adam":
        # A bias before batch norm has no gradient but rounding, which Adam would magnify.
        options["optimizer"] = "sgd"
    if seed % 2:
        dataset, features = one_of("circle", "three_blobs", "plane", "wave"), list(FEATURES)[: one_of(2, 7)]
        check(library, tmp_path, dataset=dataset, samples=30, features=features, scaling="standard", **options)
        return
    x = random.normal(5, 3, (30, 4))
    x[:, 3] = 7
    y, task = one_of((100 * x[:, 0], "regression"), (x[:, :2] ** 2, "regression"), (x[:, :2] > 5, "multi_label"))
    check(library, tmp_path, x, y, task=task, **options)


def test_a_32_bit_run_and_a_last_batch_of_one_row(library, tmp_path):
    run = al.train(norm="batch", precision=32, samples=42, epochs=2)
    script, data = exported(run, library, tmp_path), run.lab.data
    np.testing.assert_allclose(script["predict"](data.points()), run.probabilities(data.points()), atol=1e-9)
    script["train"](data.points(data.train), data.targets[data.train], epochs=60)
    assert np.mean(script["predict"](data.points(data.train)).argmax(axis=1) == data.targets[data.train]) > 0.6


@pytest.mark.parametrize("units", [2, 200])
def test_users_text_stays_data(library, units, tmp_path):
    names = ['a"""\\', "b'); raise SystemExit #"]
    rows = "".join(f"{n / 3},{n % 7 / 2},{('{x}', 'inf=1')[n % 2]}\n" for n in range(20))
    (tmp_path / "'''t.csv").write_text('"a""""""\\",' + names[1] + ",kind\n" + rows)
    run = al.train(tmp_path / "'''t.csv", hidden=units, epochs=1)
    script = exported(run, library, tmp_path)
    assert (script["INPUTS"], script["CLASSES"]) == (names, ["inf=1", "{x}"])
    assert (tmp_path / "model.npz").exists() == (units == 200)


def test_the_command_writes_a_short_script_and_spares_other_files(library, command, tmp_path):
    al.train(epochs=5).save(tmp_path / "run.actlab")
    words = ("export", tmp_path / "run.actlab", "--to", library, "-o")
    for _ in range(2):
        assert command(*words, tmp_path / "model.py")[0] == 0
    assert len((tmp_path / "model.py").read_text(encoding="utf-8").splitlines()) < {"torch": 80, "numpy": 150}[library]
    (tmp_path / "mine.py").write_text("print(1)")
    assert command(*words, tmp_path / "mine.py")[0] == command(*words, tmp_path / "run.actlab")[0] == 2
    assert (tmp_path / "mine.py").read_text() == "print(1)"


def test_the_window_copies_a_small_network_and_saves_a_large_one(library, open_window, hands, tmp_path):
    from PySide6.QtGui import QAction, QGuiApplication

    window, script = open_window(activation="tanh"), {}
    window.findChild(QAction, f"copy-{library}-action").trigger()
    exec(QGuiApplication.clipboard().text(), script)
    np.testing.assert_allclose(script["predict"]([[1, 2]]), al.Run(window.store.lab).probabilities([[1, 2]]))
    window.store.edit({"hidden": (40, 40)})
    window.findChild(QAction, f"copy-{library}-action").trigger()
    hands(window).name_file(tmp_path / "large.py")
    found = runpy.run_path(str(tmp_path / "large.py"))["predict"]([[1, 2]])
    np.testing.assert_allclose(found, al.Run(window.store.lab).probabilities([[1, 2]]))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("formula", "a"), [("min(x, 1/a)", 0), ("min(x, a^-1)", 0), ("min(x, 2^a)", 2000), ("x*where(x > a, 2, 4)^-1", 1)]
)
def test_a_constant_part_follows_the_rules_of_arrays(library, formula, a, tmp_path):
    check(library, tmp_path, formula=formula, a=a, samples=20, hidden=2)


@pytest.mark.parametrize("formula", ["x + sin(a*x)^2/a", "(exp(a*x) - 1)/a"])
def test_a_formula_that_is_a_limit_at_a_parameter_of_0(library, formula, tmp_path):
    run = al.train(formula=formula, a=0, samples=20, epochs=0)
    points = run.lab.data.points()
    np.testing.assert_allclose(exported(run, library, tmp_path)["predict"](points), answers(run, points), atol=1e-6)


def test_a_filled_gap_may_have_no_finite_slope(library, tmp_path):
    run = al.train(formula="arccosh(x*logsigmoid(3))", samples=20, epochs=0)
    script = exported(run, library, tmp_path)
    if library == "numpy":
        assert np.isfinite(script["formula1_slope"](np.array([-30.0]))).all()

"""The set-up that a TensorFlow Playground link spells out after its #. Nothing is fetched."""

import re
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.errors import InputError, unknown
from activation_lab.model.editing import edited
from activation_lab.model.experiment import Experiment
from activation_lab.model.settings import Number, Switch

NOTE = (
    "The set-up is Playground’s. Its random numbers differ, so the points and starting weights are not the same ones."
)
_ADDRESS = re.compile(r"https?://|(www\.)?playground\.tensorflow\.org(?![\w.])|#\w+=", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"""(?>\[[^\n]*\]\()([^"]*)(?:"[^"]*"\s*)?\)[\s.,;*_]*""")
_MARKDOWN_ESCAPE = re.compile(r"\\+(?=[^A-Za-z0-9])")
_DATASETS = {"circle": "circle", "xor": "xor", "gauss": "blobs", "spiral": "spiral"}
_SURFACES = {"reg-plane": "plane", "reg-gauss": "bumps"}
_FEATURES = {
    "x": "x1",
    "y": "x2",
    "xSquared": "x1_squared",
    "ySquared": "x2_squared",
    "xTimesY": "x1_x2",
    "sinX": "sin_x1",
    "sinY": "sin_x2",
}
_CONTROLS = {
    "playButton": ("train",),
    "stepButton": ("step",),
    "resetButton": ("reset",),
    "learningRate": ("learning_rate",),
    "activation": ("activation",),
    "regularizationRate": ("l1", "l2"),
    "problem": ("problem",),
    "dataset": ("dataset",),
    "percTrainData": ("train_share",),
    "noise": ("noise",),
    "batchSize": ("batch_size",),
    "numHiddenLayers": ("hidden",),
    "networkShape": ("hidden",),
    "showTestData": ("show_test",),
    "discretize": ("hard_map",),
} | {key: (f"features.{name}",) for key, name in _FEATURES.items()}


def is_link(text: object) -> bool:
    return isinstance(text, str) and bool(_ADDRESS.match(_bare(text)))


def _bare(link: str) -> str:
    """Links come wrapped over lines, set in sentences and marked up. A web page shows their "&reg" as ®."""
    marked = _MARKDOWN_LINK.fullmatch(link.strip().lstrip("*_"))
    text = _MARKDOWN_ESCAPE.sub("", "".join((marked[1] if marked else link).split()))
    return text.strip("<>()\"'`*.,;").replace("&amp;", "&").replace("®", "&reg")


def read_link(link: str) -> Experiment:
    text = _bare(link)
    address, _, fragment = (text if "#" in text else unquote(text)).partition("#")
    pairs = {key.lower(): value for key, value in parse_qsl(fragment, keep_blank_values=True)}
    if "playground.tensorflow.org" not in address.lower() and not any(key.lower() in pairs for key in _CONTROLS):
        raise InputError(f"{text[:60]!r} is not a Playground link, and nothing is ever downloaded.")
    try:
        return edited(Experiment(), _settings(_Keys(pairs)))
    except InputError as error:
        raise InputError(f"In this Playground link: {error}") from None


class _Keys:
    def __init__(self, pairs: dict[str, str]) -> None:
        self._pairs = pairs

    def text(self, key: str, default: str) -> str:
        return self._pairs.get(key.lower(), default)

    def flag(self, key: str, default: bool = False) -> bool:
        return Switch(key, "").check(self.text(key, "") or default)

    def number(self, key: str, default: float, low: float, high: float) -> float:
        return Number(key, "", low, high).check(self.text(key, "") or default)

    def choice(self, key: str, options: Mapping[str, Any], default: str) -> Any:
        name = self.text(key, "") or default
        if name.lower() not in options:
            raise unknown(key, name, options)
        return options[name.lower()]


def _activation(name: str) -> str:
    """Playground has four. Its forks add others, each of which is a built-in function or a formula here."""
    if name in BUILT_IN:
        return name
    # Most launches never meet a formula, and need not load its machinery.
    from activation_lab.core.activations.formula.examples import EXAMPLES
    from activation_lab.core.activations.formula.vocabulary import CALLABLE, OTHER_NAMES

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower())

    known = {function: f"{function}(x)" for function, signature in CALLABLE.items() if signature.fewest == 1}
    known |= {example.label: text for text, example in EXAMPLES.items()} | {key: key for key in BUILT_IN}
    known |= {other: known[function] for other, function in OTHER_NAMES.items() if function in known}
    found = {letters(spelling): key for spelling, key in known.items() if letters(spelling)}
    if letters(name) not in found:
        raise unknown("activation", name, (*BUILT_IN, "sine"))
    return found[letters(name)]


def _settings(keys: _Keys) -> dict[str, Any]:
    regression = keys.choice("problem", {"classification": False, "regression": True}, "classification")
    penalty = keys.choice("regularization", {"none": None, "l1": "l1", "l2": "l2"}, "none")
    seed = zlib.crc32(keys.text("seed", "").encode(errors="replace"))
    hidden = [name for key, names in _CONTROLS.items() if keys.flag(f"{key}_hide") for name in names]
    if keys.flag("regularization_hide"):
        # Playground has one rate and a choice of penalty. With the choice hidden, only its rate is left.
        hidden += [name for name in ("l1", "l2") if name != penalty]
    activation = _activation(keys.text("activation", "") or "tanh")
    return {
        "formulas": () if activation in BUILT_IN else (activation,),
        "activation": activation,
        "dataset": keys.choice("regDataset", _SURFACES, "reg-plane")
        if regression
        else keys.choice("dataset", _DATASETS, "circle"),
        "hidden": keys.text("networkShape", "4,2"),
        "learning_rate": keys.text("learningRate", "") or 0.03,
        "batch_size": keys.text("batchSize", "") or 10,
        "noise": keys.number("noise", 0, 0, 100) / 100,
        "train_share": keys.number("percTrainData", 50, 1, 99) / 100,
        "features": [name for key, name in _FEATURES.items() if keys.flag(key, key in ("x", "y"))],
        "init": "zero" if keys.flag("initZero") else "uniform",
        "show_test": keys.flag("showTestData"),
        "hard_map": keys.flag("discretize"),
        "seed": seed,
        "data_seed": seed,
        "hidden_controls": hidden,
        "samples": 1200 if regression else 500,
        "output": "linear" if regression else "tanh",
        "loss": "squared",
        "scaling": "raw",
        "optimizer": "sgd",
        "l1_prunes": penalty == "l1",
    } | ({penalty: keys.text("regularizationRate", "") or 0} if penalty else {})

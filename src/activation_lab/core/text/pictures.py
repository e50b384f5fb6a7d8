"""Words for a network that reads pictures."""

import math
from collections.abc import Mapping

from activation_lab.core.analysis.network.pictures import Answers, PictureResponse
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture

from .grammar import counted
from .numbers import percent, show

_MOST_LISTED = 10
DRAW_HERE = "Draw here"


def _kind(data: Data) -> str:
    return "test" if data.has_test else "training"


def examples_caption(data: Data, training: bool) -> str:
    return f"Answers on {'training' if training else _kind(data)} pictures"


def mistakes_caption(data: Data, found: Answers) -> str:
    pictures = counted(found.judged, f"{_kind(data)} picture")
    if found.judged < len(data.targets[data.scored]):
        pictures = f"the first {pictures}"
    return f"{found.wrong:,} of {pictures} wrong" if found.wrong else f"No mistakes in {pictures}"


def weights_caption(architecture: Architecture) -> str:
    return f"{'Layer 1' if architecture.hidden else 'Output'} weights: orange +, blue −"


def answer_labels(classes: tuple[str, ...], true: int, chosen: int) -> tuple[str, ...]:
    """The longest first."""
    if true == chosen:
        return (classes[chosen],)
    return f"{classes[true]} read as {classes[chosen]}", f"read as {classes[chosen]}"


def longest_label(classes: tuple[str, ...]) -> str:
    return f"read as {max(classes, key=len)}"


def spoken_answers(caption: str, classes: tuple[str, ...], found: Answers) -> str:
    pairs = list(zip(found.true.tolist(), found.chosen.tolist(), strict=True))[:_MOST_LISTED]
    listed = "; ".join(f"{classes[true]} is read as {classes[chosen]}" for true, chosen in pairs)
    return f"{caption}. The first: {listed}." if pairs else f"{caption}."


def reading_caption(architecture: Architecture, classes: tuple[str, ...], seen: PictureResponse | None) -> str:
    if seen is None:
        return "Nothing is drawn yet"
    score = float(seen.scores[seen.chosen])
    if not math.isfinite(score):
        return "The output has overflowed"
    sureness = percent(score) if architecture.output.function == "softmax" else f"score {show(score, 2)}"
    return f"Read as {classes[seen.chosen]}: {sureness}"


def offer_text(changes: Mapping[str, int]) -> str:
    nouns = {"samples": "picture", "hidden": "neuron"}
    return f"Use {', '.join(counted(count, nouns[key]) for key, count in changes.items())}"

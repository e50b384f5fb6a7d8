"""What a network makes of pictures: its answers, its worst mistakes, and what its neurons respond to."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Floats, Indices
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.chunking import ChunkedNetwork

from .grids import affordable_points
from .inspection import signals

MOST_SHOWN = 120
_MOST_SEARCHED, _MOST_AVERAGED = 5000, 200
_SEARCH_MILLISECONDS = 40


@dataclass(frozen=True, eq=False)
class Answers:
    rows: Indices
    """Of the prepared data."""
    true: Indices
    chosen: Indices
    judged: int
    """How many pictures these were picked from."""
    wrong: int
    """How many of those the network gets wrong."""


@dataclass(frozen=True, eq=False)
class PictureResponse:
    """To one picture."""

    a: tuple[Floats, ...]
    """By column of the diagram: the inputs, each hidden layer, the output."""
    scores: Floats
    """For each class, from 0 to 1."""
    chosen: int


def example_rows(data: Data, among: slice) -> Indices:
    """One of each class in turn."""
    rows = np.arange(*among.indices(len(data.rows)))[:_MOST_SEARCHED]
    each = [rows[data.targets[rows] == index][:MOST_SHOWN] for index in range(len(data.classes))]
    turns = np.concatenate([np.arange(len(own)) for own in each])
    return np.concatenate(each)[np.argsort(turns, kind="stable")][:MOST_SHOWN]


@np.errstate(all="ignore")
def answers(architecture: Architecture, parameters: Floats, data: Data, rows: Indices) -> Answers:
    chosen = architecture.output.chosen_class(ChunkedNetwork(architecture, parameters).logits(data.rows[rows]))
    true = data.targets[rows].astype(np.intp)
    return Answers(rows, true, chosen, len(rows), int(np.count_nonzero(true != chosen)))


@np.errstate(all="ignore")
def worst_mistakes(architecture: Architecture, parameters: Floats, data: Data) -> Answers:
    """Among the scored rows, or as many of the first as a moment allows, with the highest loss first."""
    first, output = data.scored.start or 0, architecture.output
    rows = slice(first, first + min(affordable_points(architecture, _SEARCH_MILLISECONDS), _MOST_SEARCHED))
    logits, true = ChunkedNetwork(architecture, parameters).logits(data.rows[rows]), data.targets[rows]
    chosen = output.chosen_class(logits)
    wrong = np.flatnonzero(chosen != true)
    losses = output.losses(logits[:, wrong], output.encode(true[wrong])) if len(wrong) else wrong
    worst = wrong[np.argsort(-losses, kind="stable")[:MOST_SHOWN]]
    return Answers(first + worst, true[worst].astype(np.intp), chosen[worst], len(true), len(wrong))


@np.errstate(all="ignore")
def response(architecture: Architecture, parameters: Floats, data: Data, picture: Floats) -> PictureResponse:
    seen, output = signals(architecture, parameters, data.encode(picture)), architecture.output
    chosen = int(output.chosen_class(seen.z[-1])[0])
    return PictureResponse(tuple(each[:, 0] for each in seen.a), output.scores(seen.z[-1])[:, 0], chosen)


def weight_pictures(architecture: Architecture, parameters: Floats, data: Data) -> Floats:
    """A row for each first-layer neuron, scaled to ±1. A pixel that the network is never given is 0."""
    return _each_to_one(architecture.unpack(parameters)[0].weights * np.isfinite(data.input_scale))


@np.errstate(all="ignore")
def preferred_pictures(architecture: Architecture, parameters: Floats, data: Data) -> list[Floats]:
    """For each layer after the first, each neuron's covariance with every pixel over training rows, scaled to ±1."""
    pixels, _, *later = signals(architecture, parameters, data.rows[: min(data.train_count, _MOST_AVERAGED)]).a
    return [_each_to_one((a - a.mean(axis=1, keepdims=True)) @ pixels.T) for a in later]


@np.errstate(all="ignore")
def _each_to_one(rows: Floats) -> Floats:
    return rows / np.abs(rows).max(axis=1, keepdims=True, initial=1e-12)

"""A race's results as a table and as sentences, for the window and the command line alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from activation_lab.core.analysis.race.race_verdict import FEWEST_SEEDS_TO_JUDGE, RaceVerdict, judge_race
from activation_lab.core.analysis.race.seed_statistics import SeedStatistics, Spread, Target
from activation_lab.core.nn.initialisation import INITIALISATIONS

from .functions import AUTOMATIC_START_HELP, SATURATED_HELP, function_name
from .grammar import listed
from .numbers import percent, show, show_unrounded
from .table import baseline_rule

NOT_APPLICABLE = "–"
_PERCENT = "\N{NO-BREAK SPACE}%"
NOT_JUDGED = {
    "one_function": "It takes two functions or more to have a winner.",
    "few_seeds": f"No winner is named: with fewer than {FEWEST_SEEDS_TO_JUDGE} seeds, a lead may be luck.",
    "diverged": "No winner: with every function, half of the runs or more diverged.",
}


@dataclass(frozen=True)
class ResultColumn:
    title: str
    help: str
    text: Callable[[SeedStatistics], str]
    rank: Callable[[SeedStatistics], float | str]
    """Sorts the best first."""
    needs_results: bool = True
    optional: bool = False
    """It may be left out of a table that is short of room."""


def _percentage(share: float) -> str:
    return show_unrounded(round(100 * share, 6))


def target_label(target: Target) -> str:
    return show(100 * target.value, 4) + _PERCENT if target.by_accuracy else f"loss {show(target.value)}"


def scored_rows(target: Target) -> str:
    return "test" if target.on_test else "train"


def _name(statistics: SeedStatistics) -> str:
    return function_name(statistics.activation)


def _names(race: Sequence[SeedStatistics]) -> str:
    return listed([_name(each) for each in race])


def _share(value: float | None) -> str:
    """Only none is 0 %, and only all is 100 %."""
    if value is None:
        return NOT_APPLICABLE
    if 0 < value < 0.01:
        return f"<1{_PERCENT}"
    return f">99{_PERCENT}" if 0.99 < value < 1 else percent(value, 0)


def _spread(spread: Spread | None, number: Callable[[float], str], endless: str, unit: str = "") -> str:
    if spread is None or math.isinf(spread.median):
        return endless
    low, high = (endless if math.isinf(end) else number(end) for end in (spread.low, spread.high))
    return number(spread.median) + unit + (f" ({low}–{high})" if low != high else "")


def _accuracy(statistics: SeedStatistics) -> str:
    return _spread(statistics.accuracy, _percentage, "diverged", _PERCENT)


def _loss(statistics: SeedStatistics) -> str:
    loss = statistics.loss
    brief = Spread(loss.median, loss.median, loss.median) if statistics.accuracy else loss
    return _spread(brief, lambda value: show(value, 2), "diverged")


def _inaccuracy(statistics: SeedStatistics) -> float:
    return -statistics.accuracy.median if statistics.accuracy else 0.0


def columns(target: Target, finished: bool = True) -> list[ResultColumn]:
    rows = scored_rows(target).capitalize()
    middle = "The median over the seeds, and in brackets the middle half of the runs."
    accuracy = ResultColumn(f"{rows} accuracy", f"After the last epoch. {middle}", _accuracy, _inaccuracy)
    loss_help = "The median over the seeds." if target.by_accuracy else middle
    # fmt: off
    return [
        ResultColumn("Activation", "The function in the hidden layers.",
               _name, lambda s: _name(s).lower(), needs_results=False),
        ResultColumn("Start", f"How the starting weights were drawn. {AUTOMATIC_START_HELP}",
               lambda s: INITIALISATIONS[s.start], lambda s: s.start, needs_results=False, optional=True),
        *([accuracy] if target.by_accuracy else []),
        ResultColumn(f"{rows} loss", f"After the last epoch; lower is better. {loss_help}",
               _loss, lambda s: s.loss.median, optional=target.by_accuracy),
        ResultColumn(f"Epochs to {target_label(target)}", f"The first epoch at which a run met the target. {middle}",
               lambda s: _spread(s.epochs_to_target, lambda epoch: show(epoch, 6), "never" if finished else "not yet"),
               lambda s: s.epochs_to_target.median),
        ResultColumn("Reached", "How many runs met the target.",
               lambda s: f"{s.reached} of {len(s.results)}", lambda s: -s.reached, optional=True),
        ResultColumn("Dead", "The share of hidden units whose slope is zero on every training point.",
               lambda s: _share(s.dead_share), lambda s: s.dead_share or 0.0, optional=True),
        ResultColumn("Saturated", SATURATED_HELP,
               lambda s: _share(s.saturated_share), lambda s: s.saturated_share or 0.0, optional=True),
        ResultColumn("Diverged", "How many runs stopped being finite. Their accuracy and loss count as the worst.",
               lambda s: str(s.diverged), lambda s: s.diverged, optional=True),
    ]
    # fmt: on


def record(statistics: SeedStatistics) -> dict[str, object]:
    """The same as plain numbers, for a spreadsheet."""
    rows = scored_rows(statistics.target)
    spreads = {
        f"{rows}_accuracy": statistics.accuracy,
        f"{rows}_loss": statistics.loss,
        "epochs_to_target": statistics.epochs_to_target,
    }
    return {
        "activation": _name(statistics),
        "runs": len(statistics.results),
        "target": statistics.target.value,
        **{
            f"{name}_{part}": getattr(spread, part)
            for name, spread in spreads.items()
            if spread
            for part in ("median", "low", "high")
        },
        "reached": statistics.reached,
        "dead_share": statistics.dead_share,
        "saturated_share": statistics.saturated_share,
        "diverged": statistics.diverged,
        "resolved_init": statistics.start,
        "baseline_accuracy": statistics.target.baseline,
        "learning_rate": statistics.rate,
    }


def final_measure(target: Target) -> str:
    return f"{scored_rows(target)} {'accuracy' if target.by_accuracy else 'loss'}"


def final_result(statistics: SeedStatistics) -> str:
    return _accuracy(statistics) if statistics.target.by_accuracy else _loss(statistics)


def _on_quality(verdict: RaceVerdict, target: Target) -> str:
    measure = final_measure(target)
    best, *level = verdict.best
    if verdict.outcome == "baseline":
        return f"No winner: no function’s median {measure} beats the baseline."
    if verdict.outcome == "tie":
        return f"No winner on {measure}: {_name(best)}’s spread overlaps with {_names(level)}."
    return f"{_name(best)} wins on {measure}, with {final_result(best)}."


def _on_speed(verdict: RaceVerdict, target: Target) -> str:
    label = target_label(target)
    if not verdict.fastest:
        return f"None reaches {label} in most of its runs."
    first, *level = verdict.fastest
    words = f"{_name(first)} reaches {label} soonest, at a median epoch of {show(first.epochs_to_target.median, 6)}."
    if level:
        words = f"The race to {label} is too close to call between {_names(verdict.fastest)}."
    if not verdict.never:
        return words
    return f"{words} {_names(verdict.never)} never {'gets' if len(verdict.never) == 1 else 'get'} there."


def describe_target(target: Target) -> list[str]:
    """What a reader must know to weigh the race's figures."""
    sentences = [] if target.on_test else ["There are no test rows, so the race is judged on the training rows."]
    if target.baseline == 1:
        kind = "labels" if target.multi_label else "class"
        sentences.append(f"Every {scored_rows(target)} row has the same {kind}, so no accuracy can beat the baseline.")
    elif target.baseline is not None:
        baseline = (
            f"The baseline, always {baseline_rule(target.multi_label)}, is {_percentage(target.baseline)}{_PERCENT}"
        )
        raised = f", so the target was raised to {target_label(target)}" if target.raised else ""
        sentences.append(f"{baseline}{raised}.")
    return sentences


def describe_race(race: Sequence[SeedStatistics]) -> str:
    """Of a race at one learning rate."""
    verdict, target = judge_race(race), race[0].target
    result = NOT_JUDGED.get(verdict.outcome) or f"{_on_quality(verdict, target)} {_on_speed(verdict, target)}"
    return " ".join(
        [f"Single-rate result, at learning rate {show(race[0].rate, 4)} only.", result, *describe_target(target)]
    )

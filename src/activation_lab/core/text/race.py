"""A race's standings as a table and as a sentence, for the window and the command line alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from activation_lab.core.analysis.seed_statistics import Goal, SeedStatistics, Spread

from .grammar import listed
from .numbers import percent, show

FEWEST_SEEDS_TO_JUDGE = 5
_NOT_APPLICABLE = "–"


@dataclass(frozen=True)
class ResultColumn:
    title: str
    help: str
    text: Callable[[SeedStatistics], str]
    rank: Callable[[SeedStatistics], float | str]
    """Sorts the best first."""


def _share(value: float | None) -> str:
    return _NOT_APPLICABLE if value is None else percent(value, 0)


def _spread(spread: Spread | None, number: Callable[[float], str], endless: str, unit: str = "") -> str:
    if spread is None or math.isinf(spread.median):
        return endless
    low, high = (endless if math.isinf(end) else number(end) for end in (spread.low, spread.high))
    return number(spread.median) + unit + (f" ({low}–{high})" if low != high else "")


def _accuracy(statistics: SeedStatistics) -> str:
    return _spread(statistics.accuracy, lambda share: show(100 * share), "diverged", "\N{NO-BREAK SPACE}%")


def _loss(statistics: SeedStatistics) -> str:
    loss = statistics.loss
    brief = Spread(loss.median, loss.median, loss.median) if statistics.accuracy else loss
    return _spread(brief, lambda value: show(value, 2), "diverged")


def _inaccuracy(statistics: SeedStatistics) -> float:
    return -statistics.accuracy.median if statistics.accuracy else 0.0


def columns(goal: Goal, finished: bool = True) -> list[ResultColumn]:
    middle = "The median over the seeds, and in brackets the middle half of the runs."
    accuracy = ResultColumn("Test accuracy", f"After the last epoch. {middle}", _accuracy, _inaccuracy)
    # fmt: off
    return [
        ResultColumn("Activation", "The function in the hidden layers.", lambda s: s.name, lambda s: s.name.lower()),
        *([accuracy] if goal.by_accuracy else []),
        ResultColumn("Test loss", "The median after the last epoch. Lower is better.", _loss, lambda s: s.loss.median),
        ResultColumn(f"Epochs to {goal.label}", f"The first epoch at which a run met the target. {middle}",
               lambda s: _spread(s.epochs_to_goal, lambda epoch: show(epoch, 6), "never" if finished else "not yet"),
               lambda s: s.epochs_to_goal.median),
        ResultColumn("Reached", "How many runs met the target.",
               lambda s: f"{s.reached} of {len(s.results)}", lambda s: -s.reached),
        ResultColumn("Dead", "The share of hidden units whose slope is zero on every training point.",
               lambda s: _share(s.dead_share), lambda s: s.dead_share or 0.0),
        ResultColumn("Saturated", "How often a bounded function’s slope is under a fifth of its peak.",
               lambda s: _share(s.saturated_share), lambda s: s.saturated_share or 0.0),
        ResultColumn("Diverged", "How many runs stopped being finite. They count as the worst.",
               lambda s: str(s.diverged), lambda s: s.diverged),
    ]
    # fmt: on


def record(statistics: SeedStatistics) -> dict[str, object]:
    """The same as plain numbers, for a spreadsheet."""
    spreads = {
        "test_accuracy": statistics.accuracy,
        "test_loss": statistics.loss,
        "epochs_to_target": statistics.epochs_to_goal,
    }
    return {
        "activation": statistics.name,
        "runs": len(statistics.results),
        "target": statistics.goal.value,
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
    }


def _leaders(spreads: dict[SeedStatistics, Spread], lowest_wins: bool) -> list[SeedStatistics]:
    """The one with the best median, then all whose spread overlaps its own."""
    ranked = sorted(spreads, key=lambda each: spreads[each].median, reverse=not lowest_wins)
    return [each for each in ranked if spreads[each].overlaps(spreads[ranked[0]])]


def _names(entrants: Sequence[SeedStatistics]) -> str:
    return listed([each.name for each in entrants])


def _on_quality(entrants: Sequence[SeedStatistics]) -> str:
    by_accuracy = entrants[0].goal.by_accuracy
    measure = "test accuracy" if by_accuracy else "test loss"
    best, *level = leaders = _leaders({each: each.accuracy or each.loss for each in entrants}, not by_accuracy)
    if math.isinf(best.loss.median):
        return "Half of the runs or more diverged with every function. Lower the learning rate."
    if level:
        return f"No winner on {measure}: the spreads of {_names(leaders)} overlap."
    return f"{best.name} wins on {measure}, with {_accuracy(best) if by_accuracy else _loss(best)}."


def _on_speed(entrants: Sequence[SeedStatistics]) -> str:
    goal = entrants[0].goal.label
    arrivals = [each for each in entrants if math.isfinite(each.epochs_to_goal.median)]
    if not arrivals:
        return f"None reaches {goal} in most of its runs."
    best, *level = leaders = _leaders({each: each.epochs_to_goal for each in entrants}, True)
    words = f"{best.name} reaches {goal} soonest, at a median epoch of {show(best.epochs_to_goal.median, 6)}."
    if level:
        words = f"The race to {goal} is too close to call between {_names(leaders)}."
    never = [each for each in entrants if not each.reached]
    return words + (f" {_names(never)} never get{'s' * (len(never) == 1)} there." if never else "")


def finding(entrants: Sequence[SeedStatistics]) -> str:
    """Names a winner only where its spread is clear of every other."""
    if len(entrants) < 2:
        return "It takes two functions or more to have a winner."
    if len(entrants[0].results) < FEWEST_SEEDS_TO_JUDGE:
        return f"No winner is named: with fewer than {FEWEST_SEEDS_TO_JUDGE} seeds, a lead may be luck."
    return f"{_on_quality(entrants)} {_on_speed(entrants)}"

"""A race's standings as a table and as a sentence, for the window and the command line alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .listing import listed
from .numerals import percent, show
from .standings import Goal, Spread, Standing

FEWEST_SEEDS_TO_JUDGE = 5
_NOT_APPLICABLE = "–"


@dataclass(frozen=True)
class Column:
    title: str
    help: str
    text: Callable[[Standing], str]
    rank: Callable[[Standing], float | str]
    """Sorts the best first."""


def _share(value: float | None) -> str:
    return _NOT_APPLICABLE if value is None else percent(value, 0)


def _spread(spread: Spread | None, number: Callable[[float], str], endless: str, unit: str = "") -> str:
    if spread is None or math.isinf(spread.median):
        return endless
    low, high = (endless if math.isinf(end) else number(end) for end in (spread.low, spread.high))
    return number(spread.median) + unit + (f" ({low}–{high})" if low != high else "")


def _accuracy(standing: Standing) -> str:
    return _spread(standing.accuracy, lambda share: show(100 * share), "diverged", "\N{NO-BREAK SPACE}%")


def _loss(standing: Standing) -> str:
    loss = standing.loss
    brief = Spread(loss.median, loss.median, loss.median) if standing.accuracy else loss
    return _spread(brief, lambda value: show(value, 2), "diverged")


def _inaccuracy(standing: Standing) -> float:
    return -standing.accuracy.median if standing.accuracy else 0.0


def columns(goal: Goal, finished: bool = True) -> list[Column]:
    middle = "The median over the seeds, and in brackets the middle half of the runs."
    accuracy = Column("Test accuracy", f"After the last epoch. {middle}", _accuracy, _inaccuracy)
    # fmt: off
    return [
        Column("Activation", "The function in the hidden layers.", lambda s: s.name, lambda s: s.name.lower()),
        *([accuracy] if goal.by_accuracy else []),
        Column("Test loss", "The median after the last epoch. Lower is better.", _loss, lambda s: s.loss.median),
        Column(f"Epochs to {goal.label}", f"The first epoch at which a run met the target. {middle}",
               lambda s: _spread(s.epochs_to_goal, lambda epoch: show(epoch, 6), "never" if finished else "not yet"),
               lambda s: s.epochs_to_goal.median),
        Column("Reached", "How many runs met the target.",
               lambda s: f"{s.reached} of {len(s.results)}", lambda s: -s.reached),
        Column("Dead", "The share of hidden units whose slope is zero on every training point.",
               lambda s: _share(s.dead_share), lambda s: s.dead_share or 0.0),
        Column("Saturated", "How often a bounded function’s slope is under a fifth of its peak.",
               lambda s: _share(s.saturated_share), lambda s: s.saturated_share or 0.0),
        Column("Diverged", "How many runs stopped being finite. They count as the worst.",
               lambda s: str(s.diverged), lambda s: s.diverged),
    ]
    # fmt: on


def record(standing: Standing) -> dict[str, object]:
    """The same as plain numbers, for a spreadsheet."""
    spreads = {
        "test_accuracy": standing.accuracy,
        "test_loss": standing.loss,
        "epochs_to_target": standing.epochs_to_goal,
    }
    return {
        "activation": standing.name,
        "runs": len(standing.results),
        "target": standing.goal.value,
        **{
            f"{name}_{part}": getattr(spread, part)
            for name, spread in spreads.items()
            if spread
            for part in ("median", "low", "high")
        },
        "reached": standing.reached,
        "dead_share": standing.dead_share,
        "saturated_share": standing.saturated_share,
        "diverged": standing.diverged,
    }


def _leaders(spreads: dict[Standing, Spread], lowest_wins: bool) -> list[Standing]:
    """The one with the best median, then all whose spread overlaps its own."""
    ranked = sorted(spreads, key=lambda each: spreads[each].median, reverse=not lowest_wins)
    return [each for each in ranked if spreads[each].overlaps(spreads[ranked[0]])]


def _names(standings: Sequence[Standing]) -> str:
    return listed([each.name for each in standings])


def _on_quality(standings: Sequence[Standing]) -> str:
    by_accuracy = standings[0].goal.by_accuracy
    measure = "test accuracy" if by_accuracy else "test loss"
    best, *level = leaders = _leaders({each: each.accuracy or each.loss for each in standings}, not by_accuracy)
    if math.isinf(best.loss.median):
        return "Half of the runs or more diverged with every function. Lower the learning rate."
    if level:
        return f"No winner on {measure}: the spreads of {_names(leaders)} overlap."
    return f"{best.name} wins on {measure}, with {_accuracy(best) if by_accuracy else _loss(best)}."


def _on_speed(standings: Sequence[Standing]) -> str:
    goal = standings[0].goal.label
    arrivals = [each for each in standings if math.isfinite(each.epochs_to_goal.median)]
    if not arrivals:
        return f"None reaches {goal} in most of its runs."
    best, *level = leaders = _leaders({each: each.epochs_to_goal for each in standings}, True)
    words = f"{best.name} reaches {goal} soonest, at a median epoch of {show(best.epochs_to_goal.median, 6)}."
    if level:
        words = f"The race to {goal} is too close to call between {_names(leaders)}."
    never = [each for each in standings if not each.reached]
    return words + (f" {_names(never)} never get{'s' * (len(never) == 1)} there." if never else "")


def finding(standings: Sequence[Standing]) -> str:
    """Names a winner only where its spread is clear of every other."""
    if len(standings) < 2:
        return "It takes two functions or more to have a winner."
    if len(standings[0].results) < FEWEST_SEEDS_TO_JUDGE:
        return f"No winner is named: with fewer than {FEWEST_SEEDS_TO_JUDGE} seeds, a lead may be luck."
    return f"{_on_quality(standings)} {_on_speed(standings)}"

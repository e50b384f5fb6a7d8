"""What a race establishes: which function ends best, and which reaches the target soonest."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .seed_statistics import SeedStatistics, Spread

FEWEST_SEEDS_TO_JUDGE = 5
Outcome = Literal["one_function", "few_seeds", "diverged", "baseline", "tie", "winner"]


@dataclass(frozen=True)
class RaceVerdict:
    outcome: Outcome
    """Of the final accuracy or loss. "baseline" means that no median accuracy is above the commonest class's share."""
    best: Sequence[SeedStatistics] = ()
    """The one with the best median, then all whose spread overlaps its own."""
    fastest: Sequence[SeedStatistics] = ()
    """The same for the epochs to the target. Empty if none reaches it in most of its runs."""
    never: Sequence[SeedStatistics] = ()
    """Those with no run that reached the target."""


def _leaders(spreads: Mapping[SeedStatistics, Spread], lowest_wins: bool) -> list[SeedStatistics]:
    ranked = sorted(spreads, key=lambda each: spreads[each].median, reverse=not lowest_wins)
    return [each for each in ranked if spreads[each].overlaps(spreads[ranked[0]])]


def not_judged(race: Sequence[SeedStatistics]) -> Outcome | None:
    """Why the race can have no winner, whatever its figures."""
    seeds = len(race[0].results)
    if len(race) < 2:
        return "one_function"
    if seeds < FEWEST_SEEDS_TO_JUDGE:
        return "few_seeds"
    if all(2 * each.diverged >= seeds for each in race):
        return "diverged"
    return None


def judge_race(race: Sequence[SeedStatistics]) -> RaceVerdict:
    """There is a winner only where its spread is clear of every other."""
    if reason := not_judged(race):
        return RaceVerdict(reason)
    target = race[0].target
    best = _leaders({each: each.accuracy or each.loss for each in race}, not target.by_accuracy)
    fastest = _leaders({each: each.epochs_to_target for each in race}, True)
    outcome: Outcome = "winner" if len(best) == 1 else "tie"
    if not best[0].beats_baseline:
        outcome = "baseline"
    arrived = math.isfinite(fastest[0].epochs_to_target.median)
    return RaceVerdict(outcome, best, fastest if arrived else (), [each for each in race if not each.reached])

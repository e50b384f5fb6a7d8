"""What a race over a range of learning rates establishes, with each function at its own best rate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from .race_verdict import Outcome, not_judged
from .rate_sweep import RateSweep
from .seed_statistics import Measure, Spread


@dataclass(frozen=True)
class Standing:
    """The order by one measure."""

    ranked: Sequence[RateSweep]
    """By the median at the best rate."""
    level: Sequence[RateSweep]
    """The first, and all that it is not clear of."""
    unsettled: Sequence[RateSweep]
    """Those behind the first that might catch up at a rate outside the range."""

    @property
    def winner(self) -> RateSweep | None:
        return self.ranked[0] if len(self.level) == 1 and not self.unsettled else None


@dataclass(frozen=True)
class FalseLead:
    """One function is clear of another at `rate`, though at their best rates it is at most an epoch ahead."""

    rate: float
    quick: RateSweep
    slow: RateSweep

    @property
    def factor(self) -> float:
        quick, slow = (each.by_rate[self.rate].epochs_to_target.median for each in (self.quick, self.slow))
        return slow / max(quick, 1)

    @property
    def reversed(self) -> bool:
        return _clear_of(self.slow, self.quick, "epochs")


@dataclass(frozen=True)
class RateVerdict:
    outcome: Outcome
    """Of the final accuracy or loss."""
    final: Standing | None = None
    speed: Standing | None = None
    """None if no function reaches the target in most of its runs at any rate."""
    level_behind: Sequence[RateSweep] = ()
    """After a winner on speed: the second, and all that it is not clear of."""
    never: Sequence[RateSweep] = ()
    """Those with no run that reached the target at any rate."""
    false_lead: FalseLead | None = None
    """The largest at the usual rate."""


def _ahead(first: Spread, second: Spread, measure: Measure) -> bool:
    # Epochs are counted whole, so counts that differ by 1 may be a single step apart.
    return first.high + (1 if measure == "epochs" else 0) < second.low


def _spread(sweep: RateSweep, measure: Measure) -> Spread:
    return Spread.of(sweep.best(measure).scores(measure))


def _clear_of(first: RateSweep, second: RateSweep, measure: Measure) -> bool:
    return _ahead(_spread(first, measure), _spread(second, measure), measure) and _ahead(
        first.held_out(measure), second.held_out(measure), measure
    )


def _standing(sweeps: Sequence[RateSweep], measure: Measure) -> Standing:
    first, *others = ranked = sorted(sweeps, key=lambda each: _spread(each, measure).median)
    level = [each for each in others if not _clear_of(first, each, measure)]
    return Standing(ranked, [first, *level], [each for each in others if each.may_improve_beyond(measure)])


def _false_lead(working: Sequence[RateSweep], rate: float) -> FalseLead | None:
    leads = [
        FalseLead(rate, quick, slow)
        for quick, slow in permutations([each for each in working if rate in each.by_rate], 2)
        if _ahead(quick.by_rate[rate].epochs_to_target, slow.by_rate[rate].epochs_to_target, "epochs")
        and _spread(slow, "epochs").median <= _spread(quick, "epochs").median + 1
    ]
    return max((each for each in leads if math.isfinite(each.factor)), key=lambda each: each.factor, default=None)


def judge_rates(sweeps: Sequence[RateSweep], usual_rate: float) -> RateVerdict:
    """A winner is clear of every other, also on seeds that had no say in the rates, and no other is still improving."""
    if reason := not_judged([each.best("final") for each in sweeps]):
        return RateVerdict(reason)
    final, working = _standing(sweeps, "final"), [each for each in sweeps if each.working_range]
    outcome: Outcome = "winner" if final.winner else "tie"
    if not final.ranked[0].best("final").beats_baseline:
        outcome = "baseline"
    if not working:
        return RateVerdict(outcome, final)
    speed = _standing(sweeps, "epochs")
    behind = [each for each in working if each is not speed.winner]
    return RateVerdict(
        outcome,
        final,
        speed,
        _standing(behind, "epochs").level if speed.winner and behind else (),
        [each for each in sweeps if not any(runs.reached for runs in each.by_rate.values())],
        _false_lead(working, usual_rate),
    )

"""A race over a range of learning rates, in words."""

import math
from collections.abc import Sequence

from activation_lab.core.analysis.race.rate_scale import RateScale
from activation_lab.core.analysis.race.rate_sweep import RateSweep, WorkingRange
from activation_lab.core.analysis.race.rate_verdict import RateVerdict, Standing, judge_rates
from activation_lab.core.analysis.race.seed_statistics import Measure, SeedStatistics, Target

from .functions import function_name
from .grammar import listed
from .numbers import percent, power_of_ten, show
from .race import NOT_APPLICABLE, NOT_JUDGED, ResultColumn, describe_target, final_measure, final_result, target_label

_WORKS_HELP = (
    "The stretch of rates at which most runs reach the target, and its highest rate over its lowest. "
    "≥ means that it runs to an end of the rates that were tried."
)


def show_rate(rate: float) -> str:
    return show(rate, 4)


def name_with_rate(runs: SeedStatistics, with_rate: bool) -> str:
    name = function_name(runs.activation)
    return f"{name} at {show_rate(runs.rate)}" if with_rate and runs.results else name


def width_of(working: WorkingRange) -> str:
    if working.factor == 1:
        return "one rate"
    least = "≥" if working.open_below or working.open_above else ""
    # Two figures, which are all that the rates have, and never rounded up.
    step = 10.0 ** (len(str(int(working.factor))) - 2)
    return f"{least}{show(int(working.factor / step + 1e-9) * step, 6)}×"


def describe_range(working: WorkingRange | None) -> str:
    if working is None:
        return "none"
    if working.factor == 1:
        return f"only {show_rate(working.low)}"
    return f"{show_rate(working.low)}–{show_rate(working.high)} ({width_of(working)})"


def measure_name(target: Target, measure: Measure) -> str:
    return f"epochs to {target_label(target)}" if measure == "epochs" else f"final {final_measure(target)}"


def median_of(runs: SeedStatistics, measure: Measure) -> str:
    if measure == "epochs":
        return _epochs(runs) if math.isfinite(runs.epochs_to_target.median) else "never"
    median = (runs.accuracy or runs.loss).median
    if math.isinf(median):
        return "diverged"
    return percent(median) if runs.accuracy else show(median)


def rate_ticks(rates: Sequence[float]) -> dict[float, str]:
    """Names by power of ten."""
    low, high = min(rates), max(rates)
    decades = [10.0**power for power in range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)]
    return {math.log10(at): show_rate(at) for at in (decades if len(decades) > 1 else (low, high))}


def scale_ticks(scale: RateScale, least_gap: float) -> dict[float, str]:
    """Names by height, from the top down."""
    if scale.quantity == "accuracy":
        tenths = range(10, round(10 * scale.low) - 1, -1 if scale.low >= 0.5 else -2)
        names = {each / 10: percent(each / 10, 0) for each in tenths} | {-math.inf: "diverged"}
    elif scale.quantity == "loss":
        powers = range(round(math.log10(scale.low)), round(math.log10(scale.high)) + 1)
        names = {10.0**each: power_of_ten(each) for each in powers} | {math.inf: "diverged"}
        names[scale.high] = f"≥{names[scale.high]}"
    else:
        counts = [lead * 10**power for power in range(5) for lead in ((1, 3) if scale.high <= 500 else (1,))]
        names = {each: f"{each:,}" for each in counts if each <= scale.high} | {math.inf: "never"}
        if scale.low < 1:
            names[scale.low] = "0"
    ticks: dict[float, str] = {}
    for height, name in sorted(((float(scale.height(value)), name) for value, name in names.items()), reverse=True):
        if min(ticks, default=math.inf) - height >= least_gap:
            ticks[height] = name
    return ticks


def with_rate_columns(columns: Sequence[ResultColumn], sweeps: Sequence[RateSweep], title: str) -> list[ResultColumn]:
    """Adds each row's rate, under `title`, and, for the functions that are in `sweeps`, the rates that work."""
    ranges = {sweep.best().activation: sweep.working_range for sweep in sweeps}
    rate = ResultColumn(
        title,
        "The learning rate of the runs in this row.",
        lambda runs: show_rate(runs.rate),
        lambda runs: runs.rate,
    )
    works = ResultColumn(
        "Rates that work",
        _WORKS_HELP,
        lambda runs: describe_range(ranges[runs.activation]) if runs.activation in ranges else NOT_APPLICABLE,
        lambda runs: -working.factor if (working := ranges.get(runs.activation)) else 0.0,
    )
    return [*columns[:2], rate, works, *columns[2:]]


def range_record(sweep: RateSweep | None) -> dict[str, object]:
    working = sweep.working_range if sweep else None
    return {"lowest_working_rate": working and working.low, "highest_working_rate": working and working.high}


def _names(sweeps: Sequence[RateSweep]) -> str:
    return listed([function_name(each.best().activation) for each in sweeps])


def _epochs(runs: SeedStatistics) -> str:
    return show(runs.epochs_to_target.median, 6)


def _unsettled(standing: Standing) -> str:
    verb = "does" if len(standing.unsettled) == 1 else "do"
    return f"{_names(standing.unsettled)} {verb} best at an end of the range, and may do better beyond it."


def _on_speed(verdict: RateVerdict, target: Target) -> list[str]:
    label, speed = target_label(target), verdict.speed
    if speed is None:
        return [f"None reaches {label} in most of its runs, at any of these rates."]
    if speed.winner:
        best = speed.winner.best()
        first = f"{name_with_rate(best, True)} reaches {label} soonest, at a median epoch of {_epochs(best)}"
        behind = f"; {_names(verdict.level_behind)} are too close to call" if len(verdict.level_behind) > 1 else ""
        sentences = [f"Each at its own best rate, {first}{behind}."]
    elif len(speed.level) > 1:
        sentences = [
            f"Each at its own best rate, the race to {label} is too close to call between {_names(speed.level)}."
        ]
    else:
        sentences = [f"No winner on speed: {_unsettled(speed)}"]
    if lead := verdict.false_lead:
        quick, slow = lead.quick.by_rate[lead.rate], lead.slow.by_rate[lead.rate]
        sentences.append(
            f"At {show_rate(lead.rate)} {_names([lead.slow])} looks slower than {_names([lead.quick])}, "
            f"{_epochs(slow)} epochs against {_epochs(quick)}; at their best rates "
            f"{'it is quicker' if lead.reversed else 'they are level'}, "
            f"{_epochs(lead.slow.best())} against {_epochs(lead.quick.best())}."
        )
    if verdict.never:
        sentences.append(f"{_names(verdict.never)} never {'gets' if len(verdict.never) == 1 else 'get'} there.")
    return sentences


def _on_quality(verdict: RateVerdict, final: Standing, target: Target, shown: Measure | None) -> str:
    measure = final_measure(target)
    if verdict.outcome == "baseline":
        return f"No function’s median {measure} beats the baseline."
    if final.winner:
        best, quickest = final.winner.best("final"), final.winner.best_rate("epochs")
        elsewhere = shown == "epochs" and quickest != best.rate
        remark = f"; it is shown at its best rate for speed, {show_rate(quickest)}" if elsewhere else ""
        return (
            f"{_names([final.winner])} wins on final {measure} against every other at any of these rates, "
            f"with {final_result(best)} at {show_rate(best.rate)}{remark}."
        )
    if len(final.level) == 1:
        return f"No winner on final {measure}: {_unsettled(final)}"
    return f"No winner on final {measure}."


def describe_rate_race(sweeps: Sequence[RateSweep], usual_rate: float, shown: Measure | None = None) -> str:
    """`shown` is the measure whose best rates the results beside these words are at."""
    verdict, target = judge_rates(sweeps, usual_rate), sweeps[0].best().target
    if verdict.final is None:
        return " ".join([NOT_JUDGED[verdict.outcome], *describe_target(target)])
    quality = _on_quality(verdict, verdict.final, target, shown)
    speed = _on_speed(verdict, target)
    if (
        shown == "final"
        and verdict.speed
        and any(each.best_rate("epochs") != each.best_rate("final") for each in sweeps)
    ):
        speed.append(f"The results shown are at the best rates for final {final_measure(target)} instead.")
    notable = target.raised or not target.on_test or verdict.outcome == "baseline"
    return " ".join([*speed, quality, *(describe_target(target) if notable else [])])


def describe_sweeps(sweeps: Sequence[RateSweep], measure: Measure) -> str:
    """The plot against the rate, for a reader who cannot see it."""
    return " ".join(
        f"{_names([each])}: best rate {show_rate(each.best_rate(measure))}; "
        f"rates that work, {describe_range(each.working_range)}."
        for each in sweeps
    )

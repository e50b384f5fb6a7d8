"""A finished race as tables and a verdict, for the command line and for a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass

from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.race.seed_statistics import Measure

from .race import columns, describe_race
from .rates import describe_rate_race, measure_name, median_of, show_rate, with_rate_columns

Rows = Sequence[Sequence[str]]
"""The first holds the titles."""


@dataclass(frozen=True)
class RaceReport:
    heading: str
    by_rate: Rows
    """Empty for a race at one rate."""
    by_function: Rows
    verdict: str


def race_report(data_name: str, epochs: int, sweeps: Sequence[RateSweep], usual_rate: float) -> RaceReport:
    measure: Measure = "epochs" if any(each.working_range for each in sweeps) else "final"
    best, rates = [each.best(measure) for each in sweeps], sweeps[0].rates
    sizes, target = "-".join(map(str, best[0].config.architecture.sizes)), best[0].target
    heading = f"{data_name}, network {sizes}, epochs {epochs}, seeds {len(best[0].results)}: median (middle half)"
    shown, by_rate = columns(target), []
    if len(rates) > 1:
        by_rate = [[f"{measure_name(target, measure).capitalize()}, at rate", *map(shown[0].text, best)]]
        by_rate += [[show_rate(rate), *(median_of(each.by_rate[rate], measure) for each in sweeps)] for rate in rates]
        shown = with_rate_columns(shown, sweeps, "Best rate")
    by_function = [[column.title for column in shown], *([column.text(each) for column in shown] for each in best)]
    verdict = describe_rate_race(sweeps, usual_rate, measure) if by_rate else describe_race(best)
    return RaceReport(heading, by_rate, by_function, verdict)

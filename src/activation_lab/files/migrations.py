"""Bringing an experiment file of version 1 up to date, so that it gives the predictions that it gave."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec.structs import replace as replace_setting

from activation_lab.core.data.preprocessing import Data
from activation_lab.core.data.table import Table
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

_QUOTED_CELL = re.compile(r"""\(text such as (['"]).*?\1 in row \d+\)""")


def version_1_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """A formula's text is its name, so one that is now read otherwise is rewritten wherever it is named."""
    formulas = settings.get("formulas")
    if not isinstance(formulas, list) or not formulas:
        return settings
    from .version_1_formulas import rewritten

    names = {text: rewritten(text) for text in formulas if isinstance(text, str)}

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {names.get(key, key): renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [names.get(item, item) if isinstance(item, str) else item for item in value]
        return value

    chosen = settings.get("activation")
    return renamed(settings) | ({"activation": names[chosen]} if isinstance(chosen, str) and chosen in names else {})


def version_1_table(table: Table) -> Table:
    """Its notes could quote a cell of a column that is not in use, which the next save must not pass on."""
    return replace(table, notes=tuple(_QUOTED_CELL.sub("(text)", note) for note in table.notes))


def version_1_lab(experiment: Experiment) -> Lab:
    """The data is prepared by the old rules only where today's would give something else."""
    lab, old = Lab.start(experiment), Lab.start(replace_setting(experiment, version_1_data=True))
    return lab if _alike(lab.data, old.data) else old


def _alike(first: Data, second: Data) -> bool:
    return first.train_count == second.train_count and all(
        np.array_equal(getattr(first, name), getattr(second, name))
        for name in ("order", "input_scale", "target_mean", "target_scale")
    )

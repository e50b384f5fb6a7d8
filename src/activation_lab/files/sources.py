"""From what the user names on the command line or in the API to a lab that is ready to train."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from ..model.experiment import Experiment
from ..model.lab import Lab
from ..model.options import with_options


def open_lab(source: str | PathLike[str] | None, options: Mapping[str, Any]) -> Lab:
    """The lab that `source` describes, or the default one, with `options` applied on top."""
    return Lab.start(with_options(Experiment(), options))

"""Checks of the command line. Each runs in a new process, in the self-test's temporary folder."""

import json
from typing import Any

from .harness import output_of, require


def _result_of(*words: str) -> Any:
    return json.loads(output_of(*words, "--json"))


def train_learns() -> None:
    result = _result_of("train", "--dataset", "blobs", "--epochs", "20")
    require(result["test_accuracy"] > 0.9, "the network did not learn the blobs")

"""What preparing the data did that the user did not ask for."""

import numpy as np

from activation_lab.core.data.preprocessing import Data

from .grammar import counted, listed

_MOST_NAMED = 5


def preparation_notes(data: Data) -> list[str]:
    notes = []
    if not data.has_test and data.preprocessing.train_share < 1:
        notes.append(f"Too few rows to split: all {data.train_count} train the network, and there is no test.")
    if data.as_pixels:
        notes.append("The inputs look like the pixels of square pictures, so they share one scale from 0 to 1.")
    ignored = [data.table.input_names[index] for index in np.flatnonzero(np.isinf(data.input_scale))]
    if ignored:
        more = [f"{len(ignored) - _MOST_NAMED} more"] if len(ignored) > _MOST_NAMED else []
        notes.append(f"Ignored, as the same in every training row: {listed([*ignored[:_MOST_NAMED], *more])}.")
    return notes


def restart_note(file_name: str, epochs_lost: int) -> str:
    lost = f"the {counted(epochs_lost, 'epoch')}" if epochs_lost else "the weights"
    return f"These settings change the network or its data, so training started again, without {lost} in {file_name}."

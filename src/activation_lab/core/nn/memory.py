"""How much memory training takes, so that a set-up that would not fit is refused before it starts."""

from activation_lab.core.errors import InputError

from .architecture import Architecture
from .chunking import CHUNK

MOST_BYTES = 1e9
MOST_VALUES = 27_000_000
"""In a table. Reading and preparing one holds four copies of it at once."""


def check_table_fits(name: str, rows: int, columns: int) -> None:
    if rows * columns > MOST_VALUES:
        raise InputError(
            f"{name} has {rows:,} rows of {columns:,} columns, which would not fit in 1 GB of memory. "
            f"The limit for that many columns is {MOST_VALUES // columns:,} rows."
        )


def bytes_for_data(rows: int, inputs: int) -> int:
    """The table, the rows prepared from it, and the copy that preparing or 32-bit training makes."""
    return 8 * 3 * rows * (inputs + 1)


def bytes_for_run(architecture: Architecture, rows: int, batch: int) -> int:
    """The working arrays of one network."""
    options = architecture.options
    arrays_per_unit = 7 + 4 * options.gated + 4 * (options.norm != "none")
    if options.norm != "batch":
        batch = min(batch, CHUNK)
    in_layers = sum(architecture.sizes[1:]) * (3 * min(rows, 2 * CHUNK) + 2 * arrays_per_unit * batch)
    gathered = (architecture.inputs + architecture.output.size + 1) * max(min(2 * CHUNK, rows), batch)
    per_row = rows * (3 + 5 * architecture.output.size)
    return 8 * (in_layers + gathered + per_row + 12 * architecture.parameter_count + 20_000)


def check_fits(architecture: Architecture, rows: int, batch: int) -> None:
    for_data, for_run = bytes_for_data(rows, architecture.inputs), bytes_for_run(architecture, rows, batch)
    if for_data + for_run <= MOST_BYTES:
        return
    advice = "Use fewer rows or fewer inputs." if for_data > for_run else "Use fewer rows or a smaller network."
    if for_data + bytes_for_run(architecture, rows, min(batch, CHUNK)) <= MOST_BYTES:
        advice = "Batch norm takes each batch whole, so use a smaller batch."
    raise InputError(f"This needs about {(for_data + for_run) / 1e9:.2f} GB of memory; the limit is 1 GB. {advice}")

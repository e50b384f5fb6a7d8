"""What a table holds, in words."""

from activation_lab.core.data.table import Table

from .grammar import counted


def table_summary(table: Table) -> str:
    rows, inputs = table.points.shape
    classes = ", ".join(name[:30] for name in table.classes)
    task = f"{len(table.classes)} classes: {classes}" if table.classes else "regression"
    return f"{rows:,} rows used, {table.rows_skipped:,} skipped; {counted(inputs, 'input')}; {task}."


def table_report(table: Table) -> str:
    """Its name, its summary and its notes."""
    return " ".join([f"{table.name}: {table_summary(table)}", *table.notes])

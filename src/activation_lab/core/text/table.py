"""What a table holds, in words."""

from activation_lab.core.data.table import Table

from .grammar import counted


def task_name(table: Table) -> str:
    if table.classes:
        return f"{len(table.classes)} classes"
    if table.multi_label:
        return counted(table.target_count, "label")
    return f"regression of {table.target_count} targets" if table.target_names else "regression"


def baseline_rule(multi_label: bool) -> str:
    """The best that can be done without looking at the inputs."""
    return "giving each label’s commoner answer" if multi_label else "naming the commonest class"


def table_summary(table: Table) -> str:
    rows, inputs = table.points.shape
    names = ", ".join(name[:30] for name in table.classes or table.target_names)
    task = f"{task_name(table)}: {names}" if names else task_name(table)
    used = "1 row" if rows == 1 else f"{rows:,} rows"
    return f"{used} used, {table.rows_skipped:,} skipped; {counted(inputs, 'input')}; {task}."


def table_report(table: Table) -> str:
    """Its name, its summary and its notes."""
    return " ".join([f"{table.name}: {table_summary(table)}", *table.notes])

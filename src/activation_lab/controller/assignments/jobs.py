"""A teacher's slow work, as a worker process runs it."""

from pathlib import Path

from activation_lab.files.assignments.checking import described, findings, summary
from activation_lab.files.assignments.handout import read_key
from activation_lab.files.assignments.marking import Marks, mark_folder
from activation_lab.processes.child import JobContext


def mark(context: JobContext, key: Path, folder: Path) -> Marks:
    return mark_folder(key, folder, context.report_progress)


def check(context: JobContext, key: Path) -> list[str]:
    lesson = read_key(key)
    found = findings(lesson, context.report_progress)
    return [summary(lesson, found), *(described(lesson, finding) for finding in found)]

"""Check a lesson file, make its handout, or mark a folder of hand-ins."""

import argparse
import sys

from activation_lab.core.errors import InputError
from activation_lab.files.assignments.checking import described, findings, summary
from activation_lab.files.assignments.handout import read_key, write_handout
from activation_lab.files.assignments.marking import check_marks_destination, mark_folder, write_marks
from activation_lab.files.csv_export import csv_text
from activation_lab.files.disk import as_path, protect_inputs

from .arguments import Parser
from .progress_line import progress_line

_FAULTS_FOUND = 1
_OWN_ARGUMENTS = (("folder", "a FOLDER", "mark"), ("file", "-o FILE", "handout"), ("csv", "--csv", "mark"))
_USAGE = """%(prog)s check KEY.toml
       %(prog)s handout KEY.toml -o HANDOUT.toml
       %(prog)s mark KEY.toml FOLDER [--csv MARKS.csv]"""


def describe(parser: Parser) -> None:
    parser.usage = _USAGE
    parser.add_argument("action", choices=("check", "handout", "mark"), help="What to do.")
    parser.add_argument("key", metavar="KEY.toml", help="The teacher’s lesson file, with its answers.")
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="For mark: the hand-ins, in any subfolders.")
    parser.add_argument("-o", "--file", metavar="HANDOUT.toml", help="For handout: the students’ copy.")
    parser.add_argument("--csv", metavar="MARKS.csv", help="For mark: save the table, instead of printing it.")


def run(arguments: argparse.Namespace) -> int:
    for name, words, action in _OWN_ARGUMENTS:
        given = getattr(arguments, name) is not None
        if given and action != arguments.action:
            raise InputError(f"Only lesson {action} takes {words}.")
        if not given and action == arguments.action and name != "csv":
            raise InputError(f"lesson {action} needs {words}.")
    if arguments.action == "check":
        return _check(arguments.key)
    if arguments.action == "mark":
        return _mark(arguments.key, arguments.folder, arguments.csv)
    write_handout(arguments.key, arguments.file)
    return 0


def _check(key_name: str) -> int:
    lesson = read_key(key_name)
    with progress_line("Replaying") as show_progress:
        found = findings(lesson, show_progress)
    for finding in found:
        print(described(lesson, finding))
    print(summary(lesson, found))
    return _FAULTS_FOUND if any(finding.fault for finding in found) else 0


def _mark(key_name: str, folder: str, csv_name: str | None) -> int:
    if csv_name is not None:
        protect_inputs(as_path(csv_name), [key_name])
        check_marks_destination(as_path(csv_name))
    with progress_line("Marking") as show_progress:
        marks = mark_folder(key_name, folder, show_progress)
    for words in marks.left_out:
        print(f"Not marked: {words}", file=sys.stderr)
    if not marks.rows:
        raise InputError(f"{folder} holds no hand-in for “{marks.title}”.")
    if csv_name is None:
        print(csv_text(marks.header, map(marks.cells, marks.rows)).replace("\r\n", "\n"), end="")
    else:
        write_marks(as_path(csv_name), marks)
        print(marks.summary)
    return 0

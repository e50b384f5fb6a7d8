"""The child process that draws a notebook's pictures. Not for use by hand."""

import argparse
import os

from activation_lab.processes.request import Parent

from .arguments import Parser
from .system_check import require_qt


def describe(parser: Parser) -> None:
    parser.usage = "%(prog)s"


def run(arguments: argparse.Namespace) -> int:
    parent = Parent()
    with parent.told_of_failure():
        require_qt(display=False)
        # A place that holds no preferences and can be given none, so that everyone gets the same picture.
        os.environ["ACTIVATION_LAB_HOME"] = os.devnull
        from activation_lab.app import application
        from activation_lab.view.export.notebook import notebook_png

        application()
        for subject in parent.questions():
            parent.answer(notebook_png(subject))
    return 0

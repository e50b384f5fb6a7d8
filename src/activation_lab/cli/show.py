"""The window that `show` opens from Python. Not for use by hand."""

import argparse

from activation_lab.processes.request import Parent

from .arguments import Parser
from .system_check import require_qt

_WITHOUT_A_DISPLAY = (
    "The window opens on the computer that runs Python. If that is a server, leave the result as a cell’s last line "
    "to see it there, or save a run with run.save and open the file on your own computer."
)


def describe(parser: Parser) -> None:
    parser.usage = "%(prog)s"


def run(arguments: argparse.Namespace) -> int:
    parent = Parent()
    with parent.told_of_failure():
        require_qt(display=True, advice=_WITHOUT_A_DISPLAY)
        from activation_lab.app import AppWindow, run_window
        from activation_lab.view.pages.compare.page import ComparePage

        lab, page, race = next(parent.questions())

        def opened(window: AppWindow) -> None:
            window.show_page(page)
            if isinstance(window.page, ComparePage):
                window.page.race.show_finished(race)
            parent.answer(None)

        return run_window(lab, opened=opened)
    return 1

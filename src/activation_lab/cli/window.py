"""Explore activation functions, and watch a network of them learn. With no command, this opens the window."""

import argparse
import sys
from typing import Any

from activation_lab import __version__
from activation_lab.core.errors import InputError
from activation_lab.files.disk import as_path
from activation_lab.files.lesson_file import read_lesson
from activation_lab.files.sources import FITTED_SETTINGS, kind_of, open_lab, take_table_options
from activation_lab.files.tables.target import UnclearTargetError

from .arguments import Parser, add_settings, settings_given
from .system_check import require_qt


def describe(parser: Parser) -> None:
    parser.add_argument("--version", action="version", version=f"activation-lab {__version__}")
    # For a Linux desktop, which starts the app with streams that nobody reads.
    parser.add_argument("--no-console", action="store_true", help=argparse.SUPPRESS)
    add_settings(parser, display=True)


def run(arguments: argparse.Namespace) -> int:
    try:
        launch = _launch(arguments.source, settings_given(arguments))
    except InputError as error:
        if sys.__stderr__ is not None and not arguments.no_console:
            raise
        # Started from the desktop, with no console to print to.
        launch = {"lab": open_lab(None, {}), "resume": True, "warning": str(error)}
    # Qt loads only now, so that --help and mistakes are answered at once.
    require_qt(display=True)
    from activation_lab.app import run_window

    return run_window(**launch)


def _launch(source: str | None, settings: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `run_window`."""
    lesson = preview = None
    if source is not None and kind_of(source) == "lesson":
        lesson, source = read_lesson(source), None
    try:
        lab = open_lab(source, settings)
    except UnclearTargetError:
        # The window opens without the table, and asks. Settings that depend on the data wait for the answer.
        table = settings.pop("data", None)
        if table is None:
            table, source = source, None
        settings.pop("dataset", None)
        waiting = {key: settings.pop(key) for key in FITTED_SETTINGS if key in settings}
        preview = as_path(table), take_table_options(settings) | {"settings": waiting}
        lab = open_lab(source, settings)
    return {
        "lab": lab,
        "source": source,
        "adjusted": bool(settings),
        "resume": source is None and not settings and not preview,
        "lesson": lesson,
        "table_to_preview": preview,
    }

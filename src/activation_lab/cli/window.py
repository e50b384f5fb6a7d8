"""Explore activation functions, and watch a network of them learn. With no command, this opens the window."""

import argparse

from activation_lab import __version__
from activation_lab.files.lesson_file import read_lesson
from activation_lab.files.sources import kind_of, open_lab

from .arguments import Parser, add_settings, settings_given
from .system_check import require_qt


def describe(parser: Parser) -> None:
    parser.add_argument("--version", action="version", version=f"activation-lab {__version__}")
    add_settings(parser, display=True)


def run(arguments: argparse.Namespace) -> int:
    source, settings, lesson = arguments.source, settings_given(arguments), None
    if source is not None and kind_of(source) == "lesson":
        lesson, source = read_lesson(source), None
    lab = open_lab(source, settings)
    # Qt loads only now, so that --help and mistakes are answered at once.
    require_qt(display=True)
    from activation_lab.app import run_window

    return run_window(lab, source, bool(settings), resume=source is None and not settings, lesson=lesson)

"""A child process, for the window or for a race. Not for use by hand."""

import argparse

from activation_lab.processes.child import serve

from .arguments import Parser


def describe(parser: Parser) -> None:
    parser.usage = "%(prog)s"


def run(arguments: argparse.Namespace) -> int:
    serve()

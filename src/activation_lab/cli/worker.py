"""The window's background process. Not for use by hand."""

import argparse

from ..controller.worker_side import serve
from .arguments import Parser


def describe(parser: Parser) -> None:
    parser.usage = "%(prog)s"


def run(arguments: argparse.Namespace) -> int:
    serve()

"""Write a network as a short PyTorch or NumPy script, with its weights, its scaling and a training loop."""

import argparse
import sys

from activation_lab.api.train import EPOCHS, train_lab
from activation_lab.files.scripts.script import LIBRARY, write_script
from activation_lab.files.sources import open_lab

from .arguments import Parser, add_settings, help_for, settings_given
from .progress_line import progress_line


def describe(parser: Parser) -> None:
    parser.add_argument("--to", default="torch", metavar="NAME", help=help_for(LIBRARY, "torch"))
    parser.add_argument("-o", "--file", required=True, metavar="FILE.py", help="A large network adds FILE.npz.")
    parser.add_argument("--epochs", default=0, metavar="N", help="Train for this many epochs first.")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    epochs, lab = int(EPOCHS.check(arguments.epochs)), open_lab(arguments.source, settings_given(arguments))
    with progress_line("Training") as show_progress:
        result = train_lab(lab, epochs, show_progress)
    write_script(arguments.file, result.lab, arguments.to)
    for note in result.notes[:1] if lab.restart else ():
        print(note, file=sys.stderr)
    return 0

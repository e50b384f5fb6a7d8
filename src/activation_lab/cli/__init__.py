"""The command line. Each command is a module with `describe(parser)` and `run(arguments)`."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from threadpoolctl import threadpool_limits

from activation_lab.core.errors import OUT_OF_MEMORY, InputError

from .arguments import Parser

# Only the chosen command is imported, so that those without a window never load Qt.
COMMANDS = {
    "train": "train a network and print the result",
    "compare": "race activations over many seeds",
    "depth": "send a signal and a gradient through many untrained layers",
    "figure": "draw a figure to SVG, PDF, PNG or GIF, with no display",
    "export": "write a network as a PyTorch or NumPy script",
    "lesson": "check a lesson file, make its handout, or mark hand-ins",
    "self-test": "check that the whole app works, with no display",
}
_UNLISTED = ("worker", "draw", "show")
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe its old code page, which cannot spell a minus sign.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    command = words.pop(0) if words and words[0] in (*COMMANDS, *_UNLISTED) else None
    listing = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    try:
        module = import_module(f"{__name__}.{(command or 'window').replace('-', '_')}")
        parser = Parser(command, module.__doc__, None if command else f"commands (each has --help):\n{listing}")
        module.describe(parser)
        arguments = parser.parse_args(words)
        # These matrices are small: more threads only wait for each other, and take a core from the window.
        with threadpool_limits(1):
            status = int(module.run(arguments))
        if sys.stdout:
            sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Whoever was reading has left. Python flushes again as it exits, which must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except InputError as error:
        print(f"activation-lab: {' '.join(str(error).split())}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print(f"activation-lab: {OUT_OF_MEMORY}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("activation-lab: interrupted", file=sys.stderr)
        return INTERRUPTED

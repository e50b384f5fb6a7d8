"""Send a signal through many untrained layers, and a gradient back."""

import argparse
import json
import math

from activation_lab.api.depth import OPTIONS, STACK_OPTIONS, DeepStack, describe_stacks, run_stacks
from activation_lab.core.text.depth import gradient_verb
from activation_lab.core.text.numbers import show

from .arguments import Parser, add_function_options, add_setting
from .progress_line import progress_line

_HEADINGS = ("Function", "Signal at the end", "Gradient at the input", "The gradient")


def describe(parser: Parser) -> None:
    parser.usage = "%(prog)s [OPTIONS]"
    parser.add_argument("--json", action="store_true", help="Print a JSON list with one object for each function.")
    group = parser.add_argument_group("settings")
    for name in STACK_OPTIONS:
        add_setting(group, f"depth.{name}")
    add_function_options(group)


def run(arguments: argparse.Namespace) -> int:
    with progress_line("Working") as show_progress:
        stacks = run_stacks({name: getattr(arguments, name) for name in OPTIONS}, show_progress)
    print(json.dumps([each.summary() for each in stacks], allow_nan=False) if arguments.json else _in_words(stacks))
    return 0


def _row(stack: DeepStack) -> tuple[str, ...]:
    sizes = (show(size) if math.isfinite(size) else "none" for size in (stack.signal[-1], stack.gradient[0]))
    return (stack.flow.activation.label, *sizes, gradient_verb(stack.flow))


def _in_words(stacks: list[DeepStack]) -> str:
    rows = [_HEADINGS, *map(_row, stacks)]
    widths = [max(map(len, texts)) for texts in zip(*rows, strict=True)]
    return "\n".join([*("  ".join(map(str.ljust, texts, widths)).rstrip() for texts in rows), describe_stacks(stacks)])

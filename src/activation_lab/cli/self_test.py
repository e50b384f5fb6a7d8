"""Check that the whole app works, with no display. The exit status is 1 if any check fails."""

import argparse
import os
import sys
import tempfile
from contextlib import chdir

from activation_lab.processes.interrupts import interrupts_deferred, stop_if_interrupted

from .arguments import Parser
from .system_check import require_qt


def describe(parser: Parser) -> None:
    parser.usage = "%(prog)s [--window]"
    parser.add_argument("--window", action="store_true", help="Check instead that a window opens on the display.")


def run(arguments: argparse.Namespace) -> int:
    require_qt(display=arguments.window)
    failures = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder), interrupts_deferred():
        # The user's preferences and saved session are neither read nor written.
        os.environ["ACTIVATION_LAB_HOME"] = folder
        from activation_lab.cli.checks.harness import failure_of

        from .checks import CHECKS, DISPLAY_CHECKS

        checks = DISPLAY_CHECKS if arguments.window else CHECKS
        for claim, check in checks.items():
            reason = failure_of(check)
            stop_if_interrupted()
            if reason:
                failures += 1
                print(f"FAILED  {claim}: {reason}", file=sys.stderr, flush=True)
            else:
                print(f"ok      {claim}", flush=True)
    print(f"{len(checks) - failures} of {len(checks)} checks passed.")
    return int(failures > 0)

"""Starting this package's own command line in another process, from source or from a standalone build."""

import sys
from pathlib import Path

SAFE_FOLDER = Path(__file__).parents[2]
"""Started from here, a process finds this very package, and nothing that lies in the user's current folder."""


def own_command(*words: str) -> list[str]:
    return [sys.executable, *([] if getattr(sys, "frozen", False) else ["-m", "activation_lab"]), *words]


def last_message(errors: str) -> str:
    """Why a command failed, from all that it wrote to standard error."""
    return errors.strip().rpartition("\n")[2].removeprefix("activation-lab: ")

"""First paint of each standalone build in dist/, against the same from source."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from measuring import family, table

DIST = Path(__file__).parents[2] / "dist"


def has_painted(app):
    """The app starts its worker as soon as it has painted, which can be seen from outside."""
    with suppress(OSError):
        return any(Path(f"/proc/{pid}/cmdline").read_bytes().endswith(b"worker\0") for pid in family(app.pid))


def launch(command):
    start = time.perf_counter()
    with subprocess.Popen(command) as app:
        while app.poll() is None and not has_painted(app):
            time.sleep(0.003)
        elapsed = time.perf_counter() - start
        app.terminate()
    return elapsed


builds = {"Folder": DIST.glob("activation-lab/activation-lab"), "Single file": DIST.glob("activation-lab-*")}
commands = {"From source": [sys.executable, "-m", "activation_lab"]}
commands |= {name: [path] for name, paths in builds.items() for path in paths if os.access(path, os.X_OK)}
rounds = [list(map(launch, commands.values())) for _ in range(9)]
times = dict(zip(commands, map(statistics.median, zip(*rounds, strict=True)), strict=True))
table(
    ["Form", "First paint", "Ratio"],
    ((name, f"{each:.2f} s", f"{each / times['From source']:.2f}×") for name, each in times.items()),
)

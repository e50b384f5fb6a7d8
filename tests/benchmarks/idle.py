"""Processor time of the app and its workers while nobody touches it."""

import subprocess
import sys
import time

from measuring import cpu_seconds, family, megabytes, table

DURATION = 20

with subprocess.Popen([sys.executable, "-m", "activation_lab"]) as app:
    time.sleep(5)
    pids = family(app.pid)
    before = cpu_seconds(pids)
    time.sleep(DURATION)
    table(
        ["Share of one core", "Memory"],
        [(f"{(cpu_seconds(pids) - before) / DURATION:.2%}", f"{megabytes(pids):.0f} MB")],
    )
    app.terminate()

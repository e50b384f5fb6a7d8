"""What the benchmarks share."""

import os
import time
from pathlib import Path

import numpy as np

from activation_lab.cli.system_check import load_qt

load_qt()  # As the app does, before any benchmark imports it.


def table(header, rows):
    for row in [header, ["---"] * len(header)]:
        print("|", " | ".join(row), "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def seconds(work, repeats=3):
    """The quickest of a few tries, which is the one least disturbed."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def wait(duration):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(1000 * duration), loop.quit)
    loop.exec()


def open_window(**options):
    from activation_lab.app import build_window
    from activation_lab.files.sources import open_lab

    window = build_window(open_lab(None, options))
    window.resize(1366, 768)
    window.show()
    wait(2)
    return window


def write_table(path, rows):
    values = np.random.default_rng(0).normal(size=(rows, 8))
    columns = np.column_stack([values, values[:, 0] > values[:, 1]])
    np.savetxt(path, columns, "%.5g", ",", header="a,b,c,d,e,f,g,h,label", comments="")


def family(pid=None):
    """A process and all its descendants. This and the two below read /proc, so they need Linux."""
    pid = pid or os.getpid()
    children = [
        int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    ]
    return [pid, *(member for child in children for member in family(child))]


def cpu_seconds(pids):
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def megabytes(pids, kind="Rss"):
    lines = (line.split() for pid in pids for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines())
    return sum(int(line[1]) for line in lines if line[0] == f"{kind}:") * 1024 / 1e6

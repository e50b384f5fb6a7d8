"""Runs the benchmarks and prints Markdown tables. Name any of them to run only those.

Each figure is a ratio to a reference measured in the same run, where there is one. Those of the window
need a real display, such as Xvfb. Run them with nothing else going on.
"""

import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

WITHOUT_A_WINDOW = {"training": "sklearn", "pytorch": "torch", "against_jax": "jax"}
"""With the library that each compares against."""
BENCHMARKS = (*WITHOUT_A_WINDOW, "frames", "slider", "launch", "standalone", "tasks", "stalls", "idle", "memory")


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    for name in names or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        if name in WITHOUT_A_WINDOW and not find_spec(WITHOUT_A_WINDOW[name]):
            print(f"Skipped: it needs {WITHOUT_A_WINDOW[name]}.")
            continue
        if name not in WITHOUT_A_WINDOW and not has_display:
            print("Skipped: it needs a display.")
            continue
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | {"ACTIVATION_LAB_HOME": home, "OPENBLAS_NUM_THREADS": "1"}
            subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], env=environment, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])

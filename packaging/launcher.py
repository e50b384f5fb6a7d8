"""Where the standalone app starts."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    # A windowed Windows program has no standard streams, unless its parent gives it pipes as the worker's does.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    multiprocessing.freeze_support()

    from activation_lab.cli import main

    sys.exit(main())

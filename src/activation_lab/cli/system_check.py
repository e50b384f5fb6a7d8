"""Says what to do when Qt cannot start, instead of letting it abort."""

import os


def require_qt(display: bool) -> None:
    """Call before importing anything that loads Qt."""
    if not display:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"

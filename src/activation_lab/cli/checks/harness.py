"""What the self-test's checks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.app import application, build_window
from activation_lab.files.sources import open_lab
from activation_lab.processes.command import own_command
from activation_lab.processes.interrupts import stop_if_interrupted
from activation_lab.view.window import MainWindow

_PATIENCE_SECONDS, _FEWEST_COLOURS = 60, 50


class CheckFailed(Exception):
    pass


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise CheckFailed(otherwise)


def failure_of(check: Callable[[], None]) -> str:
    """The first thing that went wrong, or "". Qt would only print an error in a slot or an unreadable picture."""
    reasons: list[str] = []

    def note_error(error: BaseException) -> None:
        reasons.append(str(error) if isinstance(error, CheckFailed) else f"{type(error).__name__}: {error}")

    def note_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(message, file=sys.stderr)
        elif str(context.category).startswith("qt.svg"):
            reasons.append(message)

    usual_hook, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: note_error(error)
    usual_handler = qInstallMessageHandler(note_message)
    try:
        application()
        check()
    except Exception as error:
        note_error(error)
    finally:
        sys.excepthook = usual_hook
        qInstallMessageHandler(usual_handler)
    return reasons[0] if reasons else ""


@contextmanager
def open_window(**options: object) -> Iterator[MainWindow]:
    window = build_window(open_lab(None, options))
    try:
        window.resize(1366, 768)
        window.show()
        let_events_run()
        yield window
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def let_events_run() -> None:
    loop = QEventLoop()
    QTimer.singleShot(20, loop, loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        stop_if_interrupted()
        require(time.monotonic() < deadline, otherwise)
        let_events_run()


def colours_in(image: QImage) -> int:
    pixels = image.convertToFormat(QImage.Format.Format_ARGB32)
    return len(np.unique(np.frombuffer(pixels.constBits(), np.uint32)))


def require_drawn(widget: QWidget, name: str) -> None:
    wait_until(widget.updatesEnabled, f"{name} was never laid out")
    require(colours_in(widget.grab().toImage()) > _FEWEST_COLOURS, f"{name} is blank")


def output_of(*words: str) -> str:
    """Run one of the app's commands in a process of its own, as a user would."""
    done = subprocess.run(
        own_command(*words), capture_output=True, encoding="utf-8", errors="replace", timeout=_PATIENCE_SECONDS
    )
    last_words = done.stderr.strip().rpartition("\n")[2]
    require(done.returncode == 0, f"{words[0]} ended with status {done.returncode}: {last_words}")
    return done.stdout

"""Pictures from a child process, so that this one never loads Qt. The child waits a while for the next request."""

import atexit
import subprocess
import threading
from contextlib import suppress

from activation_lab.model.figures.subject import Subject
from activation_lab.processes.request import ask, start_child

IDLE_SECONDS = 300.0


class DrawingProcess:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._lock = threading.RLock()

    def png(self, subject: Subject) -> bytes:
        """Raises InputError, with the reason, if it cannot be drawn."""
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not self._child or self._child.poll() is not None:
                self.close()
                self._child = start_child("draw")
            try:
                picture: bytes = ask(self._child, subject)
            except BaseException:
                # After an interrupt, its answer would be taken for that of the next request.
                self.close()
                raise
            self._idle = threading.Timer(IDLE_SECONDS, self.close)
            self._idle.daemon = True
            self._idle.start()
            return picture

    def close(self) -> None:
        with self._lock:
            if child := self._child:
                self._child = None
                with suppress(OSError), child:
                    child.kill()


drawing_process = DrawingProcess()
atexit.register(drawing_process.close)

import pytest
from PySide6.QtCore import QObject

from activation_lab.controller.documents.file_jobs import call
from activation_lab.controller.processes.worker import Worker


@pytest.fixture
def worker(qapp):
    parent = QObject()
    worker = Worker(parent)
    yield worker
    worker.close()


def hold_back_a_reply(worker):
    """Returns once a reply has arrived, and before the worker has looked at it."""
    process = worker._process
    process.blockSignals(True)
    assert process.waitForReadyRead(60_000)
    process.blockSignals(False)


def test_a_reply_that_was_on_its_way_when_its_job_was_replaced_is_dropped(qtbot, worker):
    results = []
    worker.finished.connect(results.append)
    worker.submit(call, str, "old")
    hold_back_a_reply(worker)
    worker.submit(call, str, "new")
    qtbot.waitUntil(lambda: "new" in results, timeout=60_000)
    assert results == ["new"]


def test_an_idle_process_ends_but_never_during_a_job(qtbot):
    parent = QObject()
    worker = Worker(parent, idle_seconds=0.001)
    for word in ("first", "second"):
        with qtbot.waitSignal(worker.finished, timeout=60_000) as reply:
            worker.submit(call, str, word)
        assert reply.args == [word]
        qtbot.waitUntil(lambda: worker.process_id == 0, timeout=60_000)

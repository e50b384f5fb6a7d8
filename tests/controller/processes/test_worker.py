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

import os
import subprocess
import sys
import textwrap

import pytest

from activation_lab.processes import process_pool
from activation_lab.processes.process_pool import Job, run_jobs

JOBS = """
import os

def add(context, number):
    context.report_progress(0.5)
    return context.kept + number

def divide(context, number):
    return 1 / number

def forever(context):
    while True:
        context.report_progress(0.5)
        context.cancellation.wait(0.01)

def process_id(context):
    return os.getpid()

def hold_until(context, path):
    while not os.path.exists(path):
        context.cancellation.wait(0.01)

def die_in_a_child(context, parent, path):
    if os.getpid() != parent:
        open(path, "w").close()
        os._exit(1)
    return "done here"
"""


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    """A module of jobs that child processes can import too."""
    (tmp_path / "pool_jobs.py").write_text(JOBS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return __import__("pool_jobs")


@pytest.fixture
def children(monkeypatch):
    started, start = [], subprocess.Popen

    def record(*words, **options):
        started.append(start(*words, **options))
        return started[-1]

    monkeypatch.setattr(process_pool.subprocess, "Popen", record)
    return started


def test_progress_is_weighted_by_the_length_of_each_job(jobs):
    shares = []
    results = list(run_jobs([Job(jobs.add, (1,), 10, 1), Job(jobs.add, (2,), 20, 3)], 1, shares.append))
    assert results == [(1, 22), (0, 11)]
    assert sorted(set(shares) - {0}) == [0.375, 0.75, 0.875, 1]


def test_results_come_while_another_job_still_runs_and_closing_stops_it(jobs, children):
    quick = [Job(jobs.process_id), Job(jobs.add, (1,), 10), Job(jobs.add, (1,), 20)]
    results = run_jobs([Job(jobs.forever, seconds=2), *quick], 2)
    (index, process_id), *sums = (next(results) for _ in quick)
    # On Windows, the process that was started may be only a launcher of the one that works.
    assert (index, sums) == (1, [(2, 11), (3, 21)]) and process_id != os.getpid()
    results.close()
    assert children[0].returncode is not None


def test_a_job_whose_process_dies_is_done_here(jobs, tmp_path):
    died = tmp_path / "died"
    results = run_jobs([Job(jobs.hold_until, (died,), seconds=2), Job(jobs.die_in_a_child, (os.getpid(), died))], 2)
    assert dict(results) == {0: None, 1: "done here"}


def test_a_jobs_own_error_reaches_the_caller(jobs):
    with pytest.raises(ZeroDivisionError):
        list(run_jobs([Job(jobs.divide, (0,)), Job(jobs.divide, (0,))], 2))


def test_a_script_needs_no_main_guard_and_killing_it_leaves_no_child(jobs, tmp_path):
    script = """
        import subprocess, pool_jobs
        from activation_lab.processes.process_pool import Job, run_jobs
        subprocess.DEVNULL = None  # The child shares this stderr, which closes only when both have gone.
        for _ in run_jobs([Job(pool_jobs.forever), Job(pool_jobs.process_id), Job(pool_jobs.forever)], 2):
            print("running", flush=True)
    """
    (tmp_path / "script.py").write_text(textwrap.dedent(script))
    parent = subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert parent.stdout.readline().strip() == b"running"
    parent.kill()
    assert parent.communicate(timeout=60) == (b"", b"")

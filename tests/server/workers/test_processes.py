"""The workers as real processes."""

import os
import pickle
import signal
import sys

import psutil
import pytest

from spit.jobs import coaching
from spit.jobs.process import WorkerFailed, WorkerProcess
from spit.records.logged import logged
from spit.records.write import record_text
from spit.server.live import journal
from spit.server.workers.pool import Workers
from spit.server.world import World
from tests.support.history import played
from tests.support.long_games import long_record
from tests.support.nodes import Node
from tests.support.services import wait_for
from tests.support.uploads import open_file
from tests.support.visits import begun
from tests.support.workers import OnTheSpot


async def test_a_worker_is_another_process_with_less_priority_and_is_replaced_if_it_dies():
    worker = WorkerProcess(5)

    async def run(job, *arguments):
        return pickle.loads((await worker.run(pickle.dumps((job, arguments)))).pickled)

    first = await run(os.getpid)
    assert (first != os.getpid(), await run(os.nice, 0)) == (True, min(os.nice(0) + 5, 19))
    assert "ValueError" in str(await run(int, "seven"))
    with pytest.raises(WorkerFailed):
        await run(os.kill, first, signal.SIGKILL)
    second = await run(os.getpid)
    await worker.close()
    assert (second != first, psutil.pid_exists(second)) == (True, False)


async def test_the_slow_worker_gets_a_share_of_a_core_that_another_process_keeps_busy():
    workers, core, long = Workers(World()), {min(os.sched_getaffinity(0))}, "#" * 100_000
    async with workers.reserve(None) as reservation:
        await reservation.run(exec, f"import os; os.sched_setaffinity(0, {core}) {long}")
        spin = "import time; end = time.thread_time() + 0.05\nwhile time.thread_time() < end: 0"
        with psutil.Popen([sys.executable, "-c", "for _ in range(10**9): 0"]) as busy:
            os.sched_setaffinity(busy.pid, core)
            await reservation.run(exec, f"{spin} {long}")
            taken_s = busy.cpu_times().user
            busy.kill()
    await workers.close()
    assert taken_s < 40 * 0.05  # in CPU time, which other work on the machine leaves as it is


async def test_a_long_record_opens_where_no_priority_can_be_set(serve, tmp_path, monkeypatch):
    """As on Alpine and gVisor, which a module that each new Python runs at its start imitates."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os\n"
        "def refuse(*_): raise OSError(38, 'Function not implemented')\n"
        "os.sched_setscheduler = os.nice = refuse\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    http = await serve(worker=WorkerProcess)
    assert (await open_file(http, record_text(long_record(4300)))).status == 200


def test_no_worker_outlives_a_server_that_is_killed(tmp_path):
    with Node(tmp_path) as node:
        node.await_start()
        (worker,) = wait_for(psutil.Process(node.process.pid).children, "a worker")
    wait_for(lambda: not worker.is_running() or worker.status() == "zombie", "its end")


def test_a_review_that_takes_too_long_is_given_up(monkeypatch):
    def endless(*_):
        while True:
            pass

    monkeypatch.setattr(coaching, "examine", endless)
    monkeypatch.setattr(coaching, "LEAST_CPU_S", 0)
    found = coaching.coached(logged(played(0).record), 0)
    assert (found.review, found.highlights.cards > 0) == (None, True)


async def test_a_result_outlasts_the_death_of_its_worker(serve, clock):
    failures = [WorkerFailed("It has died.")]

    class Frail(OnTheSpot):
        async def run(self, order):
            if failures:
                raise failures.pop()
            return await super().run(order)

    client = await begun(await serve(worker=Frail), clock)
    await client.send("resign")
    assert (await client.next("error"))["code"] == "not_saved"
    clock.advance(journal.RETRY_AFTER_MS)
    while not (await client.next("update"))["result"]:
        pass
    assert client.update["result"]["winner"] == 1

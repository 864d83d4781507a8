"""The workers as real processes."""

import asyncio
import errno
import os
import pickle
import signal
import sys
from multiprocessing import active_children
from pathlib import Path
from subprocess import PIPE, Popen

import psutil
import pytest

from spit.jobs import coaching
from spit.jobs.process import WorkerFailed, WorkerProcess
from spit.records.logged import logged
from spit.records.write import record_text
from spit.server.config import StartError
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


async def run(worker, job, *arguments):
    return pickle.loads((await worker.run(pickle.dumps((job, arguments)))).pickled)


async def test_a_worker_is_another_process_with_less_priority_and_is_replaced_if_it_dies():
    worker = WorkerProcess(5)
    first = await run(worker, os.getpid)
    assert (first != os.getpid(), await run(worker, os.nice, 0)) == (True, min(os.nice(0) + 5, 19))
    assert "ValueError" in str(await run(worker, int, "seven"))
    with pytest.raises(WorkerFailed):
        await run(worker, os.kill, first, signal.SIGKILL)
    second = await run(worker, os.getpid)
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


async def test_a_worker_that_died_while_idle_costs_no_job_and_one_at_work_only_its_own():
    worker = WorkerProcess(5)
    dying, next_job = run(worker, os._exit, 1), run(worker, os.getpid)
    failure, pid = await asyncio.gather(dying, next_job, return_exceptions=True)
    assert isinstance(failure, WorkerFailed)
    os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not psutil.pid_exists(pid), "its end")
    assert await run(worker, os.getpid) != pid
    await worker.close()


async def test_a_worker_ignores_ctrl_c_from_its_first_moment():
    worker, others = WorkerProcess(5), set(active_children())
    job = asyncio.create_task(run(worker, os.getpid))
    await asyncio.sleep(0)
    (process,) = set(active_children()) - others
    os.kill(process.pid, signal.SIGINT)
    assert await job == process.pid
    await worker.close()


async def test_closing_ends_a_job_that_would_never_end(tmp_path):
    worker, begun = WorkerProcess(5), tmp_path / "begun"
    endless = asyncio.create_task(run(worker, exec, f"open({str(begun)!r}, 'w')\nwhile True: 0"))
    await asyncio.to_thread(wait_for, begun.exists, "the job to begin")
    await worker.close()
    with pytest.raises(WorkerFailed):
        await endless


def test_no_worker_outlives_a_server_that_is_killed(tmp_path):
    with Node(tmp_path) as node:
        node.await_start()
        family = with_a_worker(node.process)
    wait_for(lambda: all(map(has_ended, family)), "their end")
    assert "resource_tracker" not in node.log.read_text()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def with_a_worker(server):
    """The server's children, once one of them has lowered its priority."""
    children = psutil.Process(server.pid).children
    wait_for(lambda: any(child.nice() > os.nice(0) for child in children()), "a worker")
    return children()


def test_ctrl_c_is_quiet_and_no_module_is_taken_from_the_current_folder(tmp_path):
    for name in ("signal", "random", "pickle"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('this is not the standard one')")
    command = [Path(sys.executable).with_name("spit"), "serve", "--port", "0", "--data", tmp_path]
    with Popen(command, cwd=tmp_path, stdout=PIPE, stderr=PIPE, process_group=0) as server:
        try:
            with_a_worker(server)
        finally:
            os.killpg(server.pid, signal.SIGINT)
        assert (server.communicate()[1], server.returncode) == (b"", 0)


def test_a_machine_that_cannot_have_workers_says_so_at_the_start():
    def no_semaphores(_):
        raise OSError(errno.EROFS, "Read-only file system")

    with pytest.raises(StartError, match=r"/dev/shm.*Read-only file system"):
        Workers(World(worker=no_semaphores))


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
        async def run(self, call):
            if failures:
                raise failures.pop()
            return await super().run(call)

    client = await begun(await serve(worker=Frail), clock)
    await client.send("resign")
    assert (await client.next("error"))["code"] == "not_saved"
    clock.advance(journal.RETRY_AFTER_MS)
    while not (await client.next("update"))["result"]:
        pass
    assert client.update["result"]["winner"] == 1

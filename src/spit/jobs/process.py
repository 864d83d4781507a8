"""A worker's process, as the server sees it."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context
from typing import Protocol

from spit.jobs.worker import JobResult, run_job, set_up

_ENVIRONMENT = {
    # Or a random.py in the current folder would stand in for the standard one.
    "PYTHONSAFEPATH": "1",
    # The tracker tidies up after a killed server, and would say so in a log that may be JSON.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}


class WorkerFailed(Exception):
    """The process could not start, or has died. The next job starts another."""


class Worker(Protocol):
    async def run(self, call: bytes) -> JobResult:
        """Runs a pickled function and its arguments, after the earlier ones."""

    async def close(self) -> None: ...


class WorkerProcess:
    """A pool of one process, which starts with its first job."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        # Jobs wait here and not in the pool, where a death would fail them all.
        self._one_at_a_time = asyncio.Lock()
        self._is_closed = False
        self._make_pool()

    async def run(self, call: bytes) -> JobResult:
        async with self._one_at_a_time:
            if self._is_closed:
                raise WorkerFailed("The server is stopping.")
            try:
                return await asyncio.wrap_future(self._submit(call))
            except (OSError, RuntimeError) as error:
                self._pool.shutdown(wait=False)
                raise WorkerFailed(f"A worker process failed: {error}") from None

    async def close(self) -> None:
        """Ends the process, even in the middle of a job."""
        self._is_closed = True
        self._lifeline.close()
        await asyncio.to_thread(self._pool.shutdown)

    def _make_pool(self) -> None:
        # A pool cannot kill its process, nor end it if the server is killed. A pipe does both.
        spawn = get_context("spawn")
        far_end, self._lifeline = spawn.Pipe(duplex=False)
        with _starting_python():  # the first pool starts Python's resource tracker
            self._pool = ProcessPoolExecutor(1, spawn, set_up, (self._niceness, far_end))
        self._is_started = False

    def _submit(self, call: bytes) -> Future[JobResult]:
        if self._is_started:
            with suppress(RuntimeError):  # it has died since, and is replaced
                return self._pool.submit(run_job, call)
            self._lifeline.close()
            self._make_pool()
        self._is_started = True
        with _starting_python():
            return self._pool.submit(run_job, call)


@contextmanager
def _starting_python() -> Iterator[None]:
    """Sets what a new process must inherit, because it starts up before `set_up` can run."""
    with ExitStack() as undo:
        for name in _ENVIRONMENT.keys() - os.environ.keys():
            os.environ[name] = _ENVIRONMENT[name]
            undo.callback(os.environ.pop, name)
        if sys.platform != "win32":  # or an early Ctrl-C would print a traceback
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield

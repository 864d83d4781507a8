"""A worker's process, as the server sees it."""

import asyncio
import os
import signal
import sys
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing import get_context
from typing import Protocol

from spit.jobs.worker import JobResult, run_job, set_up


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
        self._pool: ProcessPoolExecutor | None = None
        # Jobs wait here and not in the pool, where a death would fail them all.
        self._one_at_a_time = asyncio.Lock()
        self._is_closed = False

    async def run(self, call: bytes) -> JobResult:
        async with self._one_at_a_time:
            if self._is_closed:
                raise WorkerFailed("The server is stopping.")
            try:
                return await asyncio.wrap_future(self._submit(call))
            except (OSError, RuntimeError) as error:
                self._kill()
                raise WorkerFailed(f"A worker process failed: {error}") from None

    async def close(self) -> None:
        """Ends the process, even in the middle of a job."""
        self._is_closed, pool = True, self._pool
        self._kill()
        if pool:
            await asyncio.to_thread(pool.shutdown)

    def _submit(self, call: bytes) -> Future[JobResult]:
        if self._pool:
            with suppress(BrokenExecutor):  # it died while idle, and is replaced
                return self._pool.submit(run_job, call)
            self._kill()
        return self._start_with(call)

    def _start_with(self, call: bytes) -> Future[JobResult]:
        # A pool cannot kill its process, nor end it if the server is killed. A pipe does both.
        spawn = get_context("spawn")
        far_end, self._lifeline = spawn.Pipe(duplex=False)
        with far_end, ExitStack() as undo:
            # Python starts up before `set_up` can run, so the process must inherit these two.
            if not os.environ.get("PYTHONSAFEPATH"):  # or it would import a random.py from here
                os.environ["PYTHONSAFEPATH"] = "1"
                undo.callback(os.environ.pop, "PYTHONSAFEPATH")
            self._pool = ProcessPoolExecutor(1, spawn, set_up, (self._niceness, far_end))
            if sys.platform != "win32":  # or an early Ctrl-C would print a traceback
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            return self._pool.submit(run_job, call)

    def _kill(self) -> None:
        if self._pool:
            self._pool = None
            self._lifeline.close()

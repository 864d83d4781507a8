"""The server's end of a worker's process.

A process pool would do the same, but its workers outlive a server that is killed, and it takes two
threads that compete with the tables.
"""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Protocol

from spit.jobs.worker import ANSWER_HEAD, ORDER_HEAD, Answer


class WorkerFailed(Exception):
    """The process could not start, or has died. The next order starts another."""


class Worker(Protocol):
    async def run(self, order: bytes) -> Answer:
        """Carries out an order, after the earlier ones."""

    async def close(self) -> None: ...


class WorkerProcess:
    """It starts with its first order."""

    def __init__(self, niceness: int) -> None:
        self._command = [sys.executable, "-P", "-m", "spit.jobs.worker", str(niceness)]
        self._process: Process | None = None
        self._one_at_a_time = asyncio.Lock()
        self._is_closed = False

    async def run(self, order: bytes) -> Answer:
        async with self._one_at_a_time:
            if self._is_closed:
                raise WorkerFailed("The server is stopping.")
            try:
                return await self._exchange(order)
            except (OSError, EOFError, RuntimeError) as error:
                self._kill()
                raise WorkerFailed(f"A worker process failed: {error}.") from None
            except asyncio.CancelledError:
                self._kill()  # or its answer would be taken for the next order's
                raise

    async def close(self) -> None:
        self._is_closed, process = True, self._process
        self._kill()
        async with self._one_at_a_time:
            process = process or self._process
            self._kill()
        if process:
            await process.wait()

    async def _exchange(self, order: bytes) -> Answer:
        if self._process is None or self._process.returncode is not None:
            env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = await asyncio.create_subprocess_exec(
                *self._command, stdin=PIPE, stdout=PIPE, env=env, limit=2**20
            )
        orders, answers = self._process.stdin, self._process.stdout
        assert orders
        assert answers
        orders.write(ORDER_HEAD.pack(len(order)) + order)
        size, cpu_ms = ANSWER_HEAD.unpack(await answers.readexactly(ANSWER_HEAD.size))
        return Answer(await answers.readexactly(size), cpu_ms)

    def _kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()

"""Threads for blocking work. Unlike an executor's, one that hangs cannot keep the process alive."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    def __init__(self, count: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._threads = [
            Thread(target=self._work, name="spit-store", daemon=True) for _ in range(count)
        ]
        for thread in self._threads:
            thread.start()

    async def run(self, job: Callable[[], T]) -> T:
        """Runs a job after the earlier ones. It is passed over if its caller has given up."""
        outcome: Future[T] = Future()
        self._jobs.put((job, outcome))
        return await asyncio.wrap_future(outcome)

    def close(self, patience_s: float | None) -> None:
        """Lets the threads finish their jobs, waiting for each for `patience_s` at most."""
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join(patience_s)

    def _work(self) -> None:
        while taken := self._jobs.get():
            _do(*taken)
            del taken  # or an idle thread would keep its last job's tables in memory


def _do(job: Callable[[], T], outcome: Future[T]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)

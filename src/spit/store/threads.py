"""Threads for blocking work. Unlike an executor's, one that hangs cannot keep the process alive."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

_STEPS = 10
_LONGEST_WAIT_S = 30


class Threads:
    def __init__(self, count: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._taken = 0
        self._threads = [
            Thread(target=self._work, name="spit-store", daemon=True) for _ in range(count)
        ]
        for thread in self._threads:
            thread.start()

    async def run(self, job: Callable[[], T]) -> T:
        """Runs a job after the earlier ones. It is passed over if its caller has given up."""
        return await asyncio.wrap_future(self._queue(job))

    async def run_within(self, job: Callable[[], T], patience_s: float) -> T:
        """Raises `TimeoutError` if the job, or the queue before it, stands still for so long.

        The time is counted in steps, so that a freeze of this process costs only one of them.
        """
        outcome, step_s = self._queue(job), patience_s / _STEPS
        answer, place, still = asyncio.wrap_future(outcome), None, 0
        try:
            for _ in range(round(_LONGEST_WAIT_S / step_s)):
                await asyncio.wait([answer], timeout=step_s)
                if answer.done():
                    return answer.result()
                was, place = place, None if outcome.running() else self._taken
                still = still + 1 if place == was else 0
                if still == _STEPS:
                    break
            raise TimeoutError
        finally:
            answer.cancel()

    def close(self, patience_s: float | None) -> None:
        """Lets the threads finish their jobs, waiting for each for `patience_s` at most."""
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join(patience_s)

    def _queue(self, job: Callable[[], T]) -> Future[T]:
        outcome: Future[T] = Future()
        self._jobs.put((job, outcome))
        return outcome

    def _work(self) -> None:
        while taken := self._jobs.get():
            self._taken += 1
            _do(*taken)
            del taken  # or an idle thread would keep its last job's tables in memory


def _do(job: Callable[[], T], outcome: Future[T]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)

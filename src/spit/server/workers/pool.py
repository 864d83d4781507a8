"""Which worker gets which job. docs/developers/architecture.md gives the reasons and the limits."""

import pickle
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from typing import Any, TypeVar, TypeVarTuple

from spit.jobs.process import Worker, WorkerFailed
from spit.server.workers.accounts import Accounts, Place
from spit.server.workers.answers import Answers
from spit.server.world import World

Args = TypeVarTuple("Args")
T = TypeVar("T")

NICENESS = (2, 5, 10)
"""Of the three workers. Beside a busy process the slow one gets a tenth of a core; at 19, 1.5%."""
LARGEST_QUICK_BYTES = 60_000
"""About 3,000 actions."""
LARGEST_FOR_TABLES_BYTES = 200_000
MOST_OWED_FOR_QUICK_MS = 3000
BYTES_A_MS = 5000
"""What an order and its answer are charged for passing through the server itself."""


class Workers:
    def __init__(self, world: World) -> None:
        self._tables, self._quick, self._slow = map(world.worker, NICENESS)
        self._accounts = Accounts(world.network_clock)
        self._answers = Answers()

    async def for_a_table(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Runs a job that a game is waiting for. No request can get ahead of it."""
        order = pickle.dumps((job, args))
        worker = self._tables if len(order) <= LARGEST_FOR_TABLES_BYTES else self._slow
        answer: T = _unpacked((await worker.run(order)).pickled)
        return answer

    async def warm_up(self) -> None:
        with suppress(WorkerFailed):
            await self.for_a_table(int)

    @asynccontextmanager
    async def reserve(
        self, address: str | None, *, is_patient: bool = False
    ) -> AsyncIterator["Reservation"]:
        """Load a game inside the reservation, so that those who wait for one hold no memory."""
        async with self._accounts.reserve(address, is_patient=is_patient) as place:
            yield Reservation(place, self._answers, self._quick, self._slow)

    async def close(self) -> None:
        for worker in (self._tables, self._quick, self._slow):
            await worker.close()


class Reservation:
    """One request's use of the workers."""

    def __init__(self, place: Place, answers: Answers, quick: Worker, slow: Worker) -> None:
        self.charge = place.account.used.add
        self._place, self._answers, self._quick, self._slow = place, answers, quick, slow

    def run(self, job: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        return self._run(pickle.dumps((job, args)), key=None)

    def recall(self, job: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        """As `run`, but the answer is kept for whoever asks the same again."""
        order = pickle.dumps((job, args))
        return self._run(order, sha256(order).digest())

    async def _run(self, order: bytes, key: bytes | None) -> Any:
        quickly = self._place.account.used_quickly
        is_quick = quickly.owed_ms <= MOST_OWED_FOR_QUICK_MS and len(order) <= LARGEST_QUICK_BYTES
        pickled = key and self._answers.recall(key)
        if not (pickled or is_quick):
            await self._place.step_aside(len(order))
            pickled = key and self._answers.recall(key)  # a classmate may have asked the same
        if not pickled:
            pickled, cpu_ms = await (self._quick if is_quick else self._slow).run(order)
            self.charge(cpu_ms)
            quickly.add(cpu_ms * is_quick)
            if key:
                self._answers.keep(key, pickled)
        self.charge((len(order) + len(pickled)) / BYTES_A_MS)
        return _unpacked(pickled)


def _unpacked(pickled: bytes) -> Any:
    if isinstance(outcome := pickle.loads(pickled), Exception):
        raise outcome
    return outcome

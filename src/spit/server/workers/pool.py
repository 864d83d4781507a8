"""Which of the three workers gets which job."""

import pickle
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from typing import Any, TypeVar, TypeVarTuple

from cachetools import LRUCache

from spit.jobs.process import WorkerFailed
from spit.records.logged import Logged
from spit.server.config import StartError
from spit.server.workers.accounts import Accounts, QueuePlace
from spit.server.world import World

Args = TypeVarTuple("Args")
T = TypeVar("T")

NICENESS = (2, 5, 10)
"""Of the three workers. Beside a busy process the slow one gets a tenth of a core; at 19, 1.5%."""
LARGEST_QUICK_BYTES = 60_000
"""About 3,000 actions."""
LARGEST_FOR_TABLES_BYTES = 200_000
BYTES_A_MS = 5000
"""What a call and its result are charged for passing through the server itself."""
CACHE_BYTES = 32 * 2**20
_BYTES_A_CACHE_ENTRY = 400


class Workers:
    """One worker for the tables, one for quick jobs, and one for long jobs and busy addresses."""

    def __init__(self, world: World) -> None:
        try:
            self._for_tables, self.quick, self.slow = map(world.worker, NICENESS)
        except (OSError, NotImplementedError) as error:
            raise StartError(f"the workers need a /dev/shm that can be written: {error}") from None
        self._accounts = Accounts(world.network_clock)
        self.cache = LRUCache[bytes, bytes](
            CACHE_BYTES, getsizeof=lambda pickled: len(pickled) + _BYTES_A_CACHE_ENTRY
        )
        """Pickled results by the hash of their call, so none can be stale."""

    async def for_a_table(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Runs a job that a game is waiting for. No request can get ahead of it."""
        call, size = _pickled(job, args)
        worker = self._for_tables if size <= LARGEST_FOR_TABLES_BYTES else self.slow
        result: T = _unpickled((await worker.run(call)).pickled)
        return result

    async def warm_up(self) -> None:
        """Starts the tables' worker, with a job that does nothing."""
        with suppress(WorkerFailed):
            await self.for_a_table(int)

    @asynccontextmanager
    async def reserve(
        self, address: str | None, *, is_patient: bool = False, in_background: bool = False
    ) -> AsyncIterator["Reservation"]:
        """Load a game inside the reservation, so that those who wait for one hold no memory."""
        reserve = self._accounts.reserve
        async with reserve(address, is_patient=is_patient, in_background=in_background) as place:
            yield Reservation(self, place)

    async def close(self) -> None:
        for worker in (self._for_tables, self.quick, self.slow):
            await worker.close()


class Reservation:
    """One request's use of the workers, which is charged to its address."""

    def __init__(self, workers: Workers, place: QueuePlace) -> None:
        self._workers, self._place = workers, place
        self.charge = place.charge

    def run(self, job: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        return self._run(*_pickled(job, args), key=None)

    def recall(self, job: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        """As `run`, but the result is cached for whoever asks the same again."""
        call, size = _pickled(job, args)
        return self._run(call, size, sha256(call).digest())

    def would_hold_others_up(self, job: Callable[[*Args], T], *args: *Args) -> bool:
        """Whether `recall` would need a worker while other requests of the address are waiting."""
        key = sha256(_pickled(job, args)[0]).digest()
        return self._place.has_others_waiting and key not in self._workers.cache

    async def _run(self, call: bytes, size: int, key: bytes | None) -> Any:
        workers, place = self._workers, self._place
        is_quick = size <= LARGEST_QUICK_BYTES and place.may_use_quick_worker
        if not is_quick and key not in workers.cache:
            await place.step_aside(len(call))  # meanwhile a classmate may ask the same
        pickled = workers.cache.get(key) if key else None
        if pickled is None:
            pickled, cpu_ms = await (workers.quick if is_quick else workers.slow).run(call)
            place.charge(cpu_ms, on_quick_worker=is_quick)
            if key:
                workers.cache[key] = pickled
        place.charge((len(call) + len(pickled)) / BYTES_A_MS)
        return _unpickled(pickled)


def _pickled(job: object, args: tuple[object, ...]) -> tuple[bytes, int]:
    """A call, and the size of what it must read. A finished game's log travels compressed."""
    call = pickle.dumps((job, args))
    return call, max([len(call), *(each.size for each in args if isinstance(each, Logged))])


def _unpickled(pickled: bytes) -> Any:
    if isinstance(outcome := pickle.loads(pickled), Exception):
        raise outcome
    return outcome

"""How much heavy work each address has had lately, and when it may have more."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from cachetools import LRUCache

from spit.clock import Clock
from spit.errors import RequestError
from spit.server import limits

_QUICK_MS = limits.Limit(3000, limits.HEAVY_MS.every_ms)
"""The quick worker's CPU time. Past this, an address's jobs go to the slow one."""
_KEPT_FOR_PAGES_MS = 5000
"""Of an address's share. Background work leaves so much, so that a class's next page has it."""
_LONGEST_WAIT_MS = 10_000
_REFUSED_AFTER_MS = 1000
_MOST_BYTES_ASIDE = 16 * 2**20
"""What an address's requests may hold in memory while they wait for the slow worker."""


class Account:
    """An address's requests stand in one queue, from which slow ones step aside into another."""

    def __init__(self) -> None:
        self.cpu_ms, self.quick_cpu_ms = limits.Bucket(limits.HEAVY_MS), limits.Bucket(_QUICK_MS)
        self.queue, self.slow_queue = asyncio.Lock(), asyncio.Lock()
        self.background = asyncio.Lock()
        """Lets work that no page waits for into the queues, one request at a time."""
        self.waiting = self.bytes_aside = 0


class QueuePlace:
    """One request's place at the head of its address's queues."""

    def __init__(self, account: Account, clock: Clock, is_patient: bool) -> None:
        self._account, self._clock, self._is_patient = account, clock, is_patient
        self._heads: set[asyncio.Lock] = set()
        self._bytes = 0

    @property
    def may_use_quick_worker(self) -> bool:
        return self._account.quick_cpu_ms.used(self._clock.now()) <= _QUICK_MS.burst

    @property
    def has_others_waiting(self) -> bool:
        return self._account.waiting > 1

    def charge(self, ms: float, *, on_quick_worker: bool = False) -> None:
        self._account.cpu_ms.spend(self._clock.now(), ms)
        if on_quick_worker:
            self._account.quick_cpu_ms.spend(self._clock.now(), ms)

    async def take(self) -> None:
        await self._reach_head_of(self._account.queue)
        await self.await_credit()
        self.charge(limits.HEAVY_REQUEST_MS)

    async def step_aside(self, size: int) -> None:
        """Moves to the slow queue, so that a class behind one address does not wait for it."""
        account = self._account
        if account.slow_queue in self._heads:
            return
        if account.bytes_aside + size <= _MOST_BYTES_ASIDE:
            self._bytes = size
            account.bytes_aside += size
            self._heads.remove(account.queue)
            account.queue.release()
        is_behind_others = account.slow_queue.locked()
        await self._reach_head_of(account.slow_queue)
        if is_behind_others:  # they have been charged meanwhile
            await self.await_credit()

    def leave(self) -> None:
        self._account.bytes_aside -= self._bytes
        for queue in self._heads:
            queue.release()

    async def _reach_head_of(self, queue: asyncio.Lock) -> None:
        await queue.acquire()
        self._heads.add(queue)

    async def await_credit(self, to_spare_ms: float = 0) -> None:
        used = self._account.cpu_ms.used(self._clock.now())
        overdrawn = used + to_spare_ms - limits.HEAVY_MS.burst
        wait_ms = overdrawn * limits.HEAVY_MS.every_ms
        if wait_ms <= 0:
            return
        limits.ran_out("An address has used up its share of the workers, so its requests wait.")
        # A refusal comes late too, or a client that asks without pause would only ask the faster.
        is_refused = wait_ms > _LONGEST_WAIT_MS and not self._is_patient
        waited, clock = asyncio.Event(), self._clock
        clock.call_at(clock.now() + (_REFUSED_AFTER_MS if is_refused else wait_ms), waited.set)
        await waited.wait()
        if is_refused:
            raise RequestError("too_fast")


class Accounts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_address: LRUCache[str | None, Account] = LRUCache(limits.MOST_ADDRESSES)

    @asynccontextmanager
    async def reserve(
        self, address: str | None, *, is_patient: bool = False, in_background: bool = False
    ) -> AsyncIterator[QueuePlace]:
        """An address has one request at a time. Past its limit it waits, and may be refused.

        A patient request is never refused for the length of its wait.
        """
        account = self._by_address.setdefault(address, Account())
        if account.waiting >= limits.HEAVY_WAITING:
            limits.ran_out("An address has reached the limit on requests that wait for heavy work.")
            raise RequestError("too_fast")
        account.waiting += 1
        place = QueuePlace(account, self._clock, is_patient)
        try:
            async with account.background if in_background else nullcontext():
                if in_background:  # it waits outside the queue, where it holds up no page
                    await place.await_credit(to_spare_ms=_KEPT_FOR_PAGES_MS)
                await place.take()
                yield place
        finally:
            account.waiting -= 1
            place.leave()

"""How much heavy work each address has had lately, and when it may have more."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf

from spit.clock import Clock
from spit.errors import RequestError
from spit.server import limits

_LONGEST_WAIT_MS = 10_000
_MOST_BYTES_ASIDE = 16 * 2**20
"""What an address's requests may hold in memory while they wait for the slow worker."""


class Debt:
    """CPU time that has been used, less what has been forgiven since."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._paid_at = -inf

    @property
    def owed_ms(self) -> float:
        return max(self._paid_at - self._clock.now(), 0) / limits.HEAVY_MS.every_ms

    def add(self, ms: float) -> None:
        self._paid_at = max(self._paid_at, self._clock.now()) + ms * limits.HEAVY_MS.every_ms


class Account:
    """An address's requests stand in one queue, from which slow ones step aside into another."""

    def __init__(self, clock: Clock) -> None:
        self.used, self.used_quickly = Debt(clock), Debt(clock)
        """On all the workers, and on the quick one."""
        self.queue, self.slow_queue = asyncio.Lock(), asyncio.Lock()
        self.waiting = self.bytes_aside = 0


class Place:
    """One request's place at the head of its address's queues."""

    def __init__(self, account: Account, clock: Clock, is_patient: bool) -> None:
        self.account = account
        self._clock, self._is_patient = clock, is_patient
        self._heads: set[asyncio.Lock] = set()
        self._bytes = 0

    @property
    def may_use_quick_worker(self) -> bool:
        return self.account.used_quickly.owed_ms <= 3000

    def charge(self, ms: float, *, on_quick_worker: bool = False) -> None:
        self.account.used.add(ms)
        if on_quick_worker:
            self.account.used_quickly.add(ms)

    async def take(self) -> None:
        await self._reach_head_of(self.account.queue)
        await self._await_credit()
        self.account.used.add(limits.HEAVY_REQUEST_MS)

    async def step_aside(self, size: int) -> None:
        """Moves to the slow queue, so that a class behind one address does not wait for it."""
        account = self.account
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
            await self._await_credit()

    def leave(self) -> None:
        self.account.bytes_aside -= self._bytes
        for queue in self._heads:
            queue.release()

    async def _reach_head_of(self, queue: asyncio.Lock) -> None:
        await queue.acquire()
        self._heads.add(queue)

    async def _await_credit(self) -> None:
        wait_ms = (self.account.used.owed_ms - limits.HEAVY_MS.burst) * limits.HEAVY_MS.every_ms
        if wait_ms <= 0:
            return
        limits.ran_out("An address has used up its share of the workers, so its requests wait.")
        # A refusal comes late too, or a client that asks without pause would only ask the faster.
        is_refused = wait_ms > _LONGEST_WAIT_MS and not self._is_patient
        waited, clock = asyncio.Event(), self._clock
        clock.call_at(clock.now() + (1000 if is_refused else wait_ms), waited.set)
        await waited.wait()
        if is_refused:
            raise RequestError("too_fast")


class Accounts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_address: dict[str | None, Account] = {}

    @asynccontextmanager
    async def reserve(
        self, address: str | None, *, is_patient: bool = False
    ) -> AsyncIterator[Place]:
        """An address has one turn at a time. Past its limit it waits, and may then be refused."""
        account = self._by_address.pop(address, None) or Account(self._clock)
        self._by_address[address] = account
        if len(self._by_address) > limits.MOST_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]
        if account.waiting >= limits.HEAVY_WAITING:
            limits.ran_out("An address has reached the limit on requests that wait for heavy work.")
            raise RequestError("too_fast")
        account.waiting += 1
        place = Place(account, self._clock, is_patient)
        try:
            await place.take()
            yield place
        finally:
            account.waiting -= 1
            place.leave()

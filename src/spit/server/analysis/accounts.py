"""How much heavy work each address has had lately, and when it may have more."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf

from spit.clock import Clock
from spit.server import limits
from spit.server.errors import RequestError

_LONGEST_WAIT_MS = 10_000


class Account:
    def __init__(self, clock: Clock) -> None:
        self.lock = asyncio.Lock()
        self.waiting = 0
        self._clock = clock
        self._paid_at = -inf

    @property
    def owed_ms(self) -> float:
        """The CPU time that the address has used, less what has been forgiven since."""
        return max(self._paid_at - self._clock.now(), 0) / limits.HEAVY_MS.every_ms

    def charge(self, ms: float) -> None:
        self._paid_at = max(self._paid_at, self._clock.now()) + ms * limits.HEAVY_MS.every_ms


class Accounts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_address: dict[str | None, Account] = {}

    @asynccontextmanager
    async def turn(self, address: str | None, *, is_patient: bool) -> AsyncIterator[Account]:
        """An address has one turn at a time. Past its limit it waits, and may then be refused."""
        account = self._by_address.pop(address, None) or Account(self._clock)
        self._by_address[address] = account
        if len(self._by_address) > limits.MOST_ADDRESSES:
            del self._by_address[next(iter(self._by_address))]
        if account.waiting >= limits.HEAVY_WAITING:
            raise RequestError(429, "too_fast")
        account.waiting += 1
        try:
            async with account.lock:
                await self._await_credit(account, is_patient)
                account.charge(limits.HEAVY_REQUEST_MS)
                yield account
        finally:
            account.waiting -= 1

    async def _await_credit(self, account: Account, is_patient: bool) -> None:
        wait_ms = (account.owed_ms - limits.HEAVY_MS.burst) * limits.HEAVY_MS.every_ms
        if wait_ms <= 0:
            return
        # A refusal comes late too, or a client that asks without pause would only ask the faster.
        is_refused = wait_ms > _LONGEST_WAIT_MS and not is_patient
        waited, clock = asyncio.Event(), self._clock
        clock.call_at(clock.now() + (1000 if is_refused else wait_ms), waited.set)
        await waited.wait()
        if is_refused:
            raise RequestError(429, "too_fast")

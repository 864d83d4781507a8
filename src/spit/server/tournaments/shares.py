"""Keeping one address from taking all the places for unfinished tournaments."""

from cachetools import LRUCache

from spit.errors import RequestError
from spit.server import limits
from spit.store import tournaments
from spit.store.database import Database


class Shares:
    """Who made what is known only in memory, since an address is never stored."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._made: LRUCache[str | None, set[str]] = LRUCache(limits.MOST_ADDRESSES)

    async def require(self, address: str | None) -> None:
        """Once half the places are taken, refuses an address that has many of them."""
        made = self._made.get(address, set())
        if len(made) < limits.TOURNAMENTS_PER_ADDRESS:
            return
        earlier = set(made)
        unfinished = await self._database.read(tournaments.open_ids)
        made -= earlier - unfinished
        is_scarce = len(unfinished) >= limits.OPEN_TOURNAMENTS / 2
        if is_scarce and len(made) >= limits.TOURNAMENTS_PER_ADDRESS:
            limits.ran_out("Tournaments are running short, so an address with many gets no more.")
            raise RequestError("server_full", "this address has too many unfinished tournaments")

    def note(self, address: str | None, tournament: str) -> None:
        self._made.setdefault(address, set()).add(tournament)

"""What pages say on the host's behalf. A node keeps it in memory, so that no page asks for it."""

import asyncio
from collections.abc import Iterable

from sqlalchemy import Connection

from spit.clock import Clock, seconds
from spit.lobby import site_words
from spit.lobby.site_words import SiteWords
from spit.store import backup_notes
from spit.store.database import Database


class Published:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._in_turn = asyncio.Lock()
        """So that a reading which began before a save cannot undo it."""
        self.words = SiteWords()
        self.backup_days: int | None = None
        """For how long the daily backups are kept, if they are being taken."""

    async def save(self, typed: SiteWords, fields: Iterable[str] = site_words.FIELDS) -> None:
        """Stores these fields, and this node shows them at once. Raises `WordsRefused`."""
        words = site_words.cleaned(typed)
        async with self._in_turn:
            self.words = await self._database.write(site_words.store, words, fields)

    async def refresh(self) -> None:
        """Learns what another node, or `spit backup`, has stored."""
        async with self._in_turn:
            self.words, self.backup_days = await self._database.read(_read, seconds(self._clock))


def _read(db: Connection, now: int) -> tuple[SiteWords, int | None]:
    return site_words.stored(db), backup_notes.days_kept(db, now)

"""Once a minute: lapsing invitations and tournaments, and deleting what is past its time."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, false

from spit.clock import seconds
from spit.lobby import calling, cases, codes
from spit.lobby.endings import close_invitation
from spit.server import limits
from spit.server.site import Site
from spit.server.tournaments import changes
from spit.server.tournaments.directors import Directors
from spit.store import held, invitations, players, reports, retention
from spit.store.errors import StoreError
from spit.store.retention import Spared

EVERY_MS = 60_000
DAY_S = 24 * 3600
INVITATION_WHEN_SCARCE_S = 3600
"""How long an invitation with nobody at it lasts, once most of those allowed are open."""
KEEP_CALLED_OFF_DAYS = 7
KEEP_EMPTY_DAYS = 30
"""For solo games that never began, and guests who own nothing. The privacy page gives it too."""

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, site: Site, directors: Directors) -> None:
        self._site, self._directors = site, directors
        self._busy = asyncio.Lock()
        self._empties_due_at = 0
        self._timer = site.clock.call_at(site.clock.now() + EVERY_MS, self._start)

    def stop(self) -> None:
        self._timer.cancel()

    def _start(self) -> None:
        clock = self._site.clock
        self._timer = clock.call_at(clock.now() + EVERY_MS, self._start)
        if not self._busy.locked():
            self._site.tasks.start(self._tidy())

    async def _tidy(self) -> None:
        async with self._busy:
            with suppress(StoreError):  # an outage is logged elsewhere, and this can wait
                await self._site.published.refresh()
                await self._follow_the_host()
                await self._lapse_invitations()
                await self._look_after_tournaments()
                await self._site.database.write(held.delete_lapsed, seconds(self._site.clock))
                await self._apply_retention()
            # Every time, so that a scrub which a backup or a crash prevented is made up for.
            await self._site.database.scrub()

    async def _follow_the_host(self) -> None:
        """`spit players` bars and renames in the database, with no word to the tables."""
        site = self._site
        tables = [live.stored for live in site.tables if live.stored.setup.traits.between_people]
        seated = [each.player for game in tables for each in game.occupants.values() if each.player]
        if seated:
            stored = await site.database.read(players.by_ids, {each.id for each in seated})
            named = {(each.id, each.name, each.barred) for each in stored}
            stale = {each.id for each in seated if (each.id, each.name, each.barred) not in named}
            await site.reseat(set(), stale)

    async def _lapse_invitations(self) -> None:
        site = self._site
        while not site.tables.capacity.is_stopping:
            spared = Spared(
                site.ownership.node, [live.id for live in site.tables if live.stored.code]
            )
            lapsed = await site.database.write(_lapse_some, spared, seconds(site.clock))
            if lapsed < retention.AT_A_TIME:
                break
        if site.other_nodes:  # another node's word of a change may have been lost
            await site.tables.reseat([live.id for live in site.tables if live.is_open_invitation])

    async def _look_after_tournaments(self) -> None:
        site = self._site
        await site.database.write(changes.lapse, seconds(site.clock))
        await self._directors.adopt_the_unattended()

    async def _apply_retention(self) -> None:
        config, now, called_off = self._site.config, seconds(self._site.clock), KEEP_CALLED_OFF_DAYS
        await self._delete("games that were called off", called_off, retention.delete_called_off)
        await self._delete("games", config.keep_games_days, retention.delete_old_games)
        await self._delete("guests", config.keep_guests_days, retention.forget_idle_guests)
        if now >= self._empties_due_at:  # daily, since these look again at some that stay
            await self._delete("games that never began", KEEP_EMPTY_DAYS, retention.delete_unbegun)
            await self._delete("empty guests", KEEP_EMPTY_DAYS, retention.forget_empty_guests)
            self._empties_due_at = now + DAY_S
        await self._site.database.write(reports.delete_done, now - cases.UNDOABLE_S)

    async def _delete(
        self, what: str, days: int | None, some_of: Callable[[Connection, int, Spared], int]
    ) -> None:
        """Deletes what is older than `days` in short transactions, so moves are stored between."""
        site, deleted = self._site, 0
        while days and not site.tables.capacity.is_stopping:
            spared = Spared(site.ownership.node, [live.id for live in site.tables])
            some = await site.database.write(some_of, seconds(site.clock) - days * DAY_S, spared)
            deleted += some
            if some < retention.AT_A_TIME:
                break
        if deleted:
            log.info("Deleted %d old %s.", deleted, what, extra={"event": "retention"})


def _lapse_some(db: Connection, spared: Spared, now: int) -> int:
    calling.lapse_calls(db, now)
    invitations.drop_old_codes(db, now - codes.LASTS_S)
    ids = invitations.open_since(db, now - codes.LASTS_S, false(), retention.AT_A_TIME)
    if not ids and invitations.count_unanswered(db) > 0.8 * limits.OPEN_INVITATIONS:
        before = now - INVITATION_WHEN_SCARCE_S
        ids = invitations.open_since(db, before, spared.in_play, retention.AT_A_TIME)
    for id in ids:
        close_invitation(db, id, "lapsed", now)
    return len(ids)

"""Once a minute: lapsing invitations, and deleting what is past its time."""

import asyncio
import logging
from contextlib import suppress

from spit.clock import seconds
from spit.server import limits
from spit.server.site import Site
from spit.store import games, held, retention
from spit.store.errors import StoreError
from spit.store.retention import Spared

EVERY_MS = 60_000
DAY_S = 24 * 3600
INVITATION_S = DAY_S
"""How long an invitation lasts. It is shorter once most of those allowed are open."""
INVITATION_WHEN_SCARCE_S = 3600

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._busy = asyncio.Lock()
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
                await self._lapse_invitations()
                await self._site.database.write(held.delete_lapsed, seconds(self._site.clock))
                await self._apply_retention()
            # Every time, so that a scrub which a backup or a crash prevented is made up for.
            await self._site.database.scrub()

    async def _lapse_invitations(self) -> None:
        database, tables = self._site.database, self._site.tables
        are_scarce = await database.read(games.count_invitations) > 0.8 * limits.OPEN_INVITATIONS
        age_s = INVITATION_WHEN_SCARCE_S if are_scarce else INVITATION_S
        spared = Spared(self._site.ownership.node, [live.id for live in tables if live.stored.code])
        await database.write(retention.lapse_invitations, seconds(self._site.clock) - age_s, spared)

    async def _apply_retention(self) -> None:
        """Deletes old games and guests in short transactions, so that moves are stored between."""
        site = self._site
        for what, days, delete in (
            ("games", site.config.keep_games_days, retention.delete_old_games),
            ("guests", site.config.keep_guests_days, retention.forget_idle_guests),
        ):
            deleted = 0
            while days and not site.tables.capacity.is_stopping:
                spared = Spared(site.ownership.node, [live.id for live in site.tables])
                some = await site.database.write(delete, seconds(site.clock) - days * DAY_S, spared)
                deleted += some
                if some < retention.AT_A_TIME:
                    break
            if deleted:
                log.info("Deleted %d old %s.", deleted, what, extra={"event": "retention"})

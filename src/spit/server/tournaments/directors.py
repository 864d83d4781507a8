"""The tournaments that this process runs, by their ids."""

import asyncio
from contextlib import suppress
from functools import partial
from math import inf

from aiohttp import web

from spit.clock import seconds
from spit.errors import RequestError
from spit.server import limits
from spit.server.live.capacity import ServerFull
from spit.server.live.ownership import TableUnavailable
from spit.server.site import Site
from spit.server.tournaments.director import Director
from spit.server.tournaments.presence import Presence
from spit.server.tournaments.shares import Shares
from spit.store import schema, tournaments
from spit.store.awaited import Entry
from spit.store.errors import StoreError

ROOM_TO_RESUME = 2
"""The limit turns new tournaments away. One that has begun gets in up to this many times it."""
ABANDONED_AFTER_S = 3600
"""A tournament that has stood still for so long goes on only when someone opens its own page."""
FIND_EVERY_MS = 5000


class Directors:
    def __init__(self, site: Site) -> None:
        self.presence = Presence(site.clock)
        self.shares = Shares(site.database)
        self._site = site
        self._wanted: dict[str, float] = {}
        """The running tournaments with entrants on other pages, and when each was last sought."""
        self._by_id: dict[str, Director] = {}
        self._one_load_at_a_time = asyncio.Lock()
        if site.ownership.node:
            site.ownership.on_loss.append(self.close)
        site.on_change_of_player.append(self._have_reconnect)

    async def find(self, id: str) -> Director | None:
        """A tournament's director, loaded if need be. It may raise `OwnedElsewhere`."""
        self._site.ownership.enforce(self._site.clock.now())
        if id not in self._by_id:
            async with self._one_load_at_a_time:
                if id not in self._by_id:
                    await self._load(id)
        return self._by_id.get(id)

    def prompt(self, id: str) -> None:
        """Tells of a change in the database. On another node, the next tick finds it."""
        if director := self._by_id.get(id):
            director.prompt()

    def note_entry(self, entry: Entry) -> None:
        """Has a running tournament go on for an entrant who is present, with its hall empty."""
        is_fresh = seconds(self._site.clock) - entry.changed_at < ABANDONED_AFTER_S
        if entry.stage != "running" or not is_fresh:
            self._wanted.pop(entry.tournament, None)
        elif entry.tournament not in self._wanted:
            self._wanted[entry.tournament] = -inf
            self._find_if_due(entry.tournament)

    def attend(self) -> None:
        """Tells the other nodes who is present here, and takes up what has lost its director."""
        here = self.presence.here
        self._wanted = {id: at for id, at in self._wanted.items() if id in here}
        for id in self._wanted:
            self._find_if_due(id)
        if here and self._site.other_nodes:
            self._site.other_nodes.tell_presence(here)

    def _find_if_due(self, id: str) -> None:
        async def find() -> None:
            with suppress(RequestError, StoreError):
                await self.find(id)

        now = self._site.clock.now()
        if id not in self._by_id and now - self._wanted[id] >= FIND_EVERY_MS:
            self._wanted[id] = now
            self._site.tasks.start(find())

    async def adopt_the_unattended(self) -> None:
        """Takes up those that nobody has come back to since their process stopped."""
        for id in await self._site.database.read(tournaments.running_unattended):
            with suppress(RequestError):
                await self.find(id)

    def close(self) -> None:
        for director in [*self._by_id.values()]:
            director.close()

    def _count_finished(self) -> int:
        return sum(director.is_over for director in self._by_id.values())

    def _have_reconnect(self, player: str) -> None:
        """A socket's cookie is read once, and may no longer be this player's."""
        for director in self._by_id.values():
            director.followers.dismiss(None, player)

    async def _load(self, id: str) -> None:
        site, times_lost = self._site, self._site.ownership.times_lost

        async def require_room() -> None:
            if not site.tables.capacity.is_open:
                raise TableUnavailable
            unfinished = len(self._by_id) - self._count_finished()
            if unfinished < limits.DIRECTED_TOURNAMENTS:
                return
            found = await site.database.read(tournaments.load, id)
            if found is None or (stage := found.tournament.stage) == "over":
                return
            if stage == "lobby" or unfinished >= ROOM_TO_RESUME * limits.DIRECTED_TOURNAMENTS:
                limits.ran_out("This process has reached the limit on unfinished tournaments.")
                raise ServerFull

        if not await site.ownership.claim(site.database, id, require_room, schema.tournaments):
            return
        stored = await site.database.read(tournaments.load, id)
        await require_room()
        if site.ownership.node and site.ownership.times_lost != times_lost:
            raise TableUnavailable
        if stored:
            on_close = partial(self._by_id.pop, id)
            self._by_id[id] = Director(site, stored, self.presence, on_close, self._count_finished)


DIRECTORS = web.AppKey("directors", Directors)

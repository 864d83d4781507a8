"""The tournaments that this process runs, by their ids."""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import web

from spit.errors import RequestError
from spit.server import limits
from spit.server.live.capacity import ServerFull
from spit.server.live.ownership import TableUnavailable
from spit.server.site import Site
from spit.server.tournaments.director import Director
from spit.store import schema, tournaments

ROOM_TO_RESUME = 2
"""The limit turns new tournaments away. One that has begun gets in up to this many times it."""


class Directors:
    def __init__(self, site: Site) -> None:
        self._site = site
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
            self._by_id[id] = Director(site, stored, on_close, self._count_finished)


DIRECTORS = web.AppKey("directors", Directors)

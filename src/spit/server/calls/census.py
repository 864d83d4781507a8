"""How many people are on the site, and which quick matches can be watched.

Someone is here who sits at a table, listens for their friends' calls, or has just asked for this
count, as home and a search do. A guest who has yet to be stored is not counted.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

from aiohttp import web
from msgspec import Struct, json

from spit.server.calls.presence import PlayersHere
from spit.server.play.matchmaker import Matchmaker
from spit.server.site import Site
from spit.store import friends, players
from spit.store.errors import StoreError

FRESH_MS = 3000
"""All who ask within so long share one count, so its cost does not grow with them."""
ASKER_STAYS_MS = 15_000
"""A page asks every ten seconds."""
_MATCHES_A_NODE = 20


class Seen(Struct, frozen=True):
    """What one node, or the whole site, has."""

    players: frozenset[str] = frozenset()
    matches: dict[str, frozenset[str]] = {}
    """The players of some quick matches that are in play, by game."""
    games: dict[str, int] = {}
    """How many of each kind have begun, and have someone at the table."""
    max_tables: int = 0
    is_failing: bool = False
    """It cannot store its games."""


class Turnout(Struct):
    """What a page is told. Neither number counts whoever asks."""

    waiting: int
    here: int
    watch: str | None
    """A quick match that they may watch."""


class Census:
    def __init__(self, site: Site, matchmaker: Matchmaker, listening: PlayersHere) -> None:
        self._site, self._matchmaker, self._listening = site, matchmaker, listening
        self._asked_at: dict[str, float] = {}
        self._shown = Seen()
        self._taken_at = -inf
        self._taking = asyncio.Lock()

    async def turnout_for(self, asker: str | None) -> Turnout:
        if asker:
            self._asked_at[asker] = self._site.clock.now()
        seen, waiting = await self._latest(), await self._matchmaker.count(asker)
        here = len(seen.players) - (asker in seen.players)
        return Turnout(waiting, max(here, waiting), await self._match_for(asker, seen))

    def at_this_node(self) -> Seen:
        since = self._site.clock.now() - ASKER_STAYS_MS
        self._asked_at = {who: at for who, at in self._asked_at.items() if at > since}
        here = self._listening.everyone().union(
            self._asked_at, self._matchmaker.seekers, self._seated()
        )
        site, matches = self._site, dict(islice(self._matches(), _MATCHES_A_NODE))
        games = Counter(self._kinds_in_play())
        return Seen(here, matches, {**games}, site.config.max_tables, site.journal.is_failing)

    async def at_each_node(self) -> list[Seen]:
        """A node that does not answer is left out."""
        others = await self._site.other_nodes.census() if self._site.other_nodes else []
        return [self.at_this_node(), *(json.decode(each, type=Seen) for each in others)]

    async def _latest(self) -> Seen:
        """While the database is away, the last count stands."""
        async with self._taking:
            if (now := self._site.clock.now()) - self._taken_at >= FRESH_MS:
                self._taken_at = now
                with suppress(StoreError):
                    self._shown = await self._take()
        return self._shown

    async def _take(self) -> Seen:
        """The whole site's, without those who hide or are barred."""
        site, nodes = self._site, await self.at_each_node()
        everyone = frozenset[str]().union(*(node.players for node in nodes))
        shown = everyone - await site.database.read(players.unshown_among, list(everyone))
        matches = {id: two for node in nodes for id, two in node.matches.items() if two <= shown}
        return Seen(shown, matches)

    async def _match_for(self, asker: str | None, seen: Seen) -> str | None:
        shunned = frozenset[str]()
        if asker and seen.matches:
            shunned = await self._site.database.read(friends.apart_from, asker) | {asker}
        return next((id for id, two in seen.matches.items() if two.isdisjoint(shunned)), None)

    def _seated(self) -> Iterator[str]:
        for live in self._site.tables:
            for seat, occupant in live.stored.occupants.items():
                if occupant.player and not occupant.bot and seat in live.audience.seated:
                    yield occupant.player.id

    def _kinds_in_play(self) -> Iterator[str]:
        for live in self._site.tables:
            if live.audience.seated and live.table.game.actions and live.table.phase != "over":
                yield live.stored.setup.kind

    def _matches(self) -> Iterator[tuple[str, frozenset[str]]]:
        for live in self._site.tables:
            is_on = live.table.game.actions and live.table.phase not in ("paused", "over")
            if is_on and live.stored.setup.traits.rated:
                seated = live.stored.occupants.values()
                if len(two := frozenset(each.player.id for each in seated if each.player)) == 2:
                    yield live.id, two


CENSUS = web.AppKey("census", Census)

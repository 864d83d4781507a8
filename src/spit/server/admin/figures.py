"""The figures at the head of the host's page: each day's play, the games now, and health."""

import shutil
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from aiohttp import web

from spit.clock import seconds
from spit.server.admin.days import Chart, Days
from spit.server.calls.census import Census, Seen
from spit.server.site import Site
from spit.store import backup_notes, nodes, reports
from spit.table.kinds import KINDS, Traits

BACKUP_OVERDUE_S = 2 * 24 * 3600
NEARLY_FULL = 0.9
SLOW_MS = 500


class Share(NamedTuple):
    used: int
    of: int

    @property
    def is_nearly_full(self) -> bool:
        return self.used >= NEARLY_FULL * self.of


class Health(NamedTuple):
    tables: Share
    disk: Share | None
    """In bytes. PostgreSQL's disk cannot be seen from here."""
    nodes: Share | None
    """Those that answer, of those that are listed."""
    answer_ms: int
    """Of the database, with the wait for a thread and for the event loop."""
    backed_up_at: int | None
    running_s: int
    problems: list[str]
    """Each is worded by the message `admin.problem.NAME`."""


class Figures(NamedTuple):
    players: Chart
    games: Chart
    playing: Counter[str]
    """The games in play on the server, by `_sort_of` their kind."""
    people: int
    health: Health


class Gauges:
    def __init__(self, site: Site, census: Census) -> None:
        self._site, self._census, self._days = site, census, Days(site)
        self._started_at = seconds(site.clock)

    async def read(self, now: datetime) -> Figures:
        seen, playing = await self._census.at_each_node(), Counter[str]()
        for node in seen:
            for kind, count in node.games.items():
                playing[_sort_of(KINDS[kind])] += count
        people = len(frozenset[str]().union(*(node.players for node in seen)))
        return Figures(*await self._days.charts(now), playing, people, await self._health(seen))

    async def _health(self, seen: Sequence[Seen]) -> Health:
        site, now, asked_at = self._site, seconds(self._site.clock), self._site.clock.now()
        backed_up_at = await site.database.read(backup_notes.last_backup)
        answer_ms = round(site.clock.now() - asked_at)
        in_use = sum(sum(node.games.values()) for node in seen)
        tables = Share(in_use, sum(node.max_tables for node in seen))
        disk = answering = None
        if site.other_nodes:
            backed_up_at = None  # `pg_dump` notes nothing, so any note is from before a move
            answering = Share(
                len(seen), max(len(await site.database.read(nodes.listed)), len(seen))
            )
        else:
            with suppress(OSError):
                usage = shutil.disk_usage(site.config.data)
                disk = Share(usage.used, usage.used + usage.free)
        room = Share(await site.database.read(reports.open_length), reports.MAX_STORED_LENGTH)
        is_wrong = {
            "not_saving": any(node.is_failing for node in seen),
            "nodes": answering and answering.used < answering.of,
            "disk": disk and disk.is_nearly_full,
            "tables": tables.is_nearly_full,
            "slow": answer_ms >= SLOW_MS,
            "reports": room.is_nearly_full,
            "no_backup": backed_up_at is None and not site.other_nodes,
            "old_backup": backed_up_at and now - backed_up_at >= BACKUP_OVERDUE_S,
        }
        problems = [name for name, holds in is_wrong.items() if holds]
        running_s = now - self._started_at
        return Health(tables, disk, answering, answer_ms, backed_up_at, running_s, problems)


def _sort_of(traits: Traits) -> str:
    if traits.in_tournament:
        return "tournaments"
    if traits.between_people:
        return "friends" if traits.invited else "matches"
    return "daily" if traits.daily else "other"


GAUGES = web.AppKey("gauges", Gauges)

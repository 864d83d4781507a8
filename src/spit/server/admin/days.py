"""Players and games a day, in the host's own time zone."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from cachetools import TTLCache

from spit.server.site import Site
from spit.store import activity
from spit.store.activity import Played

DAYS = 14
_FRESH_MS = 10 * 60_000
"""An earlier day changes only when a game from it ends or arrives late, so its count is kept."""


class Chart(NamedTuple):
    days: dict[date, int]
    """The last is today."""
    week_ago: int | None
    """The count up to this time of day a week ago, if those games are still kept."""

    @property
    def today(self) -> int:
        return self.days[max(self.days)]

    @property
    def rise_percent(self) -> int | None:
        return round(100 * (self.today / self.week_ago - 1)) if self.week_ago else None


class Days:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._earlier = TTLCache[tuple[int, int], Played](4 * DAYS, _FRESH_MS, site.clock.now)

    async def charts(self, now: datetime) -> tuple[Chart, Chart]:
        """Of players, and of games. Days from which games may have been deleted are left out."""
        config = self._site.config
        kept = min(config.keep_games_days or DAYS, config.keep_guests_days or DAYS, DAYS)

        def start_of(day: date) -> int:
            return int(datetime.combine(day, time(), now.tzinfo).timestamp())

        counts, today = {}, now.date()
        for day in (today - timedelta(ago) for ago in reversed(range(kept))):
            span = start_of(day), start_of(day + timedelta(1))
            if (played := self._earlier.get(span)) is None:
                played = await self._count(*span)
                if day != today:
                    self._earlier[span] = played
            counts[day] = played
        then, so_far = now - timedelta(7), None
        if then.date() in counts:
            so_far = await self._count(start_of(then.date()), int(then.timestamp()) + 1)
        return (
            Chart(
                {day: n.players for day, n in counts.items()}, so_far.players if so_far else None
            ),
            Chart({day: n.games for day, n in counts.items()}, so_far.games if so_far else None),
        )

    async def _count(self, start: int, end: int) -> Played:
        return await self._site.database.read(activity.played_between, start, end)

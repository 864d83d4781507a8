"""The visitor's own day, by the time zone that their page has named."""

from datetime import UTC, date, datetime, tzinfo
from zoneinfo import ZoneInfo

from aiohttp import web

from spit.server.http import cookies
from spit.server.http.guests import guest_of
from spit.server.site import SITE
from spit.store import daily

_LONGEST_ZONE = 64


def zone_of(request: web.Request) -> tzinfo:
    """A client that names no zone, or one that we do not know, has UTC."""
    try:
        return ZoneInfo(request.cookies.get(cookies.ZONE, "")[:_LONGEST_ZONE])
    except (KeyError, ValueError, OSError):
        return UTC


def local_time(request: web.Request) -> datetime:
    return request.app[SITE].clock.date_time().astimezone(zone_of(request))


async def today_of(request: web.Request) -> daily.Today:
    player = guest_of(request).player
    database, now = request.app[SITE].database, local_time(request)
    return await database.read(daily.today, player.id if player else None, now)


def is_secret(request: web.Request, day: str | None) -> bool:
    """Whether a game's day, if it has one, is still going on somewhere."""
    return day is not None and local_time(request) < daily.public_from(date.fromisoformat(day))

"""The daily deal's page: the player's time, their friends' and everyone's, and the calendar."""

from collections import Counter
from datetime import UTC, timedelta

from aiohttp import web

from spit.language.catalogue import clock_time, say
from spit.server.figures.calendar import month_of
from spit.server.http.days import is_secret, today_of
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of
from spit.server.http.links import link_to
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import challenges, daily

DAILY_BAND_S = 15
DAILY_BANDS = 12

routes = web.RouteTableDef()


@routes.get("/daily")
async def daily_deal(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    today = await today_of(request)
    id, day = player.id if player else None, today.day.isoformat()
    month = month_of(request.query.get("month"), today.day, language_of(request))
    board = await site.database.read(daily.scoreboard, today, id)
    friends = await site.database.read(challenges.friends_on, day, id) if id else []
    if player and friends:
        mine = (board.mine.finished, board.mine.ms) if board.mine else (False, None)
        friends.append(challenges.FriendsTry(player.id, player.name, player.face, *mine))
    bands: Counter[int] = Counter()
    for second, count in board.seconds.items():
        bands[_band(second)] += count
    my_band = _band(board.mine.ms // 1000) if board.mine and board.mine.ms else None
    rows = [
        (_times_in(band), bands[band], band == my_band)
        for band in range(min(bands, default=0), max(bands, default=-1) + 1)
    ]
    if rows and (untimed := board.tries - bands.total()):
        rows.append((say(language_of(request), "daily.no_time"), untimed, False))
    return render(
        request,
        "daily.html",
        board=board,
        bands=rows,
        tomorrow=today.day + timedelta(days=1),
        ends_at_midnight=today.now.tzinfo is not UTC and today.now.date() == today.day,
        is_secret=lambda day: is_secret(request, day.isoformat()),
        link=link_to(request, f"/daily/{board.mine.game}" if board.mine else "/daily"),
        friends=sorted(
            friends, key=lambda each: (not each.has_played, each.ms is None, each.ms or 0)
        ),
        today=today,
        month=month,
        days_played=await site.database.read(daily.days_played, month.first, month.last, id),
    )


def _band(second: int) -> int:
    """Which bar of the daily chart a time falls in. The last bar takes all slower times."""
    return min(second // DAILY_BAND_S, DAILY_BANDS)


def _times_in(band: int) -> str:
    """A bar's label, such as "0:45–0:59", or "3:00+" for the last."""
    first, last = (clock_time(1000 * (band * DAILY_BAND_S + s)) for s in (0, DAILY_BAND_S - 1))
    return f"{first}+" if band == DAILY_BANDS else f"{first}–{last}"

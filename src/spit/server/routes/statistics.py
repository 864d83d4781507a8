"""A player's statistics and list of games, the daily deal's page, and the leaderboard."""

from collections import Counter

from aiohttp import web

from spit.clock import seconds
from spit.language.catalogue import clock_time
from spit.lobby.ratings import leaderboard
from spit.rules.house import rules_named
from spit.server.figures.trends import FEWEST, trends_of
from spit.server.http.forms import whole_number
from spit.server.http.guests import guest_of
from spit.server.http.links import link_to
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import copies, daily, history

FAMILIES = ("spit", "speed", "house")
GAMES_A_PAGE = 20
GAMES_LATEST = 5
GAMES_CHARTED = 100
DAY_S = 24 * 3600
DAILY_BAND_S = 15
DAILY_BANDS = 12

routes = web.RouteTableDef()


@routes.get("/stats")
async def statistics(request: web.Request) -> web.Response:
    database, player = request.app[SITE].database, guest_of(request).player
    latest = await database.read(history.finished, player.id, GAMES_LATEST) if player else []
    # A private link leads here, on a device that has yet to take up the player's unfinished game.
    copied = await database.read(copies.lengths, player.id) if player else {}
    unfinished = guest_of(request).game_in_progress or next(iter(copied), None)
    if not player or not latest:
        return render(request, "stats.html", recent=[], game_in_progress=unfinished)
    totals = await database.read(history.by_level, player.id)
    family = rules_named(latest[0].setup.rules).family
    played = {family, *(row.family for row in totals)}
    family = asked if (asked := request.query.get("rules", "")) in played else family
    charted = await database.read(history.finished, player.id, GAMES_CHARTED, None, family)
    trends, today = trends_of(charted[::-1]), request.app[SITE].clock.date_time().date()
    few = {name: trend for name, trend in trends.items() if not trend.is_telling}
    return render(
        request,
        "stats.html",
        game_in_progress=unfinished,
        family=family,
        families=[each for each in FAMILIES if each in played],
        totals=totals,
        dailies=await database.read(daily.tally, player.id),
        days_in_a_row=await database.read(daily.streak, today, player.id),
        trends={name: trend for name, trend in trends.items() if name not in few},
        latest=[(f"stats.{name}", trend.values[-1][1]) for name, trend in few.items()],
        fewest=FEWEST,
        recent=latest,
    )


@routes.get("/games")
async def game_list(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    before = whole_number(request.query.get("before"), 2**31 - 1)
    page = (
        await site.database.read(history.finished, player.id, GAMES_A_PAGE, before)
        if player
        else []
    )
    has_newer = bool(player and before and before <= player.finished)
    return render(
        request,
        "games.html",
        page=page,
        older=page[-1].number if page and page[-1].number > 1 else None,
        newer=before + GAMES_A_PAGE if before and has_newer else None,
    )


@routes.get("/daily")
async def daily_deal(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    today = site.clock.date_time().date()
    standing = await site.database.read(daily.standing, today, player.id if player else None)
    bands: Counter[int] = Counter()
    for second, count in standing.seconds.items():
        bands[_band(second)] += count
    my_band = _band(standing.mine.ms // 1000) if standing.mine and standing.mine.ms else None
    return render(
        request,
        "daily.html",
        standing=standing,
        bands=[
            (_times_in(band), bands[band], band == my_band)
            for band in range(min(bands, default=0), max(bands, default=-1) + 1)
        ],
        now=seconds(site.clock),
        next_deal_at=(seconds(site.clock) // DAY_S + 1) * DAY_S,
        link=link_to(request, "/daily"),
    )


def _band(second: int) -> int:
    """Which bar of the daily chart a time falls in. The last bar takes all slower times."""
    return min(second // DAILY_BAND_S, DAILY_BANDS)


def _times_in(band: int) -> str:
    """A bar's label, such as "0:45–0:59", or "3:00+" for the last."""
    first, last = (clock_time(1000 * (band * DAILY_BAND_S + s)) for s in (0, DAILY_BAND_S - 1))
    return f"{first}+" if band == DAILY_BANDS else f"{first}–{last}"


@routes.get("/leaderboard")
async def leaders(request: web.Request) -> web.Response:
    site = request.app[SITE]
    listed = await site.database.read(leaderboard, seconds(site.clock))
    return render(request, "leaderboard.html", listed=listed)

"""A player's statistics and list of games, and the leaderboard."""

from typing import Any

from aiohttp import web

from spit.clock import seconds
from spit.coach.advice import habit_in_words
from spit.coach.habits import drill_for
from spit.lobby.ratings import leaderboard
from spit.rules.house import rules_named
from spit.server.figures.statistics import FEWEST, trends_of
from spit.server.http.days import today_of
from spit.server.http.forms import whole_number
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play.challenges import verdicts_on
from spit.server.play.coaching import Coaching, coaching_for, coaching_so_far
from spit.server.site import SITE
from spit.store import copies, daily, history

FAMILIES = ("spit", "speed", "house")
GAMES_A_PAGE = 20
GAMES_LATEST = 5
GAMES_CHARTED = 100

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
    trends, today = trends_of(charted[::-1]), await today_of(request)
    few = {name: trend for name, trend in trends.items() if not trend.is_telling}
    return render(
        request,
        "stats.html",
        **_coachs_part(request, await database.read(coaching_so_far, player.id)),
        game_in_progress=unfinished,
        family=family,
        families=[each for each in FAMILIES if each in played],
        totals=totals,
        dailies=await database.read(daily.tally, player.id),
        days_in_a_row=await database.read(daily.streak, today, player.id),
        trends={name: trend for name, trend in trends.items() if name not in few},
        latest=[(f"stats.{name}", trend.values[-1][1]) for name, trend in few.items()],
        fewest=FEWEST,
        today=today,
        recent=latest,
        verdicts=await verdicts_on(request.app[SITE], latest, request.remote),
    )


@routes.get("/stats/habit")
async def costliest_habit(request: web.Request) -> web.Response:
    """It waits for the coach to read the player's new games, so that /stats need not."""
    site, player = request.app[SITE], guest_of(request).player
    coaching = await coaching_for(site, player, request.remote) if player else Coaching({}, None)
    return render(request, "habit.html", **_coachs_part(request, coaching))


def _coachs_part(request: web.Request, coaching: Coaching) -> dict[str, Any]:
    """The values of parts/habit.html."""
    habit = coaching.habit
    return {
        "coaching": coaching,
        "habit": habit and habit_in_words(habit.kind, habit.ranks, language_of(request)),
        "drill": habit and drill_for(habit.kind, habit.ranks),
    }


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
        has_dates=bool(page),
        verdicts=await verdicts_on(site, page, request.remote),
        older=page[-1].number if page and page[-1].number > 1 else None,
        newer=before + GAMES_A_PAGE if before and has_newer else None,
    )


@routes.get("/leaderboard")
async def leaders(request: web.Request) -> web.Response:
    site = request.app[SITE]
    listed = await site.database.read(leaderboard, seconds(site.clock))
    return render(request, "leaderboard.html", listed=listed)

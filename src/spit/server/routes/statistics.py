"""A player's statistics and list of games, and the leaderboard."""

from typing import Any

from aiohttp import web

from spit.clock import seconds
from spit.coach.advice import habit_in_words
from spit.coach.habits import drill_for
from spit.lobby.appearance import with_opponents
from spit.lobby.ratings import leaderboard
from spit.server.figures.statistics import FEWEST, statistics_of
from spit.server.http.days import local_time
from spit.server.http.forms import whole_number
from spit.server.http.guests import guest_of, reader_of
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play.challenges import try_results
from spit.server.play.coaching import Coaching, coaching_for, coaching_so_far
from spit.server.site import SITE
from spit.store import copies, history

GAMES_A_PAGE = 20

routes = web.RouteTableDef()


@routes.get("/stats")
async def statistics(request: web.Request) -> web.Response:
    site, guest = request.app[SITE], guest_of(request)
    if guest.player is None:
        return render(request, "stats.html", recent=[])
    id, family = guest.player.id, request.query.get("rules", "")
    # A private link leads here, on a device that has yet to take up the player's unfinished game.
    copied = await site.database.read(copies.lengths, id)
    unfinished = guest.game_in_progress or next(iter(copied), None)
    found = await site.database.read(statistics_of, id, family, local_time(request))
    if found is None:
        return render(request, "stats.html", recent=[], game_in_progress=unfinished)
    reader = await reader_of(request)
    recent = await site.database.read(with_opponents, reader, id, found.recent)
    return render(
        request,
        "stats.html",
        **found._replace(recent=recent)._asdict(),
        **_coachs_part(request, await site.database.read(coaching_so_far, id)),
        game_in_progress=unfinished,
        fewest=FEWEST,
        verdicts=await try_results(site, recent, reader, request.remote),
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
    page, reader = [], await reader_of(request)
    if player:
        page = await site.database.read(history.finished, player.id, GAMES_A_PAGE, before)
        page = await site.database.read(with_opponents, reader, player.id, page)
    has_newer = bool(player and before and before <= player.finished)
    return render(
        request,
        "games.html",
        page=page,
        has_dates=bool(page),
        verdicts=await try_results(site, page, reader, request.remote),
        older=page[-1].number if page and page[-1].number > 1 else None,
        newer=before + GAMES_A_PAGE if before and has_newer else None,
    )


@routes.get("/leaderboard")
async def leaders(request: web.Request) -> web.Response:
    site = request.app[SITE]
    listed = await site.database.read(leaderboard, seconds(site.clock))
    return render(request, "leaderboard.html", listed=listed)

"""A player's own page, a friend's, and the list of their games."""

from typing import Any

from aiohttp import web

from spit.coach.advice import habit_in_words
from spit.coach.habits import drill_for
from spit.lobby.appearance import with_opponents
from spit.server.figures.statistics import FEWEST, statistics_of
from spit.server.http.days import local_time
from spit.server.http.forms import whole_number
from spit.server.http.guests import guest_of, player_of, reader_of
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.play.challenges import try_results
from spit.server.play.coaching import Coaching, coaching_for, coaching_so_far
from spit.server.site import SITE
from spit.store import copies, friends, history, players

GAMES_A_PAGE = 20

routes = web.RouteTableDef()


@routes.get("/stats")
async def statistics(request: web.Request) -> web.Response:
    site, guest, reader = request.app[SITE], guest_of(request), await reader_of(request)
    family, id = request.query.get("rules", ""), guest.player_id
    found = await site.database.read(
        statistics_of, guest.player, reader, local_time(request), family
    )
    # A private link leads here, on a device that has yet to take up the player's unfinished game.
    copied = await site.database.read(copies.lengths, id) if id else {}
    coaching = await site.database.read(coaching_so_far, id) if id else Coaching({}, None)
    return render(
        request,
        "stats.html",
        **_coachs_part(request, coaching),
        found=found,
        today=found.today,
        reader=reader,
        myself=guest.appearance,
        is_unfolded=bool(family),
        game_in_progress=guest.game_in_progress or next(iter(copied), None),
        fewest=FEWEST,
        verdicts=await try_results(site, found.recent, reader, request.remote),
    )


@routes.get("/friends/{id:[0-9a-f]{12}}")
async def friends_page(request: web.Request) -> web.Response:
    """Whoever is no friend cannot tell a player's id from a made-up one."""
    database, reader, id = (
        request.app[SITE].database,
        await reader_of(request),
        request.match_info["id"],
    )
    friend = await database.read(players.by_id, id) if id in reader.friends else None
    if friend is None:
        raise web.HTTPNotFound
    of_others = reader._replace(
        friends=frozenset()
    )  # whom the friend plays is named as to a stranger
    found = await database.read(statistics_of, friend, of_others, local_time(request))
    pair = await database.read(friends.pair_of, player_of(request).id, id)
    shown = {"friend": friend, "pair": pair, "found": found, "reader": reader}
    return render(request, "friend-page.html", 200, has_dates=True, **shown)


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
    page, older, reader = [], None, await reader_of(request)
    if player:
        page = await site.database.read(history.finished, player.id, GAMES_A_PAGE, before)
        older = page[-1].number if page and page[-1].number > 1 else None
        if not before or before > player.finished:
            page = await site.database.read(history.with_walkovers, player.id, page, GAMES_A_PAGE)
        page = await site.database.read(with_opponents, reader, player.id, page)
    has_newer = bool(player and before and before <= player.finished)
    return render(
        request,
        "games.html",
        page=page,
        has_dates=bool(page),
        verdicts=await try_results(site, page, reader, request.remote),
        older=older,
        newer=before + GAMES_A_PAGE if before and has_newer else None,
    )

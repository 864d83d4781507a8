"""A friend's challenge, and the daily deals of earlier days. The practice page plays both."""

from datetime import date

from aiohttp import web

from spit.clock import seconds
from spit.lobby.appearance import Reader
from spit.lobby.challenges import compare_dailies
from spit.pages.previews import preview_of
from spit.server.http.days import is_secret, local_time
from spit.server.http.forms import ID, an_id, whole_number
from spit.server.http.guests import guest_of, player_of, reader_of
from spit.server.http.languages import redirect, senders_language
from spit.server.http.render import render
from spit.server.play.challenge_page import challenge_page, find_challenge, past_deal_page
from spit.server.site import SITE
from spit.store import challenges

_LAST_PAGE = 1_000_000

routes = web.RouteTableDef()


@routes.get("/daily/{day:[0-9]{4}-[0-9]{2}-[0-9]{2}}")
async def past_deal(request: web.Request) -> web.Response:
    try:
        day = date.fromisoformat(request.match_info["day"])
    except ValueError:
        raise web.HTTPNotFound from None
    if day == date.max or is_secret(request, day.isoformat()):
        raise redirect(request, "/daily")
    page = await past_deal_page(request.app[SITE], guest_of(request), day)
    return render(request, "practice.html", mode="challenge", **vars(page))


@routes.get(f"/challenge/{{id:{ID}}}")
@routes.get(f"/daily/{{id:{ID}}}")
async def challenge(request: web.Request) -> web.Response:
    site, guest, id = request.app[SITE], guest_of(request), request.match_info["id"]
    number = whole_number(request.query.get("page"), _LAST_PAGE) or 1
    reader = await reader_of(request)
    page = await challenge_page(site, guest, reader, id, number - 1, local_time(request))
    if page.is_on_daily_page:
        raise redirect(request, "/daily")
    anyone = Reader(senders_language(request))
    name = page.challenger and anyone.nickname_of(page.challenger)
    preview = preview_of("challenge", anyone.language, name=name)
    return render(
        request,
        "practice.html",
        mode="challenge",
        preview=preview._replace(picture="daily" if page.is_daily else "invitation"),
        page=number,
        just_removed=an_id(request.query.get("removed")),
        **vars(page),
    )


@routes.post(f"/challenge/{{id:{ID}}}/compare")
async def start_comparing(request: web.Request) -> web.Response:
    site = request.app[SITE]
    game, _ = await find_challenge(site, request.match_info["id"])
    player = player_of(request).id
    await site.database.write(compare_dailies, player, game, seconds(site.clock))
    raise web.HTTPSeeOther(f"/daily/{game.id}")


@routes.post(f"/challenge/{{id:{ID}}}/tries/{{game:{ID}}}/{{order:remove|restore}}")
async def remove_or_restore(request: web.Request) -> web.Response:
    """The challenger takes a try off the list, or puts it back."""
    asked, challenger = await find_challenge(request.app[SITE], request.match_info["id"])
    if player_of(request).id != challenger.id:
        raise web.HTTPForbidden
    game, removed = request.match_info["game"], request.match_info["order"] == "remove"
    await request.app[SITE].database.write(challenges.set_removed, asked.id, game, removed)
    raise redirect(request, f"/challenge/{asked.id}" + f"?removed={game}" * removed)

"""The host's page. server/admin/door.py has checked each request before it comes here."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from msgspec import Struct

from spit.clock import seconds
from spit.lobby import admin_link, cases, moderation
from spit.lobby.admin_link import PATH
from spit.lobby.appearance import Reader
from spit.lobby.site_words import FIELDS, LONGEST_NOTICE, MOST_NOTICE_LINES, SiteWords
from spit.server import limits
from spit.server.admin import door, lists
from spit.server.admin.figures import GAUGES
from spit.server.http.answers import Done, answer
from spit.server.http.days import local_time
from spit.server.http.forms import ID, read_json
from spit.server.http.guests import guest_of, limited
from spit.server.http.render import render
from spit.server.site import SITE
from spit.server.tournaments import keys

routes = web.RouteTableDef()

_PLAYER = f"{PATH}/players/{{id:{ID}}}"
_CASE = f"{PATH}/reports/{{mark:{ID}}}"
_LONGEST_SEARCH = 100


class Link(Struct):
    secret: str
    """Or the whole link."""


class NewName(Struct):
    name: str


@routes.post(door.SIGN_IN)
@limited(limits.WRONG_ADMIN_LINKS)
async def sign_in(request: web.Request) -> web.Response:
    site, secret = request.app[SITE], (await read_json(request, Link)).secret
    secret, had = secret.rpartition("#")[2].strip(), door.cookie_of(request)
    cookie = await site.database.write(admin_link.sign_in, secret, had, seconds(site.clock))
    site.limiter.refund(limits.WRONG_ADMIN_LINKS, guest_of(request).address)
    return door.set_cookie(request, answer(request, Done()), cookie)


@routes.post(f"{PATH}/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    await request.app[SITE].database.write(admin_link.sign_out, door.cookie_of(request))
    return door.set_cookie(request, answer(request, Done()), "")


@routes.get(PATH)
async def page(request: web.Request) -> web.Response:
    parts = {name: await read(request) for name, read in _PARTS.items()}
    return _render(
        request,
        "admin/page.html",
        longest_notice=LONGEST_NOTICE,
        most_notice_lines=MOST_NOTICE_LINES,
        **parts,
    )


@routes.get(f"{PATH}/{{part:figures|reports|players|tournaments}}")
async def part(request: web.Request) -> web.Response:
    """One part of the page, with which its script brings it up to date."""
    name = request.match_info["part"]
    return _render(request, f"admin/{name}.html", **{name: await _PARTS[name](request)})


@routes.post(f"{_PLAYER}/rename")
async def rename(request: web.Request) -> web.Response:
    name = (await read_json(request, NewName)).name
    await request.app[SITE].database.write(moderation.rename, request.match_info["id"], name)
    return answer(request, Done())


@routes.post(f"{_PLAYER}/bar")
async def bar(request: web.Request) -> web.Response:
    site = request.app[SITE]
    await site.database.write(moderation.bar, request.match_info["id"], seconds(site.clock))
    return answer(request, Done())


@routes.post(f"{_PLAYER}/unbar")
async def unbar(request: web.Request) -> web.Response:
    await request.app[SITE].database.write(moderation.unbar, request.match_info["id"])
    return answer(request, Done())


@routes.post(f"{_PLAYER}/unflag")
async def unflag(request: web.Request) -> web.Response:
    await request.app[SITE].database.write(moderation.unflag, request.match_info["id"])
    return answer(request, Done())


@routes.post(f"{_CASE}/done")
async def close_case(request: web.Request) -> web.Response:
    site = request.app[SITE]
    await site.database.write(cases.close, request.match_info["mark"], seconds(site.clock))
    return answer(request, Done())


@routes.post(f"{_CASE}/reopen")
async def reopen_case(request: web.Request) -> web.Response:
    await request.app[SITE].database.write(cases.reopen, request.match_info["mark"])
    return answer(request, Done())


@routes.post(f"{PATH}/tournaments/{{id:{ID}}}/key")
async def give_back(request: web.Request) -> web.Response:
    return answer(request, await keys.make_key(request, request.match_info["id"], organiser=None))


@routes.post(f"{PATH}/site")
async def save_words(request: web.Request) -> web.Response:
    """Changes only the fields that are sent, and answers with all the stored words."""
    published, sent = request.app[SITE].published, await read_json(request, dict[str, str])
    typed = {field: sent[field] for field in FIELDS if field in sent}
    await published.save(SiteWords(**typed), typed.keys())
    return answer(request, published.words)


def _sought(request: web.Request) -> str:
    return request.query.get("q", "")[:_LONGEST_SEARCH].strip()


def _render(request: web.Request, template: str, **parts: object) -> web.Response:
    reader, now = Reader(guest_of(request).language), local_time(request)
    return render(
        request,
        template,
        200,
        reader=reader,
        now=now,
        sought=_sought(request),
        has_dates=True,
        **parts,
    )


_PARTS: dict[str, Callable[[web.Request], Awaitable[object]]] = {
    "figures": lambda it: it.app[GAUGES].read(local_time(it)),
    "reports": lambda it: it.app[SITE].database.read(lists.of_cases),
    "players": lambda it: it.app[SITE].database.read(lists.of_players, _sought(it)),
    "tournaments": lambda it: it.app[SITE].database.read(lists.of_tournaments, _sought(it)),
}

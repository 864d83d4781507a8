"""Making, joining and organising a tournament. See docs/programmers/protocol.md."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aiohttp import web
from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import moves, tournament_terms
from spit.lobby.inviting import TournamentCode
from spit.server import limits
from spit.server.http import cookies
from spit.server.http.answers import Done, answer, see_other
from spit.server.http.forms import ID, read_form, read_json
from spit.server.http.guests import charge, guest_of, limited, remember
from spit.server.http.links import link_to
from spit.server.play.invitations import look_up
from spit.server.site import SITE
from spit.server.tournaments import changes
from spit.server.tournaments.changes import Edit, Load
from spit.server.tournaments.directors import DIRECTORS
from spit.store import players, tournaments
from spit.store.tournaments import Stored, load_for_entrant, load_without_entrants
from spit.tournament import orders, running
from spit.tournament.state import Terms, Tournament

_API = f"/api/tournaments/{{id:{ID}}}"

routes = web.RouteTableDef()


class AboutEntrant(Struct):
    number: int
    name: str = ""


class Resting(Struct):
    resting: bool


class LinkKey(Struct):
    key: str


class TournamentId(Struct, omit_defaults=True):
    id: str
    code: str | None = None
    """Only its maker is told this here."""


class OrganiserLink(Struct):
    link: str


@routes.post("/api/tournaments")
@limited(limits.NEW_TOURNAMENTS)
@limited(limits.NEW_GUESTS)
async def create(request: web.Request) -> web.Response:
    terms = await read_json(request, Terms) if request.body_exists else Terms()
    stored = await _organise(request, terms, reuses=False)
    return remember(request, answer(request, TournamentId(stored.id, stored.code), 201))


@routes.post("/tournaments")
@limited(limits.NEW_TOURNAMENTS)
@limited(limits.NEW_GUESTS)
async def create_by_form(request: web.Request) -> web.Response:
    form = await read_form(request)
    terms = Terms(form.get("name", ""), nicknames_only="nicknames_only" in form)
    stored = await _organise(request, terms, reuses=True)
    return remember(request, see_other(f"/tournaments/{stored.id}"))


@routes.post("/api/tournaments/join")
@limited(limits.NEW_ENTRANTS)
async def join(request: web.Request) -> web.Response:
    site, guest = request.app[SITE], guest_of(request)
    entry = await read_json(request, tournament_terms.Entry)
    found = await look_up(site, entry.code, guest.address)
    if not isinstance(found, TournamentCode):
        raise RequestError("no_such_code")

    def enter(db: Connection, stored: Stored) -> None:
        player = moves.introduce(db, guest.cookie_hash, seconds(site.clock))
        tournament_terms.enter(stored.tournament, player, entry)

    await _change(request, enter, id=found.tournament)
    return remember(request, answer(request, TournamentId(found.tournament)))


@routes.post(f"{_API}/rest")
async def rest(request: web.Request) -> web.Response:
    player, rests = guest_of(request).player_id, (await read_json(request, Resting)).resting
    load = partial(load_for_entrant, who=player)
    await _change(request, lambda _, it: orders.rest(it.tournament, player, is_resting=rests), load)
    return answer(request, Done())


@routes.post(f"{_API}/leave")
async def leave(request: web.Request) -> web.Response:
    player = guest_of(request).player_id
    load = partial(load_for_entrant, who=player)
    await _change(request, lambda _, it: orders.leave(it.tournament, player), load)
    return answer(request, Done())


@routes.post(f"{_API}/start")
async def start(request: web.Request) -> web.Response:
    chance = request.app[SITE].world.chance()
    return await _as_organiser(request, lambda it: orders.start(it, chance))


@routes.post(f"{_API}/{{order:pause|resume|end}}")
async def steer(request: web.Request) -> web.Response:
    known = {"pause": orders.pause, "resume": orders.resume, "end": running.end}
    return await _as_organiser(request, known[request.match_info["order"]], load_without_entrants)


@routes.post(f"{_API}/terms")
async def change_terms(request: web.Request) -> web.Response:
    named = await read_json(request, dict[str, Any])
    return await _as_organiser(request, lambda it: tournament_terms.change_terms(it, named))


@routes.post(f"{_API}/rename")
async def rename(request: web.Request) -> web.Response:
    about = await read_json(request, AboutEntrant)

    def edit(db: Connection, stored: Stored) -> None:
        orders.require_organiser(stored.tournament, guest_of(request).player_id)
        tournament_terms.rename(db, stored.tournament, about.number, about.name)

    await _change(request, edit)
    return answer(request, Done())


@routes.post(f"{_API}/remove")
async def remove(request: web.Request) -> web.Response:
    number = (await read_json(request, AboutEntrant)).number
    load = partial(load_for_entrant, who=number)
    return await _as_organiser(request, lambda it: orders.remove(it, number), load)


@routes.post(f"{_API}/again")
@limited(limits.NEW_TOURNAMENTS)
async def again(request: web.Request) -> web.Response:
    player, now = guest_of(request).player_id, seconds(request.app[SITE].clock)
    await request.app[DIRECTORS].shares.require(request.remote)
    stored = await _change(request, lambda db, it: changes.play_again(db, it, player, now))
    request.app[DIRECTORS].shares.note(request.remote, id := stored.tournament.again or "")
    return answer(request, TournamentId(id))


@routes.post(f"{_API}/link")
async def make_link(request: web.Request) -> web.Response:
    key, page = cookies.new_secret(), link_to(request, f"/tournaments/{request.match_info['id']}")
    await _as_organiser(
        request, lambda it: orders.set_link(it, cookies.hashed(key)), load_without_entrants
    )
    # The key goes after the #, which browsers never send, so no proxy can log it.
    return answer(request, OrganiserLink(f"{page}#organiser={key}"))


@routes.post(f"{_API}/claim")
@limited(limits.NEW_GUESTS)
async def follow_link(request: web.Request) -> web.Response:
    key_hash = cookies.hashed((await read_json(request, LinkKey)).key)

    def follow(db: Connection, stored: Stored) -> None:
        player = players.ensure(db, guest_of(request).cookie_hash, seconds(request.app[SITE].clock))
        orders.follow_link(stored.tournament, player.id, key_hash)

    await _change(request, follow, load_without_entrants)
    return remember(request, answer(request, Done()))


async def _organise(request: web.Request, terms: Terms, *, reuses: bool) -> Stored:
    site, who = request.app[SITE], guest_of(request).cookie_hash
    await request.app[DIRECTORS].shares.require(request.remote)
    stored = await site.database.write(
        changes.organise, who, terms, seconds(site.clock), reuses=reuses
    )
    request.app[DIRECTORS].shares.note(request.remote, stored.id)
    return stored


async def _as_organiser(
    request: web.Request, order: Callable[[Tournament], None], load: Load = tournaments.load
) -> web.Response:
    def edit(_: Connection, stored: Stored) -> None:
        orders.require_organiser(stored.tournament, guest_of(request).player_id)
        order(stored.tournament)

    await _change(request, edit, load)
    return answer(request, Done())


async def _change(
    request: web.Request, edit: Edit, load: Load = tournaments.load, *, id: str | None = None
) -> Stored:
    """Edits a tournament, by default the one in the address, and has its sockets told."""
    site, id = request.app[SITE], id or request.match_info["id"]
    charge(site, guest_of(request), limits.TOURNAMENT_ORDERS)
    now = seconds(site.clock)
    stored = await site.database.write(changes.change, id, edit, now, load)
    request.app[DIRECTORS].prompt(id)
    return stored

"""Making, joining and organising a tournament. See docs/programmers/protocol.md."""

from functools import partial
from typing import Any

from aiohttp import web
from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import moves, tournament_returns, tournament_terms
from spit.lobby.inviting import TournamentCode
from spit.server import limits
from spit.server.http.answers import Done, answer, see_other
from spit.server.http.forms import ID, read_form, read_json
from spit.server.http.guests import charge, guest_of, limited, remember
from spit.server.play.invitations import look_up
from spit.server.site import SITE
from spit.server.tournaments import changes, keys
from spit.server.tournaments.changes import Edit, Load
from spit.server.tournaments.directors import DIRECTORS
from spit.store import players, tournaments
from spit.store.tournaments import Stored, load_for_entrant, load_without_entrants
from spit.tournament import orders, running
from spit.tournament.state import Terms

_API = f"/api/tournaments/{{id:{ID}}}"

routes = web.RouteTableDef()


class AboutEntrant(Struct):
    number: int
    name: str = ""


class AboutAsker(Struct):
    tag: int
    number: int | None = None
    """The entrant whose place they are handed. With none they are turned away."""


class Resting(Struct):
    resting: bool


class LinkKey(Struct):
    key: str


class TournamentId(Struct, omit_defaults=True):
    id: str
    code: str | None = None
    """Only its maker is told this here."""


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
    return await _as_organiser(request, lambda _, it: orders.start(it.tournament, chance))


@routes.post(f"{_API}/{{order:pause|resume|end}}")
async def steer(request: web.Request) -> web.Response:
    known = {"pause": orders.pause, "resume": orders.resume, "end": running.end}
    order = known[request.match_info["order"]]
    return await _as_organiser(request, lambda _, it: order(it.tournament), load_without_entrants)


@routes.post(f"{_API}/terms")
async def change_terms(request: web.Request) -> web.Response:
    named = await read_json(request, dict[str, Any])
    return await _as_organiser(
        request, lambda _, it: tournament_terms.change_terms(it.tournament, named)
    )


@routes.post(f"{_API}/rename")
async def rename(request: web.Request) -> web.Response:
    about = await read_json(request, AboutEntrant)
    return await _as_organiser(
        request, lambda db, it: tournament_terms.rename(db, it.tournament, about.number, about.name)
    )


@routes.post(f"{_API}/remove")
async def remove(request: web.Request) -> web.Response:
    number = (await read_json(request, AboutEntrant)).number
    load = partial(load_for_entrant, who=number)
    return await _as_organiser(request, lambda _, it: orders.remove(it.tournament, number), load)


@routes.post(f"{_API}/put-back")
async def put_back(request: web.Request) -> web.Response:
    number = (await read_json(request, AboutEntrant)).number
    return await _as_organiser(request, lambda db, it: tournament_returns.put_back(db, it, number))


@routes.post(f"{_API}/ask")
@limited(limits.NEW_ENTRANTS)
async def ask_for_place(request: web.Request) -> web.Response:
    who, now = guest_of(request).cookie_hash, seconds(request.app[SITE].clock)
    await _change(request, lambda db, it: tournament_returns.ask(db, it, who, now))
    return remember(request, answer(request, Done()))


@routes.post(f"{_API}/hand-over")
async def hand_over(request: web.Request) -> web.Response:
    about, language = await read_json(request, AboutAsker), guest_of(request).language
    return await _as_organiser(
        request,
        lambda db, it: tournament_returns.hand_over(db, it, about.number, about.tag, language),
    )


@routes.post(f"{_API}/again")
@limited(limits.NEW_TOURNAMENTS)
async def again(request: web.Request) -> web.Response:
    player, now = guest_of(request).player_id, seconds(request.app[SITE].clock)
    await request.app[DIRECTORS].shares.require(request.remote)
    stored = await _change(request, lambda db, it: changes.play_again(db, it, player, now))
    request.app[DIRECTORS].shares.note(request.remote, id := stored.tournament.again or "")
    return answer(request, TournamentId(id))


@routes.post(f"{_API}/link")
async def make_key(request: web.Request) -> web.Response:
    guest, id = guest_of(request), request.match_info["id"]
    charge(request.app[SITE], guest, limits.TOURNAMENT_ORDERS)
    return answer(request, await keys.make_key(request, id, organiser=guest.player_id or ""))


@routes.post(f"{_API}/claim")
@limited(limits.NEW_GUESTS)
async def use_key(request: web.Request) -> web.Response:
    key_hash = keys.hash_of((await read_json(request, LinkKey)).key)

    def follow(db: Connection, stored: Stored) -> None:
        player = players.ensure(db, guest_of(request).cookie_hash, seconds(request.app[SITE].clock))
        orders.use_key(stored.tournament, player.id, key_hash)

    await _change(request, follow)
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
    request: web.Request, order: Edit, load: Load = tournaments.load
) -> web.Response:
    def edit(db: Connection, stored: Stored) -> None:
        orders.require_organiser(stored.tournament, guest_of(request).player_id)
        order(db, stored)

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

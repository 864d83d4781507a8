"""Making, joining and organising a tournament. See docs/players/tournaments.md."""

import secrets
from collections.abc import Callable
from random import Random
from typing import Any

import msgspec
from aiohttp import web
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby import moves
from spit.lobby.inviting import TournamentCode
from spit.lobby.names import NameRefused, chosen_name, shown_name
from spit.lobby.nicknames import nickname
from spit.server import limits
from spit.server.http import cookies
from spit.server.http.answers import Done, answer
from spit.server.http.forms import read_form, read_json
from spit.server.http.guests import (
    charge,
    guest_of,
    limited,
    remember,
)
from spit.server.http.languages import language_of
from spit.server.http.links import link_to
from spit.server.play.invitations import look_up
from spit.server.site import SITE
from spit.server.tournaments import changes
from spit.server.tournaments.directors import DIRECTORS
from spit.store import players, tournaments
from spit.store.tournaments import Stored
from spit.tournament import door, orders, running
from spit.tournament.state import Entrant, Terms, Tournament

TOURNAMENT = "{id:[A-Za-z0-9_-]{1,32}}"
_API = f"/api/tournaments/{TOURNAMENT}"
_MOST_ORGANISERS = 10

routes = web.RouteTableDef()


class Entry(msgspec.Struct):
    code: str
    name: str | None = None
    bot: str | None = None
    """The name of the program that will play, if it is not a person."""


class About(msgspec.Struct):
    number: int
    name: str = ""


class Resting(msgspec.Struct):
    resting: bool


class Key(msgspec.Struct):
    key: str


@routes.post("/api/tournaments")
@limited(limits.NEW_TOURNAMENTS)
@limited(limits.NEW_GUESTS)
async def create(request: web.Request) -> web.Response:
    stored = await _create(
        request, await read_json(request, Terms) if request.body_exists else Terms()
    )
    return _answer(request, {"id": stored.id, "code": stored.code}, status=201)


@routes.post("/tournaments")
@limited(limits.NEW_TOURNAMENTS)
@limited(limits.NEW_GUESTS)
async def create_by_form(request: web.Request) -> web.Response:
    form = await read_form(request)
    terms = Terms(form.get("name", ""), nicknames_only="nicknames_only" in form)
    stored = await _create(request, terms, reuses=True)
    response = web.Response(status=303, headers={"Location": f"/tournaments/{stored.id}"})
    remember(request, response)
    return response


@routes.post("/api/tournaments/join")
@limited(limits.NEW_ENTRANTS)
async def join(request: web.Request) -> web.Response:
    site, guest, entry = request.app[SITE], guest_of(request), await read_json(request, Entry)
    found = await look_up(site, entry.code, request.remote)
    if not isinstance(found, TournamentCode):
        raise RequestError("no_such_code")
    id = found.tournament
    typed, given = _name(entry.bot or entry.name or ""), guest_of(request).nickname

    def enter(db: Connection, stored: Stored) -> None:
        tournament = stored.tournament
        player = moves.introduce(db, guest.cookie_hash, given, seconds(site.clock))
        face, own = player.face or given.face, typed or shown_name(player.name, player.id)
        if own is None or tournament.terms.nicknames_only:
            own = nickname(language_of(request), Random(player.id), face).name
        is_own = own != given.name and not tournament.terms.nicknames_only
        door.enter(tournament, Entrant(player.id, own, face, is_own, entry.bot is not None))

    await _change(request, id, enter)
    return _answer(request, {"id": id})


@routes.post(f"{_API}/rest")
async def rest(request: web.Request) -> web.Response:
    """Takes a break, or comes back from one or from having missed a game."""
    is_resting = (await read_json(request, Resting)).resting

    def edit(tournament: Tournament, number: int) -> None:
        if not tournament.entrants[number].is_gone:
            tournament.entrants[number].state = "resting" if is_resting else "in"

    return await _as_player(request, edit)


@routes.post(f"{_API}/leave")
async def leave(request: web.Request) -> web.Response:
    return await _as_player(request, lambda each, n: door.go_out(each, n, is_removed=False))


@routes.post(f"{_API}/start")
async def start(request: web.Request) -> web.Response:
    chance = request.app[SITE].world.chance()
    return await _as_organiser(request, lambda tournament: orders.start(tournament, chance))


@routes.post(f"{_API}/{{order:pause|resume|end}}")
async def steer(request: web.Request) -> web.Response:
    known = {"pause": orders.pause, "resume": orders.resume, "end": running.end}
    return await _as_organiser(request, known[request.match_info["order"]])


@routes.post(f"{_API}/terms")
async def set_terms(request: web.Request) -> web.Response:
    """Changes the terms that are named, and leaves the rest."""
    wanted, chance = await read_json(request, dict[str, Any]), request.app[SITE].world.chance()

    def edit(tournament: Tournament) -> None:
        try:
            terms = msgspec.convert(msgspec.structs.asdict(tournament.terms) | wanted, Terms)
        except msgspec.ValidationError as error:
            raise RequestError("malformed", str(error)) from None
        language = language_of(request)
        orders.set_terms(
            tournament, changes.checked(terms), lambda f: nickname(language, chance, f).name
        )

    return await _as_organiser(request, edit)


@routes.post(f"{_API}/rename")
async def rename(request: web.Request) -> web.Response:
    """With no name, the player gets a nickname."""
    about = await read_json(request, About)

    def edit(tournament: Tournament) -> None:
        face = tournament.entrants[orders.require_entrant(tournament, about.number)].face
        name = _name(about.name) or nickname(language_of(request), Random(), face).name
        door.rename(tournament, about.number, name, is_own=False)

    return await _as_organiser(request, edit)


@routes.post(f"{_API}/remove")
async def remove(request: web.Request) -> web.Response:
    number = (await read_json(request, About)).number
    return await _as_organiser(
        request,
        lambda each: door.go_out(each, orders.require_entrant(each, number), is_removed=True),
    )


@routes.post(f"{_API}/again")
@limited(limits.NEW_TOURNAMENTS)
async def again(request: web.Request) -> web.Response:
    """Makes the next tournament, which has the same players and takes over the code."""
    now = seconds(request.app[SITE].clock)

    def edit(db: Connection, stored: Stored) -> None:
        _require_organiser(request, earlier := stored.tournament)
        if earlier.stage != "over":
            raise RequestError("not_over")
        if earlier.again is None:
            tournaments.drop_code(db, stored.id)
            earlier.again = changes.create(
                db, door.with_the_same_players(earlier), now, stored.code
            ).id

    stored = await _change(request, request.match_info["id"], edit)
    return web.json_response({"id": stored.tournament.again})


@routes.post(f"{_API}/link")
async def make_link(request: web.Request) -> web.Response:
    """Gives a link that makes one more device an organiser. It replaces any earlier one."""
    key = cookies.new_secret()

    def edit(tournament: Tournament) -> None:
        tournament.link_hash = cookies.hashed(key)

    await _as_organiser(request, edit)
    # The key goes after the #, which browsers never send, so no proxy can log it.
    link = link_to(request, f"/tournaments/{request.match_info['id']}")
    return web.json_response({"link": f"{link}#organiser={key}"})


@routes.post(f"{_API}/claim")
@limited(limits.NEW_GUESTS)
async def follow_link(request: web.Request) -> web.Response:
    key_hash = cookies.hashed((await read_json(request, Key)).key)

    def edit(db: Connection, stored: Stored) -> None:
        tournament = stored.tournament
        player = players.ensure(db, guest_of(request).cookie_hash, seconds(request.app[SITE].clock))
        if player.id in tournament.organisers:
            return
        is_right = secrets.compare_digest(key_hash, tournament.link_hash or "")
        if not is_right or len(tournament.organisers) >= _MOST_ORGANISERS:
            raise RequestError("wrong_link")
        tournament.organisers.append(player.id)
        tournament.link_hash = None

    await _change(request, request.match_info["id"], edit)
    return _answer(request, {})


async def _create(request: web.Request, terms: Terms, *, reuses: bool = False) -> Stored:
    """`reuses`: a form that is sent twice, or after Back, makes one tournament."""
    site, guest, terms = request.app[SITE], guest_of(request), changes.checked(terms)

    def store(db: Connection, now: int) -> Stored:
        player = moves.require_unbarred(players.ensure(db, guest.cookie_hash, now))
        new = Tournament(terms, [player.id])
        for listed in tournaments.of_player(db, player.id, limit=1) if reuses else ():
            if (stored := tournaments.load(db, listed.id)) and stored.tournament == new:
                return stored
        return changes.create(db, new, now)

    return await site.database.write(store, seconds(site.clock))


async def _as_organiser(request: web.Request, edit: Callable[[Tournament], None]) -> web.Response:
    def guarded(_: Connection, stored: Stored) -> None:
        _require_organiser(request, stored.tournament)
        edit(stored.tournament)

    await _change(request, request.match_info["id"], guarded)
    return answer(request, Done())


async def _as_player(request: web.Request, edit: Callable[[Tournament, int], None]) -> web.Response:
    player = guest_of(request).player

    def guarded(_: Connection, stored: Stored) -> None:
        if (number := stored.tournament.number_of(player.id if player else None)) is None:
            raise RequestError("not_entered")
        edit(stored.tournament, number)

    await _change(request, request.match_info["id"], guarded)
    return answer(request, Done())


def _require_organiser(request: web.Request, tournament: Tournament) -> None:
    player = guest_of(request).player
    if player is None or player.id not in tournament.organisers:
        raise RequestError("not_organiser", "only the organiser can do that")


async def _change(
    request: web.Request, id: str, edit: Callable[[Connection, Stored], None]
) -> Stored:
    site = request.app[SITE]
    charge(site, guest_of(request), limits.TOURNAMENT_ORDERS)
    stored = await site.database.write(changes.change, id, edit, seconds(site.clock))
    request.app[DIRECTORS].prompt(id)
    return stored


def _name(typed: str) -> str | None:
    try:
        return chosen_name(typed)
    except NameRefused as refusal:
        raise RequestError(refusal.code) from None


def _answer(request: web.Request, body: object, status: int = 200) -> web.Response:
    response = web.json_response(body, status=status)
    remember(request, response)
    return response

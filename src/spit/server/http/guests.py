"""Who is asking, and whether they may start a game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.lobby.appearance import Appearance, Reader, reader_for
from spit.lobby.names import Identity, worded
from spit.lobby.secret import hashed, new_secret
from spit.lobby.waiting import awaits_call
from spit.server.http import cookies
from spit.server.http.languages import language_of
from spit.server.limits import Limit
from spit.server.site import SITE, Site
from spit.store import games, nicknames, players
from spit.store.errors import StoreError
from spit.store.games import Seating, StoredGame, Unfinished, seat_of
from spit.store.nicknames import Nickname
from spit.store.players import Player

Response = TypeVar("Response", bound=web.StreamResponse)

_SHORTEST_SECRET = 32
_SAME_FOR_ALL = ("/static/", "/previews/", "/app/", "/service-worker.js", "/healthz", "/readyz")


@dataclass(frozen=True)
class Guest:
    """A visitor, known by the secret in their cookie."""

    secret: str
    has_cookie: bool
    """Whether they will be the same guest next time, even if this answer is lost."""
    address: str | None
    language: str
    player: Player | None = None
    """What is stored about them. There is nothing until they play, or take a name."""
    unfinished: tuple[Unfinished, ...] = ()
    awaits_call: bool = False
    """Whether a call can come. It is looked up only for a page."""
    is_unknown: bool = False
    """The database could not say who this is."""

    @property
    def cookie_hash(self) -> str:
        """The secret's hash, which is how the database knows this browser."""
        return hashed(self.secret)

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def nickname_parts(self) -> Nickname:
        """Their own, or the one that they will have once they are stored."""
        return self.player.nickname_parts if self.player else nicknames.grown_from(self.cookie_hash)

    @property
    def nickname(self) -> Identity:
        """In their language, with the face that they get if they sit down with none."""
        return Identity(worded(self.nickname_parts, self.language), self.nickname_parts.animal)

    @property
    def appearance(self) -> Appearance:
        """How they are shown, or will be once they are stored."""
        given = self.nickname
        if self.player is None:
            return Appearance(given.name, given.face, given.name)
        name = Reader(self.language, self.player.id).name_of(self.player)
        return Appearance(name, self.player.face or given.face, given.name)

    @property
    def game_in_progress(self) -> str | None:
        """The id of the game that the home page returns to."""
        return self.unfinished[0].id if self.unfinished else None

    def seat_in(self, game: StoredGame | Seating, key: str | None) -> int | None:
        """The seat that `key` opens, or else the one that is this guest's own."""
        for seat, occupant in game.occupants.items():
            if key and secrets.compare_digest(hashed(key), occupant.key_hash):
                return seat
        return seat_of(game.occupants, self.player)


_GUEST = web.RequestKey("guest", Guest)
_SEED = web.RequestKey("seed", str)
"""What the secret of a guest with no cookie has grown from."""


def guest_of(request: web.Request) -> Guest:
    return request[_GUEST]


def player_of(request: web.Request) -> Player:
    """The guest's player, for a page that makes no sense without one."""
    player = guest_of(request).player
    if player is None:
        raise RequestError("no_player")
    return player


def stranger_of(request: web.Request) -> Reader:
    """Someone who knows nobody, and reads the guest's language."""
    open_names = request.app[SITE].config.open_names
    return Reader(guest_of(request).language, has_open_names=open_names)


async def reader_of(request: web.Request, tournament: str | None = None) -> Reader:
    """The guest, as someone to whom names are shown. Name a `tournament` to show its entrants."""
    player = guest_of(request).player_id
    reader = stranger_of(request)._replace(player=player)
    return (
        await request.app[SITE].database.read(reader_for, reader, tournament) if player else reader
    )


async def earlier_player(request: web.Request) -> Player | None:
    """Whom this browser was before a private link made it someone else."""
    if secret := request.cookies.get(cookies.EARLIER):
        return await request.app[SITE].database.read(players.by_cookie, hashed(secret))
    return None


def limited(limit: Limit, most_bytes: int = 0) -> Callable[[Handler], Handler]:
    """Declares a route's limit. A body of unknown size counts as `most_bytes`."""

    def declare(handler: Handler) -> Handler:
        @wraps(handler)
        async def within_limit(request: web.Request) -> web.StreamResponse:
            site, guest = request.app[SITE], guest_of(request)
            charge(site, guest, limit, min(request.content_length or most_bytes, most_bytes))
            try:
                return await handler(request)
            except RequestError:
                if limit.per == "newcomer" and guest.player is None:  # they were not stored
                    site.limiter.refund(limit, guest.address)
                raise

        return within_limit

    return declare


def charge(site: Site, guest: Guest, limit: Limit, size: int = 0) -> None:
    """Counts a request of so many bytes against a limit, or refuses it.

    This is for a limit that holds on only some of a route's paths.
    """
    count = 1 + size // limit.bytes_each
    if limit.per == "player":
        if guest.player:
            site.limiter.require(limit, guest.player.id, count)
    elif limit.per == "address" or guest.player is None:
        site.limiter.require(limit, guest.address, count)


def remember(request: web.Request, response: Response) -> Response:
    """Sets the cookie by which the guest is known from now on."""
    cookies.set_cookie(request, response, cookies.GUEST, guest_of(request).secret)
    return response


def keep_nickname(request: web.Request, response: Response) -> Response:
    """Plants a seed for a guest with no cookie, so that a page's nickname for them stays theirs."""
    if seed := request.get(_SEED):
        cookies.set_cookie(request, response, cookies.new_seed_name(), seed)
    return response


@web.middleware
async def recognise(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Looks the visitor up by their cookie, for `guest_of`. One with none gets a new secret."""
    secret = _secret_sent(request)
    if secret is None:
        request[_SEED] = new_secret()
    request[_GUEST] = guest = Guest(
        secret or _grown_from(request[_SEED]), bool(secret), request.remote, language_of(request)
    )
    if secret is None or request.path.startswith(_SAME_FOR_ALL):
        return await handler(request)
    site = request.app[SITE]
    is_page = request.method == "GET" and not request.path.startswith(("/api/", "/ws"))
    try:
        request[_GUEST] = await site.database.read(_look_up, guest, is_page, seconds(site.clock))
    except StoreError:
        # A key still opens its seat, so a player who drops during an outage can come back.
        if request.path != "/ws":
            raise
        request[_GUEST] = replace(guest, is_unknown=True)
    response = await handler(request)
    if not response.prepared:
        _replace_seeds(request, response)
    return response


def _secret_sent(request: web.Request) -> str | None:
    """The secret in the guest's cookie, or else the one that grows from their page's seed."""
    for name in (cookies.GUEST, *cookies.seeds(request)):
        value = request.cookies.get(name, "")
        if len(value) >= _SHORTEST_SECRET and value.isascii():
            return value if name == cookies.GUEST else _grown_from(value)
    return None


def _grown_from(seed: str) -> str:
    return hashed(seed)[:_SHORTEST_SECRET]


def _replace_seeds(request: web.Request, response: web.StreamResponse) -> None:
    """Once a guest is stored, they are known by a cookie that no script can read."""
    guest, is_answered = guest_of(request), cookies.GUEST in response.cookies
    if guest.player and not is_answered and request.cookies.get(cookies.GUEST) != guest.secret:
        remember(request, response)
    for name in cookies.seeds(request) if guest.player or is_answered else ():
        response.del_cookie(name)


def _look_up(db: Connection, guest: Guest, is_page: bool, now: int) -> Guest:
    if player := players.by_cookie(db, guest.cookie_hash):
        unfinished = tuple(games.in_progress(db, player.id))
        awaits = is_page and awaits_call(db, player.id, now)
        return replace(guest, player=player, unfinished=unfinished, awaits_call=awaits)
    return guest

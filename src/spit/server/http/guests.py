"""Who is asking, and whether they may start a game."""

import secrets
from dataclasses import dataclass
from random import Random

from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby.names import Identity
from spit.lobby.nicknames import nickname
from spit.server import limits
from spit.server.http import cookies
from spit.server.http.languages import language_of
from spit.server.live.capacity import ServerFull
from spit.server.site import SITE, Site
from spit.store import games, players
from spit.store.errors import StoreError
from spit.store.games import Seating, StoredGame, Unfinished, seat_of
from spit.store.players import Player

_SHORTEST_SECRET = 32
_SAME_FOR_ALL = ("/static/", "/previews/", "/app/", "/service-worker.js", "/healthz", "/readyz")


@dataclass(frozen=True)
class Guest:
    """A visitor, known by the secret in their cookie."""

    secret: str
    player: Player | None = None
    """What is stored about them. There is nothing until they play, or take a name."""
    unfinished: tuple[Unfinished, ...] = ()
    is_unknown: bool = False
    """The database could not say who this is."""

    @property
    def cookie_hash(self) -> str:
        """The secret's hash, which is how the database knows this browser."""
        return cookies.hashed(self.secret)

    @property
    def game_in_progress(self) -> str | None:
        """The id of the game that the home page returns to."""
        return self.unfinished[0].id if self.unfinished else None

    def seat_in(self, game: StoredGame | Seating, key: str | None) -> int | None:
        """The seat that `key` opens, or else the one that is this guest's own."""
        for seat, occupant in game.occupants.items():
            if key and secrets.compare_digest(cookies.hashed(key), occupant.key_hash):
                return seat
        return seat_of(game.occupants, self.player)


_GUEST = web.RequestKey("guest", Guest)


def guest_of(request: web.Request) -> Guest:
    return request[_GUEST]


def player_of(request: web.Request) -> Player:
    """The guest's player, for a page that makes no sense without one."""
    player = guest_of(request).player
    if player is None:
        raise RequestError("no_player")
    return player


async def earlier_player(request: web.Request) -> Player | None:
    """Whom this browser was before a private link made it someone else."""
    if secret := request.cookies.get(cookies.EARLIER):
        return await request.app[SITE].database.read(players.by_cookie, cookies.hashed(secret))
    return None


def admit(request: web.Request, *, stores: bool = True, to_play_people: bool = False) -> Guest:
    """Gives the guest if they may start a game now, or raises. `stores`: the game is kept."""
    site, guest = request.app[SITE], guest_of(request)
    if not site.new_games.allows(request.remote, site.clock.now()):
        raise RequestError("too_fast")
    if stores:
        admit_newcomer(request)
    site.tables.capacity.make_room()
    if _has_its_share(site, request.remote):
        limits.ran_out("Tables are running short, so an address that has many gets no more.")
        raise ServerFull
    if to_play_people and guest.player and guest.player.barred:
        raise RequestError("barred")
    return guest


def admit_newcomer(request: web.Request) -> None:
    """Raises if the guest has yet to be stored, and their address has had too many such."""
    site, is_new = request.app[SITE], guest_of(request).player is None
    if is_new and not site.new_guests.allows(request.remote, site.clock.now()):
        raise RequestError("too_fast")


def identity_for(request: web.Request) -> Identity:
    """The name and face that the guest gets if they have none when they sit down with people."""
    return nickname(language_of(request), Random(guest_of(request).cookie_hash))


def names_for(request: web.Request, challenge: str) -> tuple[Identity, Identity]:
    """Nicknames for the guest, and for the player whose challenge they take."""
    return identity_for(request), nickname(language_of(request), Random(challenge))


def has_cookie(request: web.Request) -> bool:
    """Whether the visitor will be the same guest next time, even if this answer is lost."""
    return _secret_sent(request) is not None


def remember(request: web.Request, response: web.StreamResponse) -> None:
    """Sets the cookie by which the guest is known from now on."""
    cookies.set_cookie(request, response, cookies.GUEST, guest_of(request).secret)


@web.middleware
async def recognise(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Looks the visitor up by their cookie, for `guest_of`. One with none gets a new secret."""
    secret = _secret_sent(request)
    request[_GUEST] = Guest(secret or cookies.new_secret())
    if secret is None or request.path.startswith(_SAME_FOR_ALL):
        return await handler(request)
    try:
        request[_GUEST] = await request.app[SITE].database.read(_look_up, secret)
    except StoreError:
        # A key still opens its seat, so a player who drops during an outage can come back.
        if request.path != "/ws":
            raise
        request[_GUEST] = Guest(secret, is_unknown=True)
    response = await handler(request)
    if not response.prepared:
        _replace_seeds(request, response)
    return response


def _secret_sent(request: web.Request) -> str | None:
    """The secret in the guest's cookie, or else the one that grows from their page's seed."""
    for name in (cookies.GUEST, *cookies.seeds(request)):
        value = request.cookies.get(name, "")
        if len(value) >= _SHORTEST_SECRET and value.isascii():
            return value if name == cookies.GUEST else cookies.hashed(value)[:_SHORTEST_SECRET]
    return None


def _replace_seeds(request: web.Request, response: web.StreamResponse) -> None:
    """Once a guest is stored, they are known by a cookie that no script can read."""
    guest, is_answered = guest_of(request), cookies.GUEST in response.cookies
    if guest.player and not is_answered and request.cookies.get(cookies.GUEST) != guest.secret:
        remember(request, response)
    for name in cookies.seeds(request) if guest.player or is_answered else ():
        response.del_cookie(name)


def _has_its_share(site: Site, address: str | None) -> bool:
    """Whether tables run short and this address has many, so that the rest are for others."""
    share = limits.SHARE_OF_TABLES * site.config.max_tables
    if site.tables.capacity.room - site.opening.total() >= share:
        return False
    tables = site.opening[address] + sum(live.opened_from == address for live in site.tables)
    return max(tables, site.sockets.by_address[address]) >= max(share, limits.CLASSROOM)


def _look_up(db: Connection, secret: str) -> Guest:
    player = players.by_cookie(db, cookies.hashed(secret))
    return Guest(secret, player, tuple(games.in_progress(db, player.id)) if player else ())

"""Who is asking."""

from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy import Connection

from spit.server import limits
from spit.server.errors import Full, TurnedAway
from spit.server.http import cookies
from spit.server.site import SITE, Site
from spit.store import games, players
from spit.store.errors import StoreError
from spit.store.games import Unfinished
from spit.store.players import Player

_SHORTEST_SECRET = 32


@dataclass(frozen=True)
class Guest:
    secret: str
    player: Player | None = None
    """Nothing is stored about a guest until they sit down to a game."""
    unfinished: tuple[Unfinished, ...] = ()
    is_unknown: bool = False
    """The database could not say who this is."""

    @property
    def device(self) -> str:
        return cookies.hashed(self.secret)

    @property
    def game_in_progress(self) -> str | None:
        return self.unfinished[0].id if self.unfinished else None


_GUEST = web.RequestKey("guest", Guest)


def guest_of(request: web.Request) -> Guest:
    return request[_GUEST]


def admit(request: web.Request, *, stores: bool = True, to_play_people: bool = False) -> Guest:
    """The guest, if they may start a game now. `stores`: the game is one that is kept."""
    site, guest = request.app[SITE], guest_of(request)
    now = site.clock.now()
    if not site.new_games.allows(request.remote, now):
        raise TurnedAway(429, "too_fast")
    if stores and guest.player is None and not site.new_guests.allows(request.remote, now):
        raise TurnedAway(429, "too_fast")
    if _has_its_share(site, request.remote):
        raise Full
    if to_play_people and guest.player and guest.player.barred:
        raise TurnedAway(403, "barred")
    return guest


def remember(request: web.Request, response: web.StreamResponse) -> None:
    cookies.set_cookie(request, response, cookies.GUEST, guest_of(request).secret)


@web.middleware
async def recognise(request: web.Request, handler: Handler) -> web.StreamResponse:
    secret = request.cookies.get(cookies.GUEST, "")
    is_ours = len(secret) >= _SHORTEST_SECRET and secret.isascii()
    request[_GUEST] = Guest(secret if is_ours else cookies.new_secret())
    if is_ours and not request.path.startswith(("/static/", "/healthz", "/readyz")):
        try:
            request[_GUEST] = await request.app[SITE].database.read(_look_up, secret)
        except StoreError:
            # A key still opens its seat, so a player who drops during an outage can come back.
            if request.path != "/ws":
                raise
            request[_GUEST] = Guest(secret, is_unknown=True)
    return await handler(request)


def _has_its_share(site: Site, address: str | None) -> bool:
    """When tables run short, the last ones are kept for addresses that have few."""
    cap, sockets = site.config.max_tables, site.sockets_by_address[address]
    has_many = sockets >= max(limits.SHARE_OF_TABLES * cap, limits.CLASSROOM)
    return has_many and site.tables.room < limits.SHARE_OF_TABLES * cap


def _look_up(db: Connection, secret: str) -> Guest:
    player = players.by_device(db, cookies.hashed(secret))
    return Guest(secret, player, tuple(games.in_progress(db, player.id)) if player else ())

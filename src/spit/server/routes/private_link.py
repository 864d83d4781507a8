"""The private link, which carries a player to another device.

A link's secret is worked out from the cookie of the browser that makes it, and from a tag for the
link that it replaces. So a form that is sent twice makes one link, and the page that shows the link
needs only the tag in its address.
"""

import hmac
from base64 import urlsafe_b64encode
from urllib.parse import urlencode

from aiohttp import web
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby.secret import hashed, new_secret
from spit.server.http import cookies
from spit.server.http.answers import see_other
from spit.server.http.error_pages import refusal_in
from spit.server.http.forms import read_form
from spit.server.http.guests import earlier_player, guest_of, player_of
from spit.server.http.links import shareable_address
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import games, players, searches
from spit.store.players import Player

routes = web.RouteTableDef()

_NO_LINK = "none"


@routes.get("/me/link")
async def show_link(request: web.Request) -> web.Response:
    player = guest_of(request).player
    if player is None or player.link_hash is None or "replaces" not in request.query:
        raise web.HTTPSeeOther("/me")
    secret = _secret(request, request.query["replaces"])
    # The secret goes after the #, which browsers never send, so no proxy can log it.
    link = f"{shareable_address(request)}/carry#{secret}"
    is_current = hashed(secret) == player.link_hash
    return render(request, "private-link.html", link=link if is_current else None)


@routes.get("/me/link/replace")
async def ask_before_replacing(request: web.Request) -> web.Response:
    player = guest_of(request).player
    if player is None or player.link_hash is None:
        raise web.HTTPSeeOther("/me")
    return render(request, "replace-link.html", replaces=_tag(player))


@routes.post("/me/link")
async def make_link(request: web.Request) -> web.Response:
    replaces = (await read_form(request)).get("replaces", _NO_LINK)
    link_hash = hashed(_secret(request, replaces))
    site = request.app[SITE]
    if await site.database.write(_set_link, guest_of(request).cookie_hash, replaces, link_hash):
        raise web.HTTPSeeOther(f"/me/link?{urlencode({'replaces': replaces})}")
    raise web.HTTPSeeOther("/me/link/replace")


@routes.get("/carry")
async def offer_to_carry(request: web.Request) -> web.Response:
    status, refused = refusal_in(request)
    return render(request, "carry.html", status, refused=refused)


@routes.post("/carry")
async def carry(request: web.Request) -> web.Response:
    link_hash = hashed((await read_form(request)).get("secret", "").rpartition("#")[2].strip())
    guest = guest_of(request)
    # Sent twice, the form gives the same secret, and so adds one device.
    secret = _derived(f"carry/{guest.secret}", link_hash)
    if guest.player and guest.player.link_hash == link_hash:
        secret = guest.secret
    elif not await request.app[SITE].database.write(players.follow_link, link_hash, hashed(secret)):
        raise RequestError("no_such_link")
    response = see_other("/stats")
    cookies.set_cookie(request, response, cookies.GUEST, secret)
    # There is room to keep one, and a player who has a link of their own needs it less.
    is_replaced = guest.player and secret != guest.secret
    if is_replaced and not (player_of(request).link_hash and await earlier_player(request)):
        cookies.set_cookie(request, response, cookies.EARLIER, guest.secret)
    return response


@routes.post("/carry/back")
async def go_back(request: web.Request) -> web.Response:
    response = see_other("/me")
    if await earlier_player(request):
        cookies.set_cookie(request, response, cookies.GUEST, request.cookies[cookies.EARLIER])
        response.del_cookie(cookies.EARLIER)
    return response


def _tag(player: Player) -> str:
    """Names the player's present link, and opens nothing."""
    return hashed(player.link_hash)[:16] if player.link_hash else _NO_LINK


def _secret(request: web.Request, replaces: str) -> str:
    key = f"private link/{guest_of(request).secret}"
    return _derived(key, f"{player_of(request).id}/{replaces}")


def _derived(key: str, subject: str) -> str:
    digest = hmac.digest(key.encode(), subject.encode(errors="replace"), "sha256")
    return urlsafe_b64encode(digest[:24]).decode()


def _set_link(db: Connection, cookie_hash: str, replaces: str, link_hash: str) -> bool:
    """Says whether this is now the link. It replaces only the one that was asked about."""
    player = players.by_cookie(db, cookie_hash)
    if player and _tag(player) == replaces:
        players.replace_link(db, player.id, link_hash, cookie_hash)
        if player.link_hash:  # a device that is signed out may hold a seat's key, or be seeking
            games.change_keys(db, player.id, hashed(new_secret()))
            searches.stop(db, player.id)
        return True
    return player is not None and player.link_hash == link_hash

"""A player's own name and face."""

from aiohttp import web
from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.lobby.moves import require_unbarred
from spit.lobby.names import FACES, Identity, chosen_name, nickname, shown_name
from spit.server import limits
from spit.server.http.answers import answer, see_other
from spit.server.http.error_pages import KEPT_FIELDS, refusal_in
from spit.server.http.forms import read_form, read_json
from spit.server.http.guests import (
    charge,
    earlier_player,
    guest_of,
    remember,
)
from spit.server.http.languages import language_of
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import players

routes = web.RouteTableDef()

_MOST_CODE_POINTS_KEPT = 250
"""Of a refused name, which has to fit in an address."""


class Choice(Struct):
    """Without a name the player gets a nickname. Without a face they keep their own."""

    name: str | None = None
    face: str | None = None


@routes.get("/me")
async def profile(request: web.Request) -> web.Response:
    player, (status, refused) = guest_of(request).player, refusal_in(request)
    name, face = (player.name, player.face) if player else (None, None)
    is_suggested = False
    if refused and "name" in request.query:
        name, face = request.query["name"], request.query.get("face")
    elif not (player and shown_name(name, player.id)):
        suggested = _nickname(request, face)
        name, face, is_suggested = suggested.name, suggested.face, True
    shown = {"name": name, "face": face, "is_suggested": is_suggested, "refused": refused}
    saved, earlier = "saved" in request.query, await earlier_player(request)
    return render(request, "profile.html", status, saved=saved, earlier=earlier, **shown)


@routes.post("/me")
async def change_by_form(request: web.Request) -> web.Response:
    form = await read_form(request)
    name, face = form.get("name", ""), form.get("face", "")
    request[KEPT_FIELDS] = {"name": name[:_MOST_CODE_POINTS_KEPT], "face": face[:20]}
    await _change(request, Choice(name, face))
    return remember(request, see_other("/me?saved"))


@routes.post("/api/me")
async def change_by_script(request: web.Request) -> web.Response:
    identity = await _change(request, await read_json(request, Choice))
    return remember(request, answer(request, identity))


async def _change(request: web.Request, choice: Choice) -> Identity:
    """Stores the name and the face, and the guest too if they are new."""
    site, guest = request.app[SITE], guest_of(request)
    name = chosen_name(choice.name or "")
    face = choice.face if choice.face in FACES else guest.player.face if guest.player else None
    identity = Identity(name, face or FACES[0]) if name else _nickname(request, face)
    charge(site, guest, limits.NEW_GUESTS)
    await site.database.write(_store, guest.cookie_hash, identity, seconds(site.clock))
    return identity


def _nickname(request: web.Request, face: str | None) -> Identity:
    return nickname(language_of(request), request.app[SITE].world.chance(), face)


def _store(db: Connection, cookie_hash: str, identity: Identity, now: int) -> None:
    player = players.by_cookie(db, cookie_hash) or players.ensure(db, cookie_hash, now)
    players.rename(db, require_unbarred(player).id, identity.name, identity.face)

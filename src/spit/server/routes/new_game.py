"""Starting a game, and taking up an invitation."""

import io
from typing import Annotated, Literal

import msgspec
from aiohttp import web
from sqlalchemy import Connection

from spit.bots.levels import HIGHEST, LOWEST
from spit.clock import seconds
from spit.lobby.codes import read_code
from spit.lobby.names import LONGEST, NameTooLong, clean_name
from spit.rules.house import RulesError, rules_named
from spit.rules.match import SHORT_MATCH_ROUNDS
from spit.server.errors import TurnedAway, read_json
from spit.server.http import cookies
from spit.server.http.guests import Guest, admit, guest_of, remember
from spit.server.live.table import LiveTable
from spit.server.play.new_tables import DAILY_LEVEL, auto_level, open_kept, open_unkept
from spit.server.site import SITE, Site
from spit.store import games, players
from spit.store.games import Occupant, StoredGame
from spit.table.kinds import KINDS
from spit.table.messages import Setup
from spit.table.tutorial import tutorial_start

routes = web.RouteTableDef()

_INVITED_SEAT = 1


class NewGame(msgspec.Struct):
    kind: str = "computer"
    level: Annotated[float, msgspec.Meta(ge=LOWEST, le=HIGHEST)] | Literal["auto"] = "auto"
    short: bool = False
    rules: str = "spit"

    def __post_init__(self) -> None:
        offered = [kind for kind, traits in KINDS.items() if traits.on_request]
        if self.kind not in offered:
            raise ValueError(f"the kind must be one of {', '.join(offered)}")


class Acceptance(msgspec.Struct):
    code: str
    bot: str | None = None
    """The name of the program that will play, if it is not a person."""


@routes.post("/api/games")
async def new_game(request: web.Request) -> web.Response:
    site, wish = request.app[SITE], await read_json(request, NewGame)
    traits = KINDS[wish.kind]
    guest = admit(request, stores=traits.kept, to_play_people=traits.between_people)
    if traits.scripted:
        live, key = open_unkept(site, Setup(wish.kind), guest.device, tutorial_start())
        return web.json_response({"game": live.id, "key": key}, status=201)
    setup = await _setup(site, wish, guest)
    if not traits.kept:
        return _ticket(request, *open_unkept(site, setup, guest.device))
    if begun := await _unfinished(site, guest, wish.kind):
        return _ticket(request, begun, None)
    live, keys = await open_kept(site, setup, [guest.device])
    return _ticket(request, live, keys[0])


@routes.post("/api/join")
async def accept_invitation(request: web.Request) -> web.Response:
    """A POST, so that a chat app which fetches the link for a preview takes no seat."""
    site, guest = request.app[SITE], guest_of(request)
    acceptance = await read_json(request, Acceptance)
    code = read_code(acceptance.code)
    bot = None if acceptance.bot is None else _bot_name(acceptance.bot)
    if not site.wrong_codes.allows(request.remote, site.clock.now()):
        raise TurnedAway(429, "too_many_codes")
    id = code and await site.database.read(games.by_code, code)
    if id:
        site.wrong_codes.refund(request.remote)
    live = await site.tables.find(id) if id else None
    if live is None:
        raise TurnedAway(404, "no_such_code")
    if live.stored.seat_of(guest.player) is not None:
        return _ticket(request, live, None)
    admit(request, to_play_people=True)
    if live.table.game.actions:
        raise TurnedAway(409, "seat_taken", live.id)

    # Until the first spit the seat can be taken back: a link often opens inside a chat app first.
    key = cookies.new_secret()
    live.stored.occupants.pop(_INVITED_SEAT, None)
    live.unseat(_INVITED_SEAT)
    occupant = await site.database.write(
        _seat, live.stored, guest.device, key, bot, seconds(site.clock)
    )
    live.unseat(_INVITED_SEAT)
    live.stored.occupants[_INVITED_SEAT] = occupant
    live.company.introduce()
    return _ticket(request, live, key)


@routes.get("/join/{code:[0-9]{6}}/qr.svg")
async def invitation_picture(request: web.Request) -> web.Response:
    import segno

    picture = io.BytesIO()
    link = f"{shareable_address(request)}/join/{request.match_info['code']}"
    segno.make_qr(link).save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


def shareable_address(request: web.Request) -> str:
    """With `--lan`, a link to 127.0.0.1 would be of no use to a friend."""
    if public_origin := request.app[SITE].config.public_origin:
        return public_origin
    lan_address = request.app[SITE].config.lan_address
    if lan_address and request.host.startswith(("127.", "localhost", "[::1]")):
        return lan_address.rstrip("/")
    return f"{'https' if cookies.is_secure(request) else 'http'}://{request.host[:200]}"


async def _setup(site: Site, wish: NewGame, guest: Guest) -> Setup:
    traits = KINDS[wish.kind]
    if traits.daily:
        return Setup(wish.kind, DAILY_LEVEL)
    try:
        rules = rules_named(wish.rules)
    except RulesError as error:
        raise TurnedAway(400, "bad_rules", str(error)) from None
    rounds = SHORT_MATCH_ROUNDS if wish.short and rules.in_rounds else None
    if not traits.has_computer:
        return Setup(wish.kind, rounds=rounds, rules=rules.name)
    if isinstance(wish.level, str):
        level = await site.database.read(auto_level, guest.player)
        return Setup(wish.kind, level, rounds, auto_level=True, rules=rules.name)
    return Setup(wish.kind, wish.level, rounds, rules=rules.name)


async def _unfinished(site: Site, guest: Guest, kind: str) -> LiveTable | None:
    """A game that has begun is returned to, never thrown away. An unplayed one is replaced."""
    for id in (id for id, its_kind in guest.unfinished if its_kind == kind):
        live = await site.tables.find(id)
        if live is None or live.table.phase == "over":
            continue
        if live.table.game.actions or KINDS[kind].daily or len(live.stored.occupants) > 1:
            return live
        await site.tables.discard(live)
    return None


def _bot_name(typed: str) -> str:
    try:
        return clean_name(typed) or "Bot"
    except NameTooLong:
        raise TurnedAway(
            400, "malformed", f"a bot's name has at most {LONGEST} characters"
        ) from None


def _seat(
    db: Connection, game: StoredGame, device: str, key: str, bot: str | None, now: int
) -> Occupant:
    occupant = Occupant(players.ensure(db, device, now), cookies.hashed(key), bot)
    games.accept_invitation(db, game, _INVITED_SEAT, occupant)
    return occupant


def _ticket(request: web.Request, live: LiveTable, key: str | None) -> web.Response:
    """The key lets a browser that refuses cookies play all the same."""
    response = web.json_response({"game": live.id, "key": key}, status=201 if key else 200)
    remember(request, response)
    return response

"""Starting a game."""

from collections import Counter
from typing import Annotated, Literal

import msgspec
from aiohttp import web

from spit.bots.levels import HIGHEST, LOWEST
from spit.errors import RequestError
from spit.rules.house import RulesError, rules_named
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.server import limits
from spit.server.http.answers import Ticket, answer
from spit.server.http.days import today_of
from spit.server.http.forms import read_json
from spit.server.http.guests import Guest, charge, guest_of, limited, remember
from spit.server.live.table import LiveTable
from spit.server.play.daily import close_earlier_dailies
from spit.server.play.invitations import invite
from spit.server.play.levels import DAILY_LEVEL, auto_level
from spit.server.play.new_games import open_kept, open_unkept, require_share
from spit.server.site import SITE, Site
from spit.table.kinds import KINDS
from spit.table.messages import Setup
from spit.table.tutorial import tutorial_start

routes = web.RouteTableDef()


class NewGame(msgspec.Struct):
    kind: str = "computer"
    level: Annotated[float, msgspec.Meta(ge=LOWEST, le=HIGHEST)] | Literal["auto"] = "auto"
    short: bool = False
    rules: str = "spit"

    def __post_init__(self) -> None:
        offered = [kind for kind, traits in KINDS.items() if traits.on_request]
        if self.kind not in offered:
            raise ValueError(f"the kind must be one of {', '.join(offered)}")


@routes.post("/api/games")
@limited(limits.NEW_GAMES)
async def new_game(request: web.Request) -> web.Response:
    site, wanted = request.app[SITE], await read_json(request, NewGame)
    traits = KINDS[wanted.kind]
    guest = guest_of(request)
    if traits.kept:
        charge(site, guest, limits.NEW_GUESTS)
    require_share(site, guest.address)
    site.opening += (mine := Counter([request.remote]))
    try:
        id, key = await _open(request, wanted, guest)
    finally:
        site.opening -= mine
    site.tables.note_opener(id, request.remote)
    if traits.scripted:  # the tutorial sets no cookie
        return answer(request, Ticket(id, key), 201)
    return remember(request, answer(request, Ticket(id, key), 201 if key else 200))


async def _open(request: web.Request, wanted: NewGame, guest: Guest) -> tuple[str, str | None]:
    """The game's id, and its key unless the guest had that seat already."""
    site, traits = request.app[SITE], KINDS[wanted.kind]
    if traits.scripted:
        live, key = open_unkept(site, Setup(wanted.kind), guest.cookie_hash, tutorial_start())
        return live.id, key
    setup = await _setup(site, wanted, guest)
    if not traits.kept:
        live, key = open_unkept(site, setup, guest.cookie_hash)
        return live.id, key
    if traits.invited:
        return await invite(site, setup, guest.cookie_hash, guest_of(request).nickname)
    today = await today_of(request) if traits.daily else None
    if today:
        guest = await close_earlier_dailies(site, guest, today)
    if begun := await _game_to_return_to(site, guest, wanted.kind):
        return begun.id, None
    return await open_kept(site, setup, guest.cookie_hash, today)


async def _setup(site: Site, wanted: NewGame, guest: Guest) -> Setup:
    traits = KINDS[wanted.kind]
    if traits.daily:
        return Setup(wanted.kind, DAILY_LEVEL)
    try:
        rules = rules_named(wanted.rules)
    except RulesError as error:
        raise RequestError("bad_rules", str(error)) from None
    rounds = SHORT_MATCH_ROUNDS if wanted.short and rules.in_rounds else None
    if not traits.has_computer:
        return Setup(wanted.kind, rounds=rounds, rules=rules.name)
    if isinstance(wanted.level, str):
        level = await site.database.read(auto_level, guest.player)
        return Setup(wanted.kind, level, rounds, auto_level=True, rules=rules.name)
    return Setup(wanted.kind, wanted.level, rounds, rules=rules.name)


async def _game_to_return_to(site: Site, guest: Guest, kind: str) -> LiveTable | None:
    """The guest's unfinished game of this kind. One that nobody would miss is deleted instead."""
    for id in (game.id for game in guest.unfinished if game.kind == kind):
        live = await site.tables.find(id)
        if live is None or live.table.phase == "over":
            continue
        if live.table.game.actions or KINDS[kind].daily:
            return live
        await site.tables.discard(live)
    return None

"""Starting the game that a guest asks for."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection

from spit.bots.levels import HIGHEST, LOWEST
from spit.lobby.moves import seat_players
from spit.lobby.secret import hashed, new_secret
from spit.rules.house import rules_named
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.server import limits
from spit.server.http.answers import Ticket
from spit.server.http.guests import Guest, charge
from spit.server.play.daily import close_earlier_dailies, store_daily
from spit.server.play.invitations import invite
from spit.server.play.levels import DAILY_LEVEL, auto_level
from spit.server.site import Site
from spit.store import daily, players
from spit.store.games import Occupant
from spit.table.kinds import KINDS
from spit.table.messages import Code, Setup
from spit.table.tutorial import tutorial_start


class NewGame(Struct):
    kind: str = "computer"
    level: Annotated[float, Meta(ge=LOWEST, le=HIGHEST)] | Literal["auto"] = "auto"
    short: bool = False
    rules: str = "spit"

    def __post_init__(self) -> None:
        offered = [kind for kind, traits in KINDS.items() if traits.on_request]
        if self.kind not in offered:
            raise ValueError(f"the kind must be one of {', '.join(offered)}")


async def start(site: Site, guest: Guest, wanted: NewGame, local_time: datetime) -> Ticket:
    """Opens the game's table, unless the guest has such a game under way and gets that."""
    traits = KINDS[wanted.kind]
    if traits.kept:
        charge(site, guest, limits.NEW_GUESTS)
    site.require_share(guest.address)
    site.opening += (mine := Counter([guest.address]))
    try:
        setup = await setup_of(site, guest, wanted)
        if traits.invited:
            ticket = await invite(site, guest, setup)
        elif traits.kept:
            ticket = await _open_kept(site, guest, setup, local_time)
        else:
            ticket = _open_unkept(site, guest, setup)
    finally:
        site.opening -= mine
    site.tables.note_opener(ticket.game, guest.address)
    return ticket


async def setup_of(site: Site, guest: Guest, wanted: NewGame) -> Setup:
    kind, traits = wanted.kind, KINDS[wanted.kind]
    if traits.scripted:
        return Setup(kind)
    if traits.daily:
        return Setup(kind, DAILY_LEVEL)
    rules = rules_named(wanted.rules)
    rounds = SHORT_MATCH_ROUNDS if wanted.short and rules.in_rounds else None
    if not traits.has_computer:
        return Setup(kind, rounds=rounds, rules=rules.name)
    if isinstance(wanted.level, str):
        level = await site.database.read(auto_level, guest.player)
        return Setup(kind, level, rounds, auto_level=True, rules=rules.name)
    return Setup(kind, wanted.level, rounds, rules=rules.name)


async def _open_kept(site: Site, guest: Guest, setup: Setup, local_time: datetime) -> Ticket:
    today = None
    if setup.traits.daily:
        today = await site.database.read(daily.today, guest.player_id, local_time)
        guest = await close_earlier_dailies(site, guest, today)
    if begun := await _game_to_return_to(site, guest, setup):
        return Ticket(begun, key=None)
    site.tables.capacity.require_room()
    dealt, key = site.tables.deal(setup), new_secret()

    def store(db: Connection) -> None:
        player = players.ensure(db, guest.cookie_hash, dealt.started_at)
        if today:
            store_daily(db, site, dealt, player, hashed(key), today)
        else:
            seat_players(db, dealt, [Occupant(player, hashed(key))])

    await site.database.write(store)
    return Ticket(dealt.id, key)


async def _game_to_return_to(site: Site, guest: Guest, setup: Setup) -> str | None:
    """The guest's unfinished game of this kind. One that nobody would miss is deleted instead."""
    for id in (game.id for game in guest.unfinished if game.kind == setup.kind):
        live = await site.tables.find(id)
        if live is None or live.table.phase == "over":
            continue
        if live.table.game.actions or setup.traits.daily:
            return id
        await site.tables.discard(live)
    return None


def _open_unkept(site: Site, guest: Guest, setup: Setup) -> Ticket:
    """Opens a game that lives only in memory, in place of the guest's last such game."""
    if earlier := site.unkept_tables.pop(guest.cookie_hash, None):
        earlier.close(Code.NO_SUCH_GAME)
    dealt = site.tables.deal(setup, tutorial_start() if setup.traits.scripted else None)
    key = new_secret()
    game = replace(dealt, occupants={0: Occupant(None, hashed(key))})
    site.unkept_tables[guest.cookie_hash] = site.tables.add(game)
    return Ticket(game.id, key)

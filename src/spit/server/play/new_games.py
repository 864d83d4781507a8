"""Dealing a new game and opening its table."""

import secrets
from dataclasses import replace

from sqlalchemy import Connection

from spit.clock import seconds
from spit.lobby.moves import seat_players
from spit.records.record import Record
from spit.rules.house import rules_named
from spit.rules.position import Position
from spit.server import limits
from spit.server.http import cookies
from spit.server.live.capacity import ServerFull
from spit.server.live.table import LiveTable
from spit.server.play.daily import store_daily
from spit.server.site import Site
from spit.store import players
from spit.store.daily import Today
from spit.store.games import Occupant, StoredGame
from spit.table.messages import Code, Setup


def require_share(site: Site, address: str | None) -> None:
    """Refuses an address that has many tables when they run short, so the rest are for others."""
    site.tables.capacity.make_room()
    share = limits.SHARE_OF_TABLES * site.config.max_tables
    if site.tables.capacity.room - site.opening.total() >= share:
        return
    tables = site.opening[address] + sum(live.opened_from == address for live in site.tables)
    if max(tables, site.sockets.by_address[address]) >= max(share, limits.CLASSROOM):
        limits.ran_out("Tables are running short, so an address that has many gets no more.")
        raise ServerFull


async def open_kept(
    site: Site, setup: Setup, cookie_hash: str, today: Today | None = None
) -> tuple[str, str]:
    """Opens a game for the device's player. With `today`, it is that day's deal."""
    site.tables.capacity.require_room()
    dealt, key = deal_game(site, setup), cookies.new_secret()

    def store(db: Connection) -> None:
        player = players.ensure(db, cookie_hash, dealt.started_at)
        if today:
            store_daily(db, site, dealt, player, cookies.hashed(key), today)
        else:
            seat_players(db, dealt, [Occupant(player, cookies.hashed(key))])

    await site.database.write(store)
    return dealt.id, key


def open_unkept(
    site: Site, setup: Setup, cookie_hash: str, start: Position | None = None
) -> tuple[LiveTable, str]:
    """Opens a game that lives only in memory, in place of the device's last such game."""
    if earlier := site.unkept_tables.pop(cookie_hash, None):
        earlier.close(Code.NO_SUCH_GAME)
    key = cookies.new_secret()
    game = replace(
        deal_game(site, setup, start), occupants={0: Occupant(None, cookies.hashed(key))}
    )
    live = site.unkept_tables[cookie_hash] = site.tables.add(game)
    return live, key


def deal_game(site: Site, setup: Setup, start: Position | None = None) -> StoredGame:
    opening = start or site.world.deal(site.world.chance(), rules_named(setup.rules))
    id = secrets.token_urlsafe(9)
    return StoredGame(id, setup, Record(opening), seconds(site.clock), owner=site.ownership.node)

"""Dealing a new game and opening its table."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.records.record import Record
from spit.rules.house import rules_named
from spit.rules.position import Position
from spit.server.http import cookies
from spit.server.live.table import LiveTable
from spit.server.play.daily import store_daily
from spit.server.site import Site
from spit.store import games, players
from spit.store.daily import Today
from spit.store.games import Occupant, StoredGame
from spit.table.messages import Code, Setup


async def open_kept(
    site: Site, setup: Setup, devices: Sequence[str], today: Today | None = None
) -> tuple[LiveTable, list[str]]:
    """Stores a new game with these devices' players in its seats. Gives the key to each seat.

    With `today`, it is that day's deal.
    """
    site.tables.capacity.require_room()
    dealt, keys = deal_game(site, setup), [cookies.new_secret() for _ in devices]

    def store(db: Connection) -> StoredGame:
        seated = [players.ensure(db, device, dealt.started_at) for device in devices]
        occupants = {seat: Occupant(seated[seat], cookies.hashed(k)) for seat, k in enumerate(keys)}
        game = replace(dealt, occupants=occupants)
        if today:
            return store_daily(db, site, game, seated[0].id, today)
        games.create(db, game)
        return game

    return await add_stored(site, await site.database.write(store)), keys


def open_unkept(
    site: Site, setup: Setup, device: str, start: Position | None = None
) -> tuple[LiveTable, str]:
    """Opens a game that lives only in memory, in place of the device's last such game."""
    if earlier := site.unkept_tables.pop(device, None):
        earlier.close(Code.NO_SUCH_GAME)
    key = cookies.new_secret()
    game = replace(
        deal_game(site, setup, start), occupants={0: Occupant(None, cookies.hashed(key))}
    )
    live = site.unkept_tables[device] = site.tables.add(game)
    return live, key


def deal_game(site: Site, setup: Setup, start: Position | None = None) -> StoredGame:
    opening = start or site.world.deal(site.world.chance(), rules_named(setup.rules))
    id = secrets.token_urlsafe(9)
    return StoredGame(id, setup, Record(opening), seconds(site.clock), owner=site.ownership.node)


async def add_stored(site: Site, game: StoredGame) -> LiveTable:
    try:
        return site.tables.add(game)
    except RequestError:  # the last room was taken while this game was being stored
        await site.database.write(games.discard, game)
        raise

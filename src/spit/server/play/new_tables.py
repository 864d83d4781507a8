"""Opening a table of each kind. Each gives the table, and the key to each guest's seat."""

import secrets
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace
from sqlalchemy import Connection

from spit.clock import seconds
from spit.coach.auto_level import Played, next_level
from spit.lobby.codes import new_code
from spit.records.record import Record
from spit.rules.deal import Deal, shuffled
from spit.rules.house import rules_named
from spit.rules.position import Position
from spit.server import limits
from spit.server.errors import TurnedAway
from spit.server.http import cookies
from spit.server.live.table import LiveTable
from spit.server.site import Site
from spit.store import daily, games, history, players
from spit.store.games import Occupant, StoredGame
from spit.store.players import Player
from spit.table.messages import Code, Setup

DAILY_LEVEL = 4
GAMES_FOR_AUTO_LEVEL = 25


async def open_kept(
    site: Site, setup: Setup, devices: Sequence[str]
) -> tuple[LiveTable, list[str]]:
    site.tables.check_room()
    game, keys = _new_game(site, setup), [cookies.new_secret() for _ in devices]
    today = site.clock.date_time().date()

    def store(db: Connection) -> None:
        for seat, (device, key) in enumerate(zip(devices, keys, strict=True)):
            player = players.ensure(db, device, game.started_at)
            game.occupants[seat] = Occupant(player, cookies.hashed(key))
        if setup.traits.daily:
            _store_daily(db, site, game, player, today)
            return
        if setup.traits.invited:
            game.code = _free_code(db)
        games.create(db, game)

    await site.database.write(store)
    return await _lay(site, game), keys


def open_unkept(
    site: Site, setup: Setup, device: str, start: Position | None = None
) -> tuple[LiveTable, str]:
    """A device has one such table at a time."""
    if earlier := site.unkept_tables.pop(device, None):
        site.tables.free(earlier)
    game, key = _new_game(site, setup, start), cookies.new_secret()
    game.occupants[0] = Occupant(None, cookies.hashed(key))
    live = site.unkept_tables[device] = site.tables.lay(game, paused=setup.traits.starts_paused)
    return live, key


async def open_rematch(site: Site, earlier: LiveTable) -> LiveTable:
    """The same seats and keys, with the score carried on."""
    site.tables.check_room()
    setup, winner = earlier.table.setup, earlier.table.game.position.winner
    score = (setup.score[0] + (winner == 0), setup.score[1] + (winner == 1))
    game = _new_game(site, replace(setup, score=score))

    def store(db: Connection) -> None:
        for seat, before in earlier.stored.occupants.items():
            player = before.player and players.by_id(db, before.player.id)
            if player is None or player.barred:
                raise TurnedAway(404, Code.NO_SUCH_GAME)
            game.occupants[seat] = before._replace(player=player)
        games.create(db, game)

    await site.database.write(store)
    return await _lay(site, game)


def auto_level(db: Connection, player: Player | None) -> float:
    recent = history.finished(db, player.id, 2 * GAMES_FOR_AUTO_LEVEL) if player else []
    telling = [
        past
        for past in recent
        if past.setup.traits.sets_level
        and not past.relaxed
        and rules_named(past.setup.rules).is_even
    ]
    oldest_first = reversed(telling[:GAMES_FOR_AUTO_LEVEL])
    return next_level(
        [Played(p.setup.level, p.won, p.pace_ms, p.setup.auto_level) for p in oldest_first]
    )


def _new_game(site: Site, setup: Setup, start: Position | None = None) -> StoredGame:
    opening = start or site.world.deal(site.world.chance(), rules_named(setup.rules))
    id = secrets.token_urlsafe(9)
    return StoredGame(id, setup, Record(opening), seconds(site.clock), owner=site.tables.node)


async def _lay(site: Site, game: StoredGame) -> LiveTable:
    try:
        return site.tables.lay(game)
    except TurnedAway:  # the last table was taken while this game was being stored
        await site.database.write(games.discard, game)
        raise


def _store_daily(db: Connection, site: Site, game: StoredGame, player: Player, today: date) -> None:
    game.day = today.isoformat()
    game.record = Record(Deal(daily.pack_of(db, today, lambda: shuffled(site.world.chance()).pack)))
    games.create(db, game)
    daily.enter(db, today, player.id, game.id)


def _free_code(db: Connection) -> str:
    if games.count_invitations(db) >= limits.OPEN_INVITATIONS:
        raise TurnedAway(503, Code.SERVER_FULL)
    while games.by_code(db, code := new_code()):
        pass
    return code

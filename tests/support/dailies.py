"""Playing the daily deal over a real socket."""

import msgspec

from spit.clock import seconds
from spit.rules import legal_moves
from spit.server.http.cookies import hashed
from spit.server.site import SITE
from spit.store import daily, games, players
from spit.store.schema import daily_tries
from spit.table.computer import request_for
from spit.table.messages import Update
from tests.support.history import played, store_game
from tests.support.visits import DAY_MS, begun


async def daily_with_a_card(http, clock):
    """Begins today's deal, and plays until the player has put a card on a pile."""
    client = await _begun(http, clock)
    while not await _act(client, clock):
        pass
    return client


async def daily_won(http, clock):
    client = await _begun(http, clock)
    while client.update["phase"] != "over":
        await _act(client, clock)
    assert client.update["result"]["winner"] == 0
    return client


def timed_daily(host, secret, ms):
    """Stores a first try at today's deal that was won in this time."""
    today = daily.Today(host.clock.date_time().date(), host.clock.date_time())
    with host.site.database.transaction() as db:
        game = store_game(db, hashed(secret), played(0), seconds(host.clock))
        player = players.by_cookie(db, hashed(secret))
        games.change(db, game, day=today.day.isoformat())
        daily.enter(db, today, player.id, game)
        db.execute(daily_tries.update().where(daily_tries.c.game == game).values(ms=ms))
        daily.extend_streaks(db, [game])
        daily.count_time(db, today.day.isoformat(), ms, 1)
    return game


def next_day(clock, days=1):
    """Moves the date on, without running the timers in between."""
    clock.leap(days * DAY_MS)


async def _act(client, clock):
    """Does the next thing that the player can, and says whether that was to play a card."""
    update = msgspec.convert(client.update, Update)
    plays = legal_moves.plays(update.view, 0) if update.phase == "race" else []
    moves = legal_moves.uncovering_moves(update.view, 0) if update.phase == "race" else []
    if plays or moves:
        client.last_n += 1
        request = request_for((plays or moves)[0], update, client.last_n)
        await client.socket.send_json(msgspec.to_builtins(request))
    elif update.phase == "ready" and not update.ready[0]:
        await client.ask("ready")
    else:
        clock.advance(500)
    await client.catch_up()
    await client.site.tasks.finish()
    await client.catch_up()
    return bool(plays)


async def _begun(http, clock):
    client = await begun(http, clock, kind="daily")
    client.site = http.app[SITE]
    return client

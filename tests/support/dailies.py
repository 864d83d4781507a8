"""Playing the daily deal over a real socket."""

import re

import msgspec

from spit.clock import seconds
from spit.lobby import friendship
from spit.lobby.secret import hashed
from spit.rules import legal_moves
from spit.server.site import SITE
from spit.store import daily, games, players
from spit.store.schema import daily_tries
from spit.table.computer import request_for
from spit.table.messages import Update
from tests.support.history import played, store_game
from tests.support.visits import DAY_MS, begun, text_of


async def daily_with_a_card(http, clock):
    """Begins today's deal, and plays until the player has put a card on a pile."""
    client = await _begun(http, clock)
    while not await _act(client, clock):
        pass
    return client


async def daily_won(http, clock, think_ms=0):
    """With no time to think, the time is one that no person could make."""
    client = await _begun(http, clock)
    while client.update["phase"] != "over":
        if think_ms:
            clock.advance(think_ms)
            await client.catch_up()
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


def add_daily_friend(host, secret):
    """Gives the player a friend, and both a time among ten others. Gives the friend's id."""
    times = {secret: 44_800, "nani": 39_200} | {f"other {n}": 41_000 + 3000 * n for n in range(10)}
    for each, ms in times.items():
        timed_daily(host, each, ms)
    with host.site.database.transaction() as db:
        ids = [players.by_cookie(db, hashed(each)).id for each in (secret, "nani")]
        players.change(db, ids[1], name="नानी", face="bun")
        for pair in (ids, ids[::-1]):
            friendship.give_order(db, *pair, "add", seconds(host.clock))
    return ids[1]


async def streak_shown(http):
    found = re.search(r'id="streak">(\d+) day', await text_of(http, "/daily"))
    return int(found[1]) if found else 0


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

"""Giving a player today's deal, and closing one that an earlier day left unfinished."""

from dataclasses import replace

from sqlalchemy import Connection

from spit.clock import seconds
from spit.jobs.storing import closing_of
from spit.lobby.moves import seat_players
from spit.records.record import Record
from spit.rules.actions import End
from spit.rules.deal import Deal, shuffled
from spit.server.http.guests import Guest
from spit.server.site import Site
from spit.store import daily, games, results
from spit.store.daily import Today
from spit.store.games import Occupant, StoredGame
from spit.store.players import Player
from spit.table.game import Game
from spit.table.messages import Code


def store_daily(
    db: Connection, site: Site, game: StoredGame, player: Player, key_hash: str, today: Today
) -> None:
    """Seats the player at the game, with the day's cards in place of its own."""
    pack = daily.pack_of(db, today.day, lambda: shuffled(site.world.chance()).pack)
    game = replace(game, day=today.day.isoformat(), record=Record(Deal(pack)))
    seat_players(db, game, [Occupant(player, key_hash)])
    daily.enter(db, today, player.id, game.id)


async def close_earlier_dailies(site: Site, guest: Guest, today: Today) -> Guest:
    """Closes the guest's daily deals of earlier days, and gives the guest without them."""
    closed = set()
    for id in (game.id for game in guest.unfinished if game.traits.daily):
        live = await site.tables.find(id)
        if live is None or live.stored.day == today.day.isoformat():
            continue
        closed.add(id)
        if live.table.phase == "over":  # today's streak follows from its result
            await site.journal.catch_up_on(id)
        else:
            live.close(Code.NO_SUCH_GAME)
            await _close(site, live.stored, live.table.game)
    return replace(guest, unfinished=tuple(g for g in guest.unfinished if g.id not in closed))


async def _close(site: Site, stored: StoredGame, played: Game) -> None:
    """Keeps the game as one that was not finished, or deletes it if its player played no card."""
    if not daily.has_a_card_played(played.actions):
        await site.database.write(games.discard, stored)
        return
    game = Game(played.record, stored.setup, played.position)
    game.act(End(1, daily.NOT_FINISHED), game.actions[-1].ms)
    record, now = game.record, seconds(site.clock)
    closing = await site.workers.for_a_table(closing_of, record, stored.setup)

    def store(db: Connection) -> None:
        assert game.result is not None
        games.check_owner(db, stored)
        results.finish(db, stored.id, stored.setup, record, game.result, now, closing)

    await site.database.write(store)

"""What a game takes on the disk, and what a result costs a tournament: python -m benchmarks.storage

Games are simulated between levels 6 to 9, and go through the journal's two transactions.
"""

import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from spit.jobs.storing import closing_of
from spit.lobby import tournament_games
from spit.lobby.ratings import Conduct
from spit.records.record import Record
from spit.server.live import transactions
from spit.server.live.snapshots import Ending, Progress
from spit.sim.game import play_game
from spit.store import games, players, tournaments
from spit.store.database import Database
from spit.store.games import Batch, Occupant, StoredGame
from spit.table.messages import Setup
from spit.tournament import running
from spit.tournament.messages import standings_of
from tests.support.costs import bytes_on_disk, statements
from tests.support.services import Postgres
from tests.support.tournaments import round_robin_after

USUAL_ACTIONS = range(560, 760)
GAMES, SIMULATED = 1000, 80
ENTRANTS = 200
CONDUCT = (Conduct(None, False),) * 2


def bytes_a_game(database, played):
    """Each is written in two batches, and then finished."""
    random, closings = Random(1), [closing_of(each.record, Setup()) for each in played]
    with database.transaction() as db:
        before = bytes_on_disk(db)
    for number in range(GAMES):
        game, id = played[number % len(played)], random.randbytes(6).hex()
        with database.transaction() as db:
            seat = Occupant(players.ensure(db, str(number // 20), 0), random.randbytes(32).hex())
            games.create(
                db, stored := StoredGame(id, Setup(), Record(game.record.opening), 0, {0: seat})
            )
            for first in (0, 3):
                batch = Batch(id, first, game.record.actions[first : first + 3], ())
                transactions.append(db, [Progress(batch, 0, False)], again=False)
            ending = Ending(replace(stored, record=game.record), game.result, CONDUCT, 0)
            transactions.finish(db, ending, closings[number % len(played)])
    with database.transaction() as db:
        return (bytes_on_disk(db) - before) / GAMES


def costs_of_a_round(database, rounds, won):
    """For each result: the bytes sent, and the CPU ms for it and for a tick's work after it."""
    tournament, id, costs = round_robin_after(ENTRANTS, rounds), str(rounds), []
    with database.transaction() as db:
        tournament.organisers = []
        for number, entrant in enumerate(tournament.entrants):
            entrant.player = players.ensure(db, str(number), 0).id
        tournaments.create(db, tournaments.Stored(id, None, 0, tournament), 0)
    for pairing in tournament.playing[:40]:
        game, began = (
            StoredGame(pairing.game, Setup(), won.record, 0, tournament=id),
            time.process_time(),
        )
        with statements() as sent, database.transaction() as db:
            tournament_games.score(db, game, won.result, CONDUCT, 0, interrupted=False)
        scored = time.process_time()
        with database.transaction() as db:
            stored = tournaments.load(db, id)
            running.advance(stored.tournament, 1000, range(ENTRANTS))
            tournaments.save(db, stored, 0)
        standings_of(id, stored.tournament, range(ENTRANTS))
        size = sum(len(str(values)) for _, values in sent)
        costs.append((size, 1000 * (scored - began), 1000 * (time.process_time() - scored)))
    return [median(column) for column in zip(*costs, strict=True)]


def report(name, database, played):
    print(f"{name}: {bytes_a_game(database, played):,.0f} bytes a game")
    for rounds in (0, ENTRANTS - 3):
        size, result_ms, tick_ms = costs_of_a_round(database, rounds, played[0])
        costs = f"{size:,.0f} bytes and {result_ms:.1f} ms a result, {tick_ms:.1f} ms a tick"
        print(f"  a round robin of {ENTRANTS} in round {rounds + 1}: {costs}", flush=True)


if __name__ == "__main__":
    simulated = (play_game(f"storage/{n}", (6 + n % 4, 8)) for n in range(SIMULATED))
    usual = [each for each in simulated if len(each.record.actions) in USUAL_ACTIONS]
    print(f"{len(usual)} games of {mean(len(each.record.actions) for each in usual):.0f} actions")
    with TemporaryDirectory() as data, Postgres() as postgres:
        for name, url in (("SQLite", None), ("PostgreSQL", postgres.new_database())):
            with closing(Database(Path(data), url)) as database:
                report(name, database, usual)

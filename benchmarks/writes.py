"""How many of the journal's rows PostgreSQL takes: python -m benchmarks.writes

Games are written in turn as a busy node writes them, and each game's rows are deleted at its end.
The server is the tests' own, but with fsync on.
"""

import time
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
from sqlalchemy import delete

from spit.records.record import Record, Timed
from spit.rules.actions import Play
from spit.rules.deal import shuffled
from spit.server.live import transactions
from spit.server.live.snapshots import Progress
from spit.store import games, schema
from spit.store.database import Database
from spit.table.messages import Setup
from tests.support.services import Postgres

GAMES = 2000
ROWS_A_GAME = 100
ROWS_A_WRITE = 100
THREE_ACTIONS = [Timed(123_456, Play(0, 2, 1))] * 3


class Durable(Postgres):
    def command(self):
        return [*super().command(), "-c", "fsync=on"]

    def cpu_s(self):
        main = psutil.Process(self.process.pid)
        return sum(sum(each.cpu_times()[:4]) for each in (main, *main.children()))


def write_every_game(database, ids):
    for number in range(ROWS_A_GAME):
        for first in range(0, GAMES, ROWS_A_WRITE):
            batches = [
                games.Batch(id, number, THREE_ACTIONS, ()) for id in ids[first:][:ROWS_A_WRITE]
            ]
            with database.transaction("locking") as db:
                transactions.append(db, [Progress(b, 0, False) for b in batches], again=False)
    deleted = 0
    for id in ids:
        with database.transaction() as db:
            deleted += db.execute(delete(schema.batches).filter_by(game=id)).rowcount
    return deleted


if __name__ == "__main__":
    with Durable() as postgres, closing(Database(Path(), postgres.new_database())) as database:
        random = Random(1)
        ids = [random.randbytes(6).hex() for _ in range(GAMES)]
        with database.transaction() as db:
            for id in ids:
                games.create(db, games.StoredGame(id, Setup(), Record(shuffled(random)), 0))
        cpu_s, began = postgres.cpu_s(), time.perf_counter()
        rows = write_every_game(database, ids)
        cpu_s, seconds = postgres.cpu_s() - cpu_s, time.perf_counter() - began
    assert rows == GAMES * ROWS_A_GAME
    print(f"{rows} rows, written and deleted: {rows / seconds:.0f} a second on one connection,")
    print(f"and {rows / cpu_s:.0f} for each second of PostgreSQL's CPU.")

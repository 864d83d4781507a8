"""What a long history costs: python -m benchmarks.history"""

import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from spit.records.record import Record
from spit.server.http.cookies import hashed, new_secret
from spit.table.game import Game
from spit.table.messages import Setup
from tests.support.history import played, store_game
from tests.support.host import Host

REQUESTS = 60


def one_round(number):
    """Short games fill the database sooner, and these pages never read a game's log."""
    record = played(number).record
    game = Game(Record(record.opening), Setup("practice"))
    for ms, action in record.actions:
        game.act(action, ms)
    return game


def fill(host, count):
    secret, samples = new_secret(), [one_round(number) for number in range(4)]
    with host.site.database.transaction() as db:
        for number in range(count):
            store_game(
                db, hashed(secret), samples[number % 4], number, Setup(level=1 + number % 20)
            )
    return secret


def cost_ms(host, secret, path):
    started = time.perf_counter()
    page = urlopen(Request(host.url + path, headers={"Cookie": f"spit_guest={secret}"})).read()
    assert b'class="games"' in page
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        hosts = [Host(Path(data) / str(count)) for count in (1000, 10_000)]
        sites = list(zip(hosts, map(fill, hosts, (1000, 10_000)), strict=True))
        for path in ("stats", "games", "games?before=30"):
            costs = [[cost_ms(*site, path) for site in sites] for _ in range(REQUESTS)]
            few, many = map(median, zip(*costs, strict=True))
            print(f"/{path}: {few:.1f} ms at 1,000, {many:.1f} at 10,000: {many / few:.2f} times")

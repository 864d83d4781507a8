"""Clearing one's data. What is deleted leaves the disk while the server runs."""

import sqlite3
from contextlib import closing

from spit.clock import seconds
from spit.lobby.secret import hashed
from spit.records.write import record_text
from spit.server.process.housekeeping import DAY_S, EVERY_MS
from spit.server.site import SITE
from spit.store import players, sqlite
from tests.support.client import new_game
from tests.support.history import played, store_game
from tests.support.uploads import open_file
from tests.support.visits import files_holding, secret_of

NAME = "प्रिया Verma"


def give_a_past(site, device, at):
    """Gives what could be found of the player on the disk."""
    with site.database.transaction() as db:
        games = [store_game(db, device, played(n % 2), at) for n in range(8)]
        player = players.by_cookie(db, device).id
        players.change(db, player, name=NAME)
    return [NAME, player, device, *games]


def left_in(folder, traces):
    return [trace for trace in traces if files_holding(folder, trace)]


async def test_what_a_player_clears_is_gone_from_the_disk_at_once(http, site, tmp_path):
    await new_game(http)
    traces = give_a_past(site, hashed(secret_of(http)), 0)
    assert left_in(tmp_path, traces) == traces
    await http.post("/api/clear")
    assert left_in(tmp_path, traces) == []


async def test_what_retention_deletes_is_gone_from_the_disk(serve, clock, tmp_path):
    site = (await serve(keep_guests_days=2)).app[SITE]
    traces = give_a_past(site, "an old device", seconds(clock) - 3 * DAY_S)
    clock.advance(EVERY_MS)
    await site.tasks.finish()
    assert left_in(tmp_path, traces) == []


async def test_a_long_read_only_puts_it_off(http, site, clock, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_SCRUB_PATIENCE_S", 0)
    await new_game(http)
    traces = give_a_past(site, hashed(secret_of(http)), 0)
    with closing(sqlite3.connect(sqlite.database_file(tmp_path))) as backup:
        backup.executescript("BEGIN; SELECT * FROM players")
        assert (await http.post("/api/clear")).status == 200
    assert NAME in left_in(tmp_path, traces)
    clock.advance(EVERY_MS)
    await site.tasks.finish()
    assert left_in(tmp_path, traces) == []


async def test_clearing_takes_an_opened_record_with_it(http, site):
    await new_game(http)
    opened = await open_file(http, record_text(played(0).record).encode())
    await http.post("/api/clear")
    assert (await http.get(opened.url.path)).status == 404


async def test_clearing_is_answered_in_the_players_language_and_leaves_no_cookie(http):
    await http.get("/privacy?lang=hi")
    answer = await http.post("/privacy/clear")
    assert answer.headers["Content-Language"] == "hi"
    assert len(http.session.cookie_jar) == 0

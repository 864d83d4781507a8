import shutil
from contextlib import closing
from pathlib import Path

from aiohttp import ClientSession
from sqlalchemy import select

from spit.lobby.secret import hashed
from spit.store import players, schema
from spit.store.database import Database, database_file
from spit.store.reports import Report, store_report
from tests.support.formats import database_of_format
from tests.support.history import played, store_game
from tests.support.nodes import running_cluster
from tests.support.process import serving, spit

FIRST_FORMAT = Path(__file__).parents[1] / "store/format-0001.sqlite3"
SECRET = "s" * 40


def everything(database):
    tables = schema.metadata.sorted_tables
    with closing(database), database.transaction("read") as db:
        return {table.name: sorted(db.execute(select(table)), key=repr) for table in tables}


async def test_one_command_moves_a_site_whole_and_every_page_then_works(tmp_path, postgres):
    shutil.copy(FIRST_FORMAT, database_file(tmp_path))
    with closing(Database(tmp_path)) as database, database.transaction() as db:
        game = store_game(db, hashed(SECRET), played(0), 1_900_000_000)
        players.change(db, players.by_cookie(db, hashed(SECRET)).id, name="नवीन")
        store_report(db, Report("2030-01-15", "0.1", "hi", "पत्ता अटक गया"))
    where = ("--data", tmp_path, "--database-url", url := postgres.new_database())

    with serving("serve", "--port", 0, "--data", tmp_path):
        assert "Stop the server first" in spit("move-to-postgres", *where).stderr
    assert "Copied everything" in spit("move-to-postgres", *where).stdout
    assert everything(Database(tmp_path, url)) == everything(Database(tmp_path))
    assert "पत्ता अटक गया" in spit("reports", "--database-url", url).stdout
    assert "holds a site already" in spit("move-to-postgres", *where).stderr

    with running_cluster(tmp_path, postgres, url) as cluster:
        async with ClientSession(cluster.url, cookies={"spit_guest": SECRET}) as http:
            for path in ("", "games", f"games/{game}", "daily", "leaderboard", "privacy/export"):
                assert (await http.get(f"/{path}")).status == 200, path
            assert "नवीन" in await (await http.get("/stats")).text()
            assert (await http.post("/privacy/clear")).ok
        assert cluster.rows(f"SELECT * FROM games WHERE id = '{game}'") == []


def test_two_nodes_that_start_together_migrate_once(tmp_path, postgres):
    """A second run of any migration would fail, and stop its node."""
    url = database_of_format(postgres, "0001")
    with running_cluster(tmp_path, postgres, url) as cluster:
        assert cluster.rows("SELECT * FROM alembic_version") == [(schema.REVISION,)]

"""Nothing is migrated under a server of an earlier release. A connection stands in for one."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import psycopg
import pytest

from spit.store.database import Database, database_file
from spit.store.errors import StoreError, Unreachable
from spit.store.schema import REVISION
from tests.support.formats import database_of_format

RELEASED = Path(__file__).parents[1] / "release/fixtures/data/spit.sqlite3"


def format_of(connection):
    return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_others_can_use_the_file_once_it_is_migrated(tmp_path, journal):
    with closing(sqlite3.connect(shutil.copy(RELEASED, database_file(tmp_path)))) as earlier:
        earlier.execute(f"PRAGMA journal_mode = {journal}")
    with closing(Database(tmp_path)), closing(sqlite3.connect(database_file(tmp_path))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert format_of(other) == REVISION


def test_an_upgrade_is_logged_since_it_can_take_long(tmp_path, caplog):
    caplog.set_level("INFO", "spit")
    shutil.copy(RELEASED, database_file(tmp_path))
    for _ in range(2):
        Database(tmp_path).close()
    assert [record.event for record in caplog.records] == ["upgrading"]


def test_a_file_that_an_earlier_server_has_open_is_left_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.dbapi2.connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(shutil.copy(RELEASED, database_file(tmp_path)))) as server:
        server.execute("PRAGMA journal_mode = WAL")
        before = format_of(server)
        with pytest.raises(StoreError, match="earlier release"):
            Database(tmp_path)
        assert format_of(server) == before


def test_a_node_waits_until_those_of_an_earlier_release_have_stopped(tmp_path, postgres):
    url = database_of_format(postgres, "0009")
    with psycopg.connect(url, autocommit=True) as node:
        node.execute("INSERT INTO nodes VALUES ('id', '127.0.0.1:7749', '', 0, %s)", [2**62])
        with pytest.raises(Unreachable, match=r"earlier release.*127\.0\.0\.1:7749"):
            Database(tmp_path, url)
        assert format_of(node) == "0009"
        node.execute("UPDATE nodes SET seen_at_ms = extract(epoch FROM now()) * 1000 - 6000")
        Database(tmp_path, url).close()
        assert format_of(node) == REVISION

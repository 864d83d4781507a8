import os
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from spit.records.logged import logged
from spit.store import games, history, players, sqlite
from spit.store.backup import back_up
from spit.store.database import Database, database_file
from spit.store.errors import StoreError
from tests.support.costs import counting_steps
from tests.support.history import played, store_game


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


def from_the_future(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")


def scribbled_on(path):
    with path.open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 9000)


def someone_elses(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (from_the_future, "comes from a newer release"),
        (scribbled_on, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: path.write_text("dear diary" * 100), "is damaged"),
        (someone_elses, "is not a Spit database"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_untouched(tmp_path, spoil, message):
    Database(tmp_path).close()
    spoil(database_file(tmp_path))
    before = database_file(tmp_path).read_bytes()
    with pytest.raises(StoreError, match=message):
        Database(tmp_path)
    assert database_file(tmp_path).read_bytes() == before


@pytest.fixture
def large(monkeypatch):
    """Has any file count as a large one."""
    monkeypatch.setattr(sqlite, "_LARGEST_CHECKED_AT_START", 0)


def with_many_games(data, count):
    with closing(Database(data)) as database, database.transaction() as db:
        return [store_game(db, "device", played(0), 0) for _ in range(count)]


def test_a_start_reads_as_much_of_a_large_database_as_of_a_larger_one(tmp_path, large):
    def steps_to_start(count):
        with_many_games(tmp_path, count)
        with counting_steps() as steps:
            Database(tmp_path).close()
        return steps.count

    assert steps_to_start(1) == steps_to_start(20)


def test_damage_deep_in_the_file_is_named_by_a_backup_and_by_whatever_meets_it(tmp_path, large):
    ids, path = with_many_games(tmp_path, 20), database_file(tmp_path)
    content = bytearray(path.read_bytes())
    page = content.rindex(logged(played(0).record).packed[:20]) // 4096 * 4096
    content[page : page + 4096] = b"\xff" * 4096
    path.write_bytes(content)
    damaged = re.escape(f"{path} is damaged")
    with pytest.raises(StoreError, match=damaged):
        back_up(tmp_path, tmp_path / "copy")
    assert (path.read_bytes(), [*tmp_path.iterdir()]) == (content, [path])
    with (
        closing(Database(tmp_path)) as database,
        pytest.raises(StoreError, match=damaged),
        database.transaction() as db,
    ):
        for id in ids:
            games.load_unread(db, id)


def test_a_large_file_that_is_cut_short_is_still_named_at_the_start(tmp_path, large):
    with_many_games(tmp_path, 5)
    os.truncate(database_file(tmp_path), database_file(tmp_path).stat().st_size - 4096)
    with pytest.raises(StoreError, match="is damaged"):
        Database(tmp_path)


def test_a_backup_finds_damage_that_copying_would_not_meet(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(database_file(tmp_path))) as db:
        db.executescript("""CREATE TABLE lost (page); PRAGMA writable_schema = ON;
            DELETE FROM sqlite_master WHERE name = 'lost'""")
    with pytest.raises(StoreError, match="is damaged"):
        back_up(tmp_path, tmp_path / "copy")


def test_a_read_only_database_is_named(database, tmp_path, monkeypatch):
    with pytest.raises(StoreError, match="is read-only"), database.transaction() as db:
        db.exec_driver_sql("PRAGMA query_only = ON")
        players.ensure(db, "device", 0)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any file
    with pytest.raises(StoreError, match="is read-only"):
        Database(tmp_path)


def test_a_full_disk_is_named_and_loses_nothing(database):
    with database.transaction() as db:
        kept = store_game(db, "device", played(0), 0)
    with pytest.raises(StoreError, match="the disk is full"), database.transaction() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1")
        for _ in range(5):
            store_game(db, "device", played(1), 0)
    with database.transaction() as db:
        assert [
            past.game for past in history.finished(db, players.by_cookie(db, "device").id, 9)
        ] == [kept]


async def test_a_full_disk_is_logged_once_even_if_nobody_tells_of_the_error(database, caplog):
    def overfill(db):
        db.exec_driver_sql("PRAGMA max_page_count = 1")
        for _ in range(5):
            store_game(db, "device", played(0), 0)

    for _ in range(3):
        with pytest.raises(StoreError):
            await database.write(overfill)
    assert [record.event for record in caplog.records] == ["disk_full"]


@pytest.mark.parametrize(("found", "left"), [(None, 0o600), (0o644, 0o600), (0o640, 0o640)])
def test_other_users_of_the_machine_cannot_read_the_database(tmp_path, found, left):
    tmp_path.chmod(0o755)
    if found:
        Database(tmp_path).close()
        database_file(tmp_path).chmod(found)
    with closing(Database(tmp_path)) as database, database.transaction() as db:
        players.ensure(db, "device", 0)
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [left] * 3


def test_a_restored_backup_is_not_mixed_with_what_a_killed_server_left(database, tmp_path):
    (restored := tmp_path / "restored").mkdir()
    back_up(tmp_path, database_file(restored))
    with database.transaction() as db:
        players.ensure(db, "since the backup", 0)
    left = shutil.copy(tmp_path / "spit.sqlite3-wal", restored / "spit.sqlite3-wal")
    with pytest.raises(StoreError, match="-wal belongs to another database"):
        Database(restored)
    left.unlink()
    with closing(Database(restored)) as whole, whole.transaction() as db:
        assert db.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        assert players.by_cookie(db, "since the backup") is None

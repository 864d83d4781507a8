"""`spit backup` notes its time, and keeps a folder of daily backups to their days."""

import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from spit.cli import main
from spit.store import backup_notes
from spit.store.backup_folder import dated_name
from spit.store.database import Database, database_file


@pytest.fixture
def data(tmp_path):
    Database(tmp_path / "data").close()
    return tmp_path / "data"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def back_up(data, *arguments):
    return CliRunner().invoke(main, ["backup", "--data", str(data), *map(str, arguments)])


def noted(data, days_later=0):
    with closing(Database(data)) as database, database.transaction("read") as db:
        now = int(time.time()) + days_later * 24 * 3600
        return backup_notes.last_backup(db), backup_notes.days_kept(db, now)


def leave(folder, is_daily=True, **ago):
    file = folder / dated_name(datetime.now(UTC) - timedelta(**ago), is_daily)
    file.touch()
    return file


def test_only_a_backup_that_succeeds_is_noted(data, folder):
    assert back_up(data, folder / "missing/copy").exit_code == 1
    assert noted(data) == (None, None)
    assert back_up(data, folder).exit_code == 0
    assert noted(data) == (pytest.approx(time.time(), abs=60), None)


def test_daily_backups_count_as_set_up_until_they_stop(data, folder):
    back_up(data, folder, "--keep-days", 7)
    back_up(data, folder)
    assert [noted(data, days_later)[1] for days_later in (0, 2, 4)] == [7, 7, None]


def test_a_week_is_kept_and_nothing_else_is_deleted(data, folder):
    old = [leave(folder, days=30), leave(folder, days=7, minutes=-1)]
    others = [folder / "spit-daily-2020111-000000.sqlite3", folder / f"{old[0].name}.gz"]
    for file in others:
        file.touch()
    kept = {leave(folder, days=6), leave(folder, is_daily=False, days=30), *others}
    assert back_up(data, folder).exit_code == 0
    before = set(folder.iterdir())
    assert before > {*old, *kept}

    done = back_up(data, folder, "--keep-days", 7)
    (new,) = set(folder.iterdir()) - before
    assert before - set(folder.iterdir()) == set(old)
    assert all(file.name in done.stdout for file in (new, *old))


def test_a_backup_that_fails_deletes_nothing(data, folder):
    old = leave(folder, days=30)
    database_file(data).write_bytes(b"not a database" * 100)
    assert "is damaged" in back_up(data, folder, "--keep-days", 7).stderr
    assert list(folder.iterdir()) == [old]


def test_days_are_kept_only_in_a_folder(data, folder):
    assert "needs a folder" in back_up(data, folder / "copy", "--keep-days", 7).stderr
    assert list(folder.iterdir()) == []


def test_a_folder_that_is_missing_or_unnamed_gets_no_backup(data, folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert "there is no folder new/" in back_up(data, "new/").stderr
    assert "needs a folder" in back_up(data, "--keep-days", 7).stderr
    assert list(folder.iterdir()) == []


def test_a_restored_backup_knows_its_own_time(data, folder):
    back_up(data, database_file(folder))
    assert list(folder.iterdir()) == [database_file(folder)]
    assert noted(folder)[0] == noted(data)[0] == pytest.approx(time.time(), abs=60)

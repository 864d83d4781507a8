"""No restore brings back a link to the host's page, or a browser that it let in."""

import shutil
import subprocess
from contextlib import closing

import pytest

from spit.errors import RequestError
from spit.lobby import admin_link
from spit.store import admin_access
from spit.store.backup import back_up, copy_to_postgres
from spit.store.database import Database, database_file
from tests.support.programs import environment


def do(data, url, work, *arguments):
    with closing(Database(data, url)) as database, database.transaction() as db:
        return work(db, *arguments)


@pytest.mark.parametrize("how", ["spit backup", "a copy of the file"])
def test_on_sqlite_a_restore_leaves_access_as_it_is(how, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    old = do(data, None, admin_link.make)
    cookie = do(data, None, admin_link.sign_in, old, "", 0)
    back_up(data, backup) if how == "spit backup" else shutil.copy(database_file(data), backup)
    new = do(data, None, admin_link.make)
    for folder in (data, tmp_path):
        shutil.copy(backup, database_file(folder))
    assert do(tmp_path, None, admin_access.load) is None
    assert not admin_link.lets_in(do(data, None, admin_access.load), cookie, 0)
    with pytest.raises(RequestError):
        do(data, None, admin_link.sign_in, old, "", 0)
    assert do(data, None, admin_link.sign_in, new, "", 0)
    assert (data / "admin-access.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("how", ["into a new database", "--clean", "--data-only"])
def test_on_postgres_a_restored_link_is_dead(how, tmp_path, postgres):
    def run(program, *arguments, **options):
        command = [postgres.program.resolve().with_name(program), *arguments]
        return subprocess.run(
            command, check=True, capture_output=True, env=environment(), **options
        )

    url = postgres.new_database()
    old = do(tmp_path, url, admin_link.make)
    assert do(tmp_path, url, admin_link.sign_in, old, "", 0)
    flags = {"--clean": [how], "--data-only": [how, "--table=host_notes"]}.get(how, [])
    dump = run("pg_dump", *flags, url).stdout
    assert b"link_hash" in dump
    do(tmp_path, url, admin_link.make)
    if how == "--data-only":
        dump = b"DELETE FROM host_notes;\n" + dump
    url = url if flags else postgres.new_database()
    run("psql", "--set=ON_ERROR_STOP=1", url, input=dump)
    assert do(tmp_path, url, admin_access.load) is None

    new = do(tmp_path, url, admin_link.make)
    run("psql", url, "--command=VACUUM (FULL, FREEZE) host_notes")
    assert do(tmp_path, url, admin_link.sign_in, new, "", 0)


def test_a_move_to_postgres_takes_no_link_along(tmp_path, postgres):
    do(tmp_path, None, admin_link.make)
    copy_to_postgres(tmp_path, url := postgres.new_database())
    assert do(tmp_path, url, admin_access.load) is None

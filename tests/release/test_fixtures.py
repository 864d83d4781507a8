"""The fixtures are as the release made them. If this fails, restore them from git."""

import sqlite3
from contextlib import closing
from hashlib import sha256

from tests.release.pinned import FIXTURES

CHECKSUM = "9e9ccfe4ef12c3b333c9883c76cfc579aaf0744540979625505fd2e8f7c44a2e"


def test_no_fixture_has_changed():
    files = {file.relative_to(FIXTURES).as_posix(): file for file in FIXTURES.rglob("*.*")}
    lines = (f"{sha256(files[name].read_bytes()).hexdigest()}  {name}\n" for name in sorted(files))
    assert sha256("".join(lines).encode()).hexdigest() == CHECKSUM


def test_the_database_is_of_format_0003(data):
    with closing(sqlite3.connect(data / "spit.sqlite3")) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0003",)]

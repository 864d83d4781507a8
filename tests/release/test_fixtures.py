"""The fixtures are as each release made them. If this fails, restore them from git."""

import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from tests.release import pinned as f1a195a
from tests.release.f327fca import pinned as f327fca

CHECKSUMS = {
    f1a195a: "9e9ccfe4ef12c3b333c9883c76cfc579aaf0744540979625505fd2e8f7c44a2e",
    f327fca: "39b1f64e2b6fe90fc08d045423ff5d09e9a9ad1a422ca3a2bd1a18172f321582",
}


@pytest.mark.parametrize("release", CHECKSUMS, ids=["f1a195a", "f327fca"])
def test_no_fixture_has_changed(release):
    folder = release.FIXTURES
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*.*")}
    lines = (f"{sha256(files[name].read_bytes()).hexdigest()}  {name}\n" for name in sorted(files))
    assert sha256("".join(lines).encode()).hexdigest() == CHECKSUMS[release]


@pytest.mark.parametrize(("release", "format"), [(f1a195a, "0003"), (f327fca, "0009")])
def test_the_database_is_of_its_releases_format(data, format):
    with closing(sqlite3.connect(data / "spit.sqlite3")) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [(format,)]

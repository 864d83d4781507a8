from contextlib import closing

import pytest

from spit.store.database import Database


@pytest.fixture(params=["sqlite", "postgresql"])
def open_database(request, tmp_path):
    url = None
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    return lambda: Database(tmp_path, url)


@pytest.fixture
def database(open_database):
    with closing(open_database()) as database:
        yield database


@pytest.fixture
def db(database):
    with database.transaction() as connection:
        yield connection

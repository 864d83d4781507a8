"""What PostgreSQL's connections and other nodes can do to a piece of work."""

import asyncio
import threading
from contextlib import ExitStack, closing, suppress
from urllib.parse import quote, urlsplit

import psycopg
import pytest
from sqlalchemy import text

from spit.store import players
from spit.store.database import Database
from spit.store.errors import StoreError, Unreachable
from spit.store.postgres import Postgres
from tests.support.proxy import FaultyProxy
from tests.support.services import free_port


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def connect(tmp_path):
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(closing(Database(tmp_path, url)))


@pytest.fixture
def admin(url):
    with psycopg.connect(url, autocommit=True) as connection:
        yield connection


def run(db, statement):
    return db.scalar(text(statement))


def count_players(db):
    return run(db, "SELECT count(*) FROM players")


def end_sessions(admin):
    ours = "pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    admin.execute(f"SELECT pg_terminate_backend(pid, 60000) FROM {ours}")


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://spit:hunter2@127.0.0.1:{closed},127.0.0.1:{port}/{name}",
        "postgres://127.0.0.1:{closed},localhost:{port}/{name}?user=spit&password=a@hunter2",
        "postgresql:///{name}?host=127.0.0.1,127.0.0.1&port={closed},{port}&user=spit",
        "postgresql://spit@127.0.0.1:{port}?dbname={name}&options=-c%20jit%3Doff&sslmode=disable",
        "postgresql+psycopg://spit@127.0.0.1:{port}/{name}",
    ],
)
async def test_libpqs_forms_of_url_work(connect, url, postgres, form):
    name = urlsplit(url).path[1:]
    database = connect(form.format(closed=free_port(), port=postgres.port, name=name))
    assert await database.read(run, "SELECT current_database()") == name


@pytest.mark.parametrize("password", ["a@b", "1/b+c==", "100%", "a?b#c", "a:b,c d", "गुप्त"])
def test_a_password_may_be_escaped_or_bare(connect, url, password):
    for typed in (password, quote(password, safe="")):
        with connect(url.replace("hunter2", typed)).transaction() as db:
            assert db.connection.driver_connection.info.password == password


@pytest.mark.parametrize(
    ("url", "told"),
    [
        ("postgresql://spit:hunter2@[::1/spit", "IPv6"),
        ("postgresql://127.0.0.1/spit?password=hunter2%", "percent-encoded"),
        ("postgresql://spit:hunter2@127.0.0.1/spit?colour=red", "query parameter"),
        ("spit:hunter2@127.0.0.1/spit", "must look like"),
    ],
)
def test_a_wrong_url_gets_its_cause_without_its_password(connect, url, told):
    with pytest.raises(StoreError, match=told) as refusal:
        connect(url)
    assert "hunter2" not in str(refusal.value)


def test_a_read_only_server_is_waited_for_and_a_wrong_name_is_not(connect, url, admin):
    two = url.replace("@", f"@127.0.0.1:{free_port()},")
    with pytest.raises(StoreError, match="does not exist") as refusal:
        connect(f"{two}_absent")
    assert not isinstance(refusal.value, Unreachable)
    admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = on")
    with pytest.raises(Unreachable, match=r"refused.*read-only"):
        connect(two)


async def test_a_connection_that_turns_read_only_is_replaced(connect, url):
    database = connect(url)
    with database.transaction() as db:
        db.execute(text("SET default_transaction_read_only = on"))
    await database.write(players.ensure, "device", 0)
    assert await database.read(count_players) == 1


async def test_work_runs_again_if_its_session_was_ended_before_the_commit(connect, url, admin):
    database = connect(url)
    end_sessions(admin)
    await database.write(players.ensure, "device", 0)
    end_sessions(admin)
    assert await database.read(count_players) == 1


async def test_work_whose_commit_is_not_answered_does_not_run_again(connect, url, admin):
    database, runs = connect(url), []
    with pytest.raises(StoreError):
        await database.write(lambda _: runs.append(end_sessions(admin)))
    assert len(runs) == 1


async def test_a_server_that_hangs_is_left_for_the_next_host(connect, url, postgres):
    with closing(FaultyProxy(postgres.port)) as first:
        hosts = url.replace("@", f"@{urlsplit(first.url).netloc},")
        database = connect(f"{hosts}?connect_timeout=2")
        first.stall()
        for _ in range(200):
            with suppress(StoreError):
                await database.probe(count_players, within_s=0.1)
                break
        assert database.outage is None


async def test_work_that_keeps_colliding_gets_a_turn_of_its_own(connect, url):
    database, rival = connect(url), connect(f"{url}?options=-c%20lock_timeout%3D50")
    await database.write(players.ensure, "device", 0)

    def work(db):
        count_players(db)
        with suppress(StoreError), rival.transaction() as other:
            other.execute(text("UPDATE players SET streak = streak + 1"))
        return run(db, "UPDATE players SET finished = finished + 1 RETURNING finished")

    assert await database.write(work) == 1


async def test_a_long_queue_is_served_and_one_that_is_stuck_is_not(connect, url, monkeypatch):
    monkeypatch.setattr(Postgres, "patience_s", 1)
    database = connect(url)
    await asyncio.gather(*(database.write(run, "SELECT pg_sleep(0.02)") for _ in range(70)))
    release = threading.Event()
    stuck = [database.write(lambda _: release.wait()), database.write(players.ensure, "late", 0)]
    refusals = await asyncio.gather(*stuck, return_exceptions=True)
    release.set()
    assert ["did not answer" in str(each) for each in refusals] == [True, True]
    assert await database.write(count_players) == 0


async def test_reads_go_on_while_the_heartbeat_fails_for_a_full_disk(connect, url, caplog):
    """The error is PostgreSQL's own for a full disk, but it is raised on request."""
    database, full = connect(url), text("DO 'BEGIN RAISE disk_full; END'")
    with pytest.raises(StoreError):
        await database.probe(lambda db: db.execute(full), within_s=60)
    assert await database.read(count_players) == 0
    assert [record.event for record in caplog.records] == ["disk_full"]

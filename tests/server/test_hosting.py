"""The host's settings, and what the server tells the host."""

import json
import socket

import pytest

from spit.server import limits
from spit.server.process.housekeeping import DAY_S, EVERY_MS
from spit.server.site import SITE
from spit.store import games
from tests.support.client import new_game
from tests.support.history import played, store_game
from tests.support.nodes import Node
from tests.support.process import spit


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"SPIT_PORT": "http"}, "SPIT_PORT"),
        ({"SPIT_KEEP_GAMES_DAYS": "0"}, "SPIT_KEEP_GAMES_DAYS"),
        ({"SPIT_LOG_FORMAT": "xml"}, "SPIT_LOG_FORMAT"),
        ({"SPIT_PUBLIC_URL": "spit.example.org/play"}, "must look like https://"),
        ({"SPIT_TRUSTED_PROXIES": "10.0.0.0/8, nginx"}, "'nginx' is not an IP address"),
        ({"SPIT_VALKEY_URL": "valkey://127.0.0.1"}, "set SPIT_DATABASE_URL too"),
        ({"SPIT_DATABASE_URL": "mysql://me:hunter2@127.0.0.1/spit"}, "must look like postgresql"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_its_reason(tmp_path, monkeypatch, setting, told):
    for name, value in ({"SPIT_PORT": "0"} | setting).items():
        monkeypatch.setenv(name, value)
    done = spit("serve", "--data", tmp_path)
    assert done.returncode in (1, 2)
    assert told in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path, postgres):
    done = spit("serve", "--port", 0, "--data", tmp_path, "--database-url", postgres.url("absent"))
    assert (done.returncode, "hunter2" in done.stderr) == (1, False)
    assert 'database "absent" does not exist' in done.stderr


async def guesses_allowed(http, forwarded_for):
    headers = {"X-Forwarded-For": forwarded_for}
    for count in range(limits.WRONG_CODES.burst + 1):
        if (await http.post("/api/join", json={"code": "1"}, headers=headers)).status == 429:
            return count
    return None


@pytest.mark.parametrize(
    ("trusted", "second"), [("127.0.0.0/8", limits.WRONG_CODES.burst), ("", 0)]
)
async def test_only_a_trusted_proxy_tells_visitors_apart(serve, trusted, second):
    http = await serve(trusted_proxies=trusted)
    assert await guesses_allowed(http, "192.0.2.1") == limits.WRONG_CODES.burst
    assert await guesses_allowed(http, "192.0.2.7, 192.0.2.1") == 0
    assert await guesses_allowed(http, "192.0.2.2") == second


async def test_links_use_the_public_address(serve):
    page = await (await serve(public_url="https://Spit.example.org/")).get("/")
    assert 'data-address="https://spit.example.org"' in await page.text()


async def test_retention_is_applied_by_itself_and_the_privacy_page_says_so(serve, clock):
    http = await serve(keep_games_days=2, keep_guests_days=30)
    site, now = http.app[SITE], int(clock.date_time().timestamp())
    with site.database.transaction() as db:
        ids = [store_game(db, "device", played(0), now - days * DAY_S) for days in (3, 1)]
    clock.advance(EVERY_MS)
    await site.tasks.finish()
    assert [bool(await site.database.read(games.load, id)) for id in ids] == [False, True]
    page = await (await http.get("/privacy")).text()
    assert "after 2 days" in page
    assert "for 30 days" in page


async def test_a_full_server_turns_a_new_game_away_and_stays_ready(serve, stranger):
    http = await serve(max_tables=1)
    await new_game(http)
    refusal = await stranger(http).post("/api/games", json={})
    assert (refusal.status, (await refusal.json())["code"]) == (503, "server_full")
    assert await (await http.get("/readyz")).text() == "ready\n"


def test_a_broken_request_puts_no_cookie_or_address_in_the_log(tmp_path):
    with Node(tmp_path) as node:
        node.await_start()
        with socket.create_connection(("127.0.0.1", node.port)) as raw:
            raw.sendall(b"GET / HTTP/1.1\r\nCookie: spit_guest=hunter2\x01\r\nHost: x\r\n\r\n")
            assert b" 400 " in raw.recv(100)
        assert (node.metric("ready"), node.metric("tables")) == (1, 0)
    lines = [json.loads(line) for line in node.log.read_text().splitlines()]
    assert [line for line in lines if "hunter2" in str(line) or "127.0.0.1" in str(line)] == []

"""The guide's steps for one small server, with a real Caddy and the newest Python."""

import re
import socket
import ssl
from contextlib import suppress
from itertools import count
from urllib.request import urlopen

import pytest
from aiohttp import ClientSession, CookieJar, TCPConnector
from playwright.sync_api import sync_playwright

from spit.server import limits
from tests.support import chromium
from tests.support.bare_server import CLONE, BareServer, commands_under
from tests.support.client import Client
from tests.support.device import await_worker
from tests.support.services import wait_for
from tests.support.uploads import new_id, upload_of

pytestmark = pytest.mark.soak


@pytest.fixture(scope="module")
def server():
    with BareServer() as server:
        server.follow(commands_under("One small server")[0])

        def has_a_certificate():
            with suppress(OSError):
                return urlopen(f"{server.url}/readyz", context=trust(server), timeout=10)

        wait_for(has_a_certificate, "Caddy's certificate")
        yield server


def trust(server):
    return ssl.create_default_context(cafile=server.authority)


def visitor(server, address="127.0.0.1"):
    connector = TCPConnector(ssl=trust(server), local_addr=(address, 0))
    browser = {"cookie_jar": CookieJar(unsafe=True), "headers": {"Origin": server.url}}
    return ClientSession(server.url, connector=connector, **browser)


def test_the_check_finds_nothing_to_fix_on_the_dockerfiles_python(server):
    printed = server.follow(commands_under("One small server")[1])
    assert [line[:2] for line in printed.splitlines()] == ["ok"] * 6
    (version,) = re.findall(r"python:([\d.]+)", (CLONE / "deploy/Dockerfile").read_text())
    assert server.follow(["/opt/spit/bin/python -V"]).startswith(f"Python {version}.")


async def test_a_game_is_played_over_wss_with_secure_cookies(server):
    async with visitor(server) as host, visitor(server) as friend:
        answer = await host.post("/api/games", json={"kind": "friend"})
        assert answer.cookies["spit_guest"]["secure"]
        game = (await answer.json())["game"]
        seats = [await Client.sit(host, {"game": game})]
        await friend.post("/api/join", json={"code": (await seats[0].next("company"))["code"]})
        seats.append(await Client.sit(friend, {"game": game}))
        for seat in seats:
            await seat.ask("ready")
        while not (await seats[0].next("update"))["events"]:
            pass
        await seats[1].send("resign")
        assert (await seats[0].next("outcome"))["winner"] == 0
        assert (await host.get(f"/games/{game}")).status == 200


async def test_the_limits_count_each_players_own_address(server):
    codes = count()

    async def guess(http, **options):
        return (await http.post("/api/join", json={"code": f"{next(codes):06}"}, **options)).status

    async with visitor(server, "127.0.0.2") as guesser, visitor(server, "127.0.0.3") as other:
        assert 429 in [await guess(guesser) for _ in range(2 * limits.WRONG_CODES.burst)]
        disguise = {"X-Forwarded-For": "192.0.2.1"}
        assert 429 in [await guess(guesser, headers=disguise) for _ in range(3)]
        assert await guess(other) == 404


async def test_http_is_redirected(server):
    async with ClientSession() as http:
        answer = await http.get(f"http://127.0.0.1:{server.http_port}/rules", allow_redirects=False)
    assert answer.status == 308
    assert re.fullmatch(r"https://127.0.0.1(:\d+)?/rules", answer.headers["Location"])


def test_the_app_is_installable(server):
    with sync_playwright() as playwright:
        page = chromium.launch(playwright, "--ignore-certificate-errors").new_page()
        page.goto(server.url)
        await_worker(page)
        faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {fault["errorId"] for fault in faults["installabilityErrors"]} <= {"in-incognito"}


def test_the_daily_backup_keeps_a_week_and_the_privacy_page_says_so(server):
    old = "/var/backups/spit/spit-daily-20200101-040000.sqlite3"
    server.follow(["rm /var/backups/spit/spit-daily-*", f"touch {old}"])
    assert re.search(f"Saved .*spit-daily-.*Deleted .*{old}", server.run_the_timers_service(), re.S)
    server.follow(["systemctl restart spit@7748"])
    with urlopen(f"{server.url}/privacy", context=trust(server), timeout=10) as page:
        assert "a backup each day, and keeps it for 7 days" in page.read().decode()


async def test_a_backup_is_restored_and_can_be_written_to(server):
    async with visitor(server) as http:

        async def store(id):
            return (await http.put(f"/api/device/games/{id}", json=upload_of())).status

        backup, restore = commands_under("Backup and restore", "data.md")
        kept, lost = new_id(), new_id()
        assert await store(kept) == 200
        (file,) = re.findall(r"Saved .*/(\S+)", server.follow(backup))
        assert await store(lost) == 200
        server.follow(line.replace("FILE", file) for line in restore)
        assert [(await http.get(f"/games/{id}")).status for id in (kept, lost)] == [200, 404]
        assert await store(lost) == 200


async def test_the_commands_read_the_services_data_and_only_its_owner_reads_its_settings(server):
    async with visitor(server) as http:
        await http.post("/report", data={"words": "The cards are upside down"})
    assert "upside down" in server.follow(["spit reports"])
    assert (server.root / "etc/spit.env").stat().st_mode & 0o077 == 0


async def test_no_visitors_address_is_logged_even_when_things_fail(server):
    server.follow(["systemctl stop spit@7748"])
    try:
        async with visitor(server, "127.0.0.7") as http:
            assert (await http.get("/join/123456")).status == 502
        with socket.create_connection(("127.0.0.1", server.https_port), 5, ("127.0.0.7", 0)) as raw:
            raw.sendall(b"this is no handshake")
            raw.recv(100)
    finally:
        server.follow(["systemctl start spit@7748"])
    assert not re.search(r"127\.0\.0\.7|/123456", server.log_of("caddy") + server.log_of("spit"))

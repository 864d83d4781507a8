import asyncio
import itertools
import re

import pytest
from aiohttp import WSServerHandshakeError
from yarl import URL

from spit.pages.assets import assets
from spit.server import limits
from spit.server.site import SITE
from spit.store.errors import Unstorable
from tests.support.client import Client
from tests.support.history import load_game

UNTRIED_CODES = itertools.count()


async def guesses_allowed(http, forwarded_for):
    headers = {"X-Forwarded-For": forwarded_for}
    for count in range(limits.WRONG_CODES.burst + 1):
        guess = {"code": f"{next(UNTRIED_CODES):06}"}
        if (await http.post("/api/join", json=guess, headers=headers)).status == 429:
            return count
    return None


@pytest.mark.parametrize(
    "origin", ["http://evil.example", "null", "http://127.0.0.1:1", "http://["]
)
async def test_another_sites_page_can_neither_connect_nor_post(http, origin):
    with pytest.raises(WSServerHandshakeError) as refused:
        await http.ws_connect("/ws", origin=origin)
    assert refused.value.status == 403
    assert (await http.post("/api/games", json={}, headers={"Origin": origin})).status == 403


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("hi-IN,hi;q=0.9,en;q=0.8", "hi"),
        ("en-IN,hi;q=0.9", "en"),
        ("ta, en;q=0.2, HI;q=0.7", "hi"),
        ("hi;q=0", "en"),
        ("hil", "en"),
        ("en;Q=0.1, hi;Q=0.2", "hi"),
        ("*", "en"),
        ("en;q=0, *", "hi"),
        ("hi;q=0.5, *;q=0.9", "en"),
        ("hi-IN, en;q=0.8", "hi"),
        ("hi, en", "hi"),
        (";;,q=,hi;q=x", "en"),
    ],
)
async def test_the_language_comes_from_the_browser(http, header, language):
    response = await http.get("/", headers={"Accept-Language": header})
    assert response.headers["Content-Language"] == language
    assert not response.cookies


@pytest.mark.parametrize(
    ("header", "coding"),
    [("br, GZIP", "gzip"), ("*", "gzip"), ("gzip;q=0, *", None), ("notgzip", None), ("", None)],
)
async def test_only_a_client_that_accepts_gzip_is_sent_it(http, header, coding):
    for path in ("/", "/" + assets().path("bundles/table.js")):
        response = await http.get(path, headers={"Accept-Encoding": header})
        assert response.headers.get("Content-Encoding") == coding
        assert await response.text()


async def test_static_files_are_cached_for_good_and_versions_never_mix(http):
    url = "/" + assets().path("bundles/table.js")
    response = await http.get(url)
    assert response.content_type == "text/javascript"
    assert "immutable" in response.headers["Cache-Control"]
    assert (await http.get(url.replace(assets().version, "0123456789"))).status == 404
    assert (await http.get(f"/static/{assets().version}/..%2Fserver%2Fapp.py")).status == 404
    assert (await http.get("/")).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("path", ["/report", "/replay", "/carry"])
@pytest.mark.parametrize(
    "kind", ["multipart/form-data; boundary=a", "application/x-www-form-urlencoded; charset=nope"]
)
async def test_a_form_that_cannot_be_read_gets_a_page_that_says_so(http, path, kind):
    response = await http.post(path, data=b"--a\r\nbad", headers={"Content-Type": kind})
    assert response.status == 400
    assert "could not be read" in await response.text()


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


async def test_with_lan_a_link_made_on_loopback_names_the_network_address(serve):
    http = await serve(lan_address="http://spit.test:7748/")
    assert 'data-address="http://spit.test:7748"' in await (await http.get("/")).text()


@pytest.mark.parametrize(
    ("path", "form", "status"),
    [
        ("/replay", {"file": "words"}, 400),
        ("/report", {"words": ""}, 400),
        ("/report", {"words": "x" * 70_000}, 413),
        ("/carry", {"secret": "x" * 70_000}, 413),
        ("/nowhere", {}, 404),
    ],
    ids=["no file", "no words", "long report", "long form", "no such form"],
)
async def test_a_refused_form_leads_to_a_page_that_can_be_opened_again(http, path, form, status):
    answer = await http.post(path, data=form, allow_redirects=False)
    assert answer.status == 303
    address = URL(answer.headers["Location"])
    for language in ("en", "hi"):
        page = await http.get(address.update_query(lang=language))
        assert (page.status, page.headers["Content-Language"]) == (status, language)


@pytest.mark.parametrize("path", ["/privacy/clear", "/refused/400/made_up", "/refused/200/barred"])
async def test_a_forms_own_address_or_a_made_up_refusal_is_no_page(http, path):
    page = await http.get(path)
    assert (page.status, page.content_type) == (404, "text/html")


FORM = b"Content-Type: application/x-www-form-urlencoded"
PART = b'--a\r\nContent-Disposition: form-data; name="words"\r\n%s\r\n\r\n+2AA-\r\n--a--\r\n'
PARTS = b"Content-Type: multipart/form-data; boundary=a"


@pytest.mark.parametrize("path", [b"/api/games", b"/report", b"/replay", b"/me", b"/tournaments"])
@pytest.mark.parametrize(
    ("header", "body"),
    [
        (FORM + b"\r\nContent-Encoding: gzip", b"words=plain"),
        (PARTS, PART % b"Content-Transfer-Encoding: unheard-of"),
        (PARTS, PART % b"Content-Type: text/plain; charset=utf-7"),
        (FORM + b"; charset=utf-7", b"words=%2B2AA-&name=%2B2AA-"),
    ],
)
async def test_a_body_that_is_not_what_it_says_is_malformed(http, path, header, body):
    head = b"POST %s HTTP/1.1\r\nHost: x\r\n%s\r\nContent-Length: %d" % (path, header, len(body))
    answer = await sent_raw(http, head, body)
    assert re.match(rb"HTTP/1.. 400|.* 303 .*Location: [^\r]*malformed", answer, re.S), answer


@pytest.mark.parametrize(
    "head", [b"GET / HTTP/1.1\r\nHost: \xff", b"GET /ws?game=%00 HTTP/1.1\r\nHost: x"]
)
async def test_an_address_that_is_not_text_is_malformed(http, head):
    assert b"the address is not text" in await sent_raw(http, head)


async def test_a_nul_is_no_game_and_no_outage_on_postgresql(serve, postgres):
    http = await serve(database_url=postgres.new_database(), node_address="127.0.0.1:1")
    client = Client(await http.ws_connect("/ws"))
    await client.send("join", version=1, game="a\0")
    assert (await client.next("error"))["code"] == "malformed"
    with pytest.raises(Unstorable):
        await http.app[SITE].database.read(load_game, "a\0")


async def sent_raw(http, head, body=b""):
    reader, writer = await asyncio.open_connection(http.host, http.port)
    writer.write(head + b"\r\nConnection: close\r\n\r\n" + body)
    answer = await reader.read()
    writer.close()
    return answer


async def test_every_answer_is_marked_as_ours_and_names_our_socket_to_any_browser(
    http, site, monkeypatch
):
    chrome_on_ios = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_7 like Mac OS X) CriOS/120 Safari/604.1"
    answers = [
        await http.get("/", headers={"User-Agent": chrome_on_ios}),
        await http.get("/nowhere"),
        await http.get("/api/games"),
        await http.post("/api/me", data=b" " * 100_000),
    ]
    with monkeypatch.context() as broken:
        broken.setattr(site, "database", None)
        answers.append(await http.get("/leaderboard"))
    assert [answer.status for answer in answers] == [200, 404, 405, 413, 500]
    for answer in answers:
        assert answer.headers["X-Spit"] == "1"
        assert f" ws://{http.host}:{http.port} " in answer.headers["Content-Security-Policy"]

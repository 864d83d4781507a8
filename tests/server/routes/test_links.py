"""Addresses in each language, and what search engines and chat apps find at them."""

import struct
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from aiohttp import ClientSession, DummyCookieJar
from bs4 import BeautifulSoup

from spit.arena.invitation import read_link
from spit.pages.addresses import PUBLIC
from tests.support.client import Client, new_game
from tests.support.languages import MARATHI, further_language
from tests.support.visits import nickname_of, resign, spit

SITE = "https://spit.example.org"
HOSTILE_NAME = '"><b>{name}&amp;'


@pytest.fixture
async def http(serve):
    return await serve(public_url=SITE)


@pytest.fixture
async def crawler(http):
    async with ClientSession(http.make_url("/"), cookie_jar=DummyCookieJar()) as session:
        yield session


async def page_at(visitor, address, **headers):
    response = await visitor.get(address.removeprefix(SITE), headers=headers)
    page = BeautifulSoup(await response.text(), "html.parser")
    page.response, page.language = response, page.html["lang"]
    page.og = {tag["property"][3:]: tag["content"] for tag in page.select("meta[property]")}
    return page


async def invitation_from(http, name):
    await http.post("/me", data={"name": name, "face": "owl"})
    host = await Client.sit(http, await new_game(http, kind="friend"))
    await host.catch_up()
    return host.company["code"]


def size_of(jpeg):
    height, width = struct.unpack_from(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5)
    return width, height


async def test_each_page_of_the_sitemap_names_itself_and_its_translations(crawler):
    sitemap = ElementTree.fromstring(await (await crawler.get("/sitemap.xml")).read())
    listed = [each.text for each in sitemap.iterfind("{*}url/{*}loc")]
    assert listed == [SITE + prefix + path for path in PUBLIC for prefix in ("", "/hi")]
    wording = []
    for path in PUBLIC:
        addresses = {"en": SITE + path, "hi": f"{SITE}/hi{path}"}
        for language, address in addresses.items():
            page = await page_at(crawler, f"{address}?from=somewhere")
            assert (page.response.status, page.language) == (200, language)
            assert page.select_one("[rel=canonical]")["href"] == address
            alternates = {link["hreflang"]: link["href"] for link in page.select("link[hreflang]")}
            assert alternates == addresses | {"x-default": addresses["en"]}
            assert "X-Robots-Tag" not in page.response.headers
            assert not page.select("meta[name=robots]")
            wording += [page.title.text, page.select_one("[name=description]")["content"]]
    assert len(set(wording)) == len(wording)


async def test_private_pages_stay_out_of_search_but_can_be_fetched(http, crawler):
    code, robots = await invitation_from(http, "Asha"), RobotFileParser()
    robots.parse((await (await crawler.get("/robots.txt")).text()).splitlines())
    assert robots.site_maps() == [f"{SITE}/sitemap.xml"]
    assert not robots.can_fetch("Googlebot", "/report/no-script")
    private = "stats games me carry replay report watch/a games/a refused/403/barred hi/stats"
    for path in [*private.split(), f"join/{code}", f"hi/join/{code}"]:
        page = await page_at(crawler, f"/{path}")
        assert page.response.headers["X-Robots-Tag"] == "noindex", path
        assert page.select_one("meta[name=robots]")["content"] == "noindex"
        assert not page.select("[rel=canonical], link[hreflang]")
        assert robots.can_fetch("Twitterbot", f"/{path}")


@pytest.mark.parametrize(
    ("address", "cookie", "browser", "shown", "kept"),
    [
        ("/rules", None, "hi", "hi", None),
        ("/rules", "hi", "en", "hi", None),
        ("/hi/rules", None, "hi", "hi", None),
        ("/hi/rules", None, "en", "hi", "hi"),
        ("/hi/rules", "en", "en", "hi", None),
        ("/hi/rules?lang=en", "hi", "hi", "en", "en"),
        ("/hi/daily", None, "en", "hi", "hi"),
        ("/hi/daily", "en", "hi", "en", None),
        ("/hi/watch/a", "en", "hi", "en", None),
        ("/hi/", "nonsense", "en", "hi", "hi"),
        ("/hi/nowhere", None, "hi", "hi", None),
        ("/hi/privacy?in=hi", None, "en", "hi", None),
    ],
)
async def test_which_language_is_shown_and_kept(crawler, address, cookie, browser, shown, kept):
    cookies = {"Cookie": f"spit_language={cookie}"} if cookie else {}
    page = await page_at(crawler, address, **{"Accept-Language": browser}, **cookies)
    set_cookie = page.response.cookies.get("spit_language")
    assert (page.language, set_cookie and set_cookie.value) == (shown, kept)


async def test_the_switch_leads_to_the_same_page_at_its_other_address(crawler):
    for address, switch in (
        ("/hi/rules", ["/rules?lang=en", "/hi/rules?lang=hi"]),
        ("/watch/a?x=1", ["/watch/a?x=1&lang=en", "/hi/watch/a?x=1&lang=hi"]),
        ("/stats", ["?lang=en", "?lang=hi"]),
        ("/hi//example.com", ["?lang=en", "?lang=hi"]),
    ):
        page = await page_at(crawler, address)
        assert [link["href"] for link in page.select("a[hreflang]")] == switch


async def test_a_redirect_keeps_the_prefix(crawler):
    for address, target in (
        ("/hi?speed", "/hi/?speed"),
        ("/hi/join?code=123-456", "/hi/join/123456"),
        ("/hi/join/123-456", "/hi/join/123456"),
    ):
        assert (await crawler.get(address, allow_redirects=False)).headers["Location"] == target


async def test_an_invitation_nicknames_its_sender_in_their_language_whoever_asks(http, crawler):
    code = await invitation_from(http, "प्रिया")
    english, hindi = await nickname_of(http), await nickname_of(http, "hi")
    page = await page_at(crawler, f"/hi/join/{code}", Cookie="spit_language=en")
    assert (page.language, page.og["title"]) == ("en", f"{hindi} ने आपको स्पिट खेलने बुलाया है")
    assert f'"host_name":"{english}","host_face":"owl"' in page.find(id="invitation").text
    page = await page_at(crawler, f"/join/{code}", **{"Accept-Language": "hi"})
    assert (page.language, page.og["title"]) == ("hi", f"{english} invites you to a game of Spit")


@pytest.mark.parametrize(
    ("name", "shown"), [(HOSTILE_NAME, HOSTILE_NAME), ("سارا", "\u2068سارا\u2069")]
)
async def test_a_name_in_a_preview_stays_text_and_keeps_its_place(http, crawler, name, shown):
    made = await (await http.post("/api/tournaments", json={"name": name})).json()
    assert shown in (await page_at(crawler, f"/join/{made['code']}")).og["title"]


async def test_a_replays_link_carries_the_sharers_language_and_names_both(friends, crawler, clock):
    host, friend = await friends()
    await spit(clock, host, friend)
    await resign(friend)
    for player, name in ((host, "Asha"), (friend, "Ravi")):
        await player.http.post("/me", data={"name": name, "face": "owl"})
    link = (await page_at(friend.http, f"/games/{host.game}?lang=hi")).find(id="link")["value"]
    assert link == f"{SITE}/hi/games/{host.game}?seat=1"
    preview = (await page_at(crawler, link)).og
    first, second = [await nickname_of(each.http, "hi") for each in (friend, host)]
    assert (preview["title"], preview["url"]) == (f"{first} बनाम {second}: स्पिट का रीप्ले", link)
    assert preview["image"] == f"{SITE}/previews/replay.jpg"


async def test_each_kind_of_link_has_a_light_picture_of_its_own(http, crawler):
    code, pictures = await invitation_from(http, "Asha"), {f"{SITE}/previews/replay.jpg"}
    for path in ("/", "/hi/daily", "/hi/watch/a", f"/join/{code}"):
        pictures.add((await page_at(crawler, path)).og["image"])
    assert len(pictures) == 5
    for picture in pictures:
        response = await crawler.get(picture.removeprefix(SITE))
        jpeg = await response.read()
        assert (response.content_type, size_of(jpeg)) == ("image/jpeg", (1200, 630))
        assert len(jpeg) < 150_000


@pytest.mark.parametrize("site", ["http://hi", "http://127.0.0.1:8000", SITE])
@pytest.mark.parametrize("prefix", ["", "/hi", "/pt-BR"])
def test_a_bot_finds_the_server_in_a_link_of_any_language(site, prefix):
    server, code = read_link(f"{site}{prefix}/join/123456")
    assert (str(server), code) == (site, "123456")


async def test_a_further_languages_folder_gives_it_addresses_and_english_fills_its_gaps(serve):
    with further_language(*MARATHI):
        http = await serve(public_url=SITE)
        page = await page_at(http, "/mr/rules")
        assert (page.language, page.h1.text, page.h2.text) == ("mr", "नियम", "The deal")
        assert page.html.has_attr("data-tall-lines")
        assert page.select_one("a[hreflang=mr]").text == "मराठी"
        assert f"{SITE}/mr/faq" in await (await http.get("/sitemap.xml")).text()
        assert "app/mr/table.html" in await (await http.get("/service-worker.js")).text()
        assert (await http.get("/app/mr/table.html")).status == 200

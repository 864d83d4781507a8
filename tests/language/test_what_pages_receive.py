"""Each page is sent every message that its scripts can ask for."""

import json
import re

import pytest
from aiohttp import ClientSession, CookieJar
from bs4 import BeautifulSoup

from spit.language.catalogue import catalogue
from spit.language.languages import LANGUAGES
from spit.pages.addresses import PUBLIC
from spit.pages.assets import WEB, assets
from tests.support.admin import new_link
from tests.support.history import add_games
from tests.support.host import Host

KEYS = catalogue("en").keys()
GROUPS = "|".join({key.split(".")[0] for key in KEYS})


def named_in(script):
    """The keys that a script spells out, and all that begin as one of its templates does."""
    whole = set(re.findall(rf"""["`]((?:{GROUPS})\.[\w.-]*)["`]""", script))
    starts = tuple(re.findall(rf"`((?:{GROUPS})\.[\w.-]*)\$\{{", script))
    assert [start for start in starts if not any(key.startswith(start) for key in KEYS)] == []
    return {key for key in KEYS if key in whole or key.startswith(starts)}


def messages_of(page):
    block = page.find("script", id="messages")
    return json.loads(block.text) if block else {}


def bundles_of(page):
    return [script["src"].rpartition("/")[2] for script in page.select("script[src]")]


def needed_by(bundle):
    return named_in(assets().files[f"bundles/{bundle}"].decode())


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_page_has_each_message_that_its_scripts_name(tmp_path, language):
    host, words, saying, sent = Host(tmp_path), catalogue(language), set(), set()
    async with ClientSession(host.url, cookie_jar=CookieJar(unsafe=True)) as http:
        made = await (await http.post("/api/tournaments")).json()
        [secret] = [cookie.value for cookie in http.cookie_jar if cookie.key == "spit_guest"]
        [game] = add_games(host, secret, 1)
        paths = [*PUBLIC, "/stats", "/games", "/me", "/carry", "/replay", "/report", "/nowhere"]
        paths += [f"/games/{game}", f"/challenge/{game}", f"/app/{language}/offline.html"]
        paths += [f"/join/{made['code']}", f"/tournaments/{made['id']}"]
        paths += [f"/tournaments/{made['id']}/games", "/admin"]
        new_link(host.site)
        headers = {"Accept-Language": language}
        pages = {path: await (await http.get(path, headers=headers)).text() for path in paths}
        calls = await (await http.get(f"/app/{language}/calls.js")).text()
        late = (await (await http.get(f"/{assets().late_words_path(language)}")).json())["messages"]
    host.stop()

    assert late == {key: words[key] for key in needed_by("table-late.js") - needed_by("table.js")}
    sent |= late.keys()
    saying.add("table-late.js")

    brought = json.JSONDecoder().raw_decode(calls, calls.index("{"))[0]["messages"]
    assert brought == {key: words[key] for key in needed_by("calls.js")}
    sent |= brought.keys()
    saying.add("calls.js")

    for path, text in pages.items():
        page = BeautifulSoup(text, "html.parser")
        received = messages_of(page)
        assert received == {key: words[key] for key in received}, path
        sent |= received.keys()
        for bundle in bundles_of(page):
            assert needed_by(bundle) - received.keys() == set(), f"{bundle} at {path}"
            saying.add(bundle)
    scripts = [name.removeprefix("bundles/") for name in assets().files if name.endswith(".js")]
    assert {bundle for bundle in scripts if needed_by(bundle)} - saying == set()
    assert len(needed_by("table.js")) > 100
    # The minifier could respell a key so that it is found in no bundle.
    sources = "".join(path.read_text(encoding="utf-8") for path in WEB.glob("scripts/**/*.js"))
    assert named_in(sources) == sent

import re

import pytest

from spit import __version__
from spit.language.catalogue import LANGUAGES
from spit.server import limits
from spit.server.http.assets import assets
from spit.store import reports
from spit.store.reports import read_reports
from tests.support.client import new_game

PAGES = [
    f"/{name}"
    for group in (
        " rules faq about privacy report nowhere",
        "stats games me carry daily replay join leaderboard",
    )
    for name in group.split(" ")
]


async def text_of(http, path, **options):
    return await (await http.get(path, **options)).text()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", PAGES)
async def test_every_page_renders_and_loads_only_from_this_site(http, path, language):
    response = await http.get(path, params={"lang": language})
    page, policy = await response.text(), response.headers["Content-Security-Policy"]
    assert response.status == (404 if path == "/nowhere" else 200)
    assert f'<html lang="{language}">' in page
    assert policy.startswith("default-src 'self';")
    assert not re.search(r"unsafe|\*|http|data:", policy)
    assert not re.search(r'(src|href|action)="(\w+:)?//| style="', page)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("hi-IN,hi;q=0.9,en;q=0.8", "hi"),
        ("en-IN,hi;q=0.9", "en"),
        ("ta, en;q=0.2, HI;q=0.7", "hi"),
        ("hi;q=0", "en"),
        ("hil", "en"),
        (";;,q=,hi;q=x", "en"),
    ],
)
async def test_the_language_comes_from_the_browser(http, header, language):
    response = await http.get("/", headers={"Accept-Language": header})
    assert response.headers["Content-Language"] == language
    assert not response.cookies


async def test_static_files_are_cached_for_good_and_versions_never_mix(http):
    url = assets().url("scripts/table/main.js")
    response = await http.get(url)
    assert response.content_type == "text/javascript"
    assert "immutable" in response.headers["Cache-Control"]
    assert (await http.get(url.replace(assets().version, "0123456789"))).status == 404
    assert (await http.get(f"/static/{assets().version}/..%2Fserver%2Fapp.py")).status == 404
    assert (await http.get("/")).headers["Cache-Control"] == "no-store"


async def test_the_rules_lead_back_to_a_game_in_progress(http):
    assert "Back to your game" not in await text_of(http, "/rules")
    ticket = await new_game(http)
    assert "Back to your game" in await text_of(http, "/rules")
    assert f'data-game="{ticket["game"]}"' in await text_of(http, "/")


async def test_about_gives_the_version_and_the_hosts_contact(serve):
    page = await text_of(await serve(contact="host@example.org"), "/about")
    assert __version__ in page
    assert 'href="mailto:host@example.org"' in page


async def test_a_report_is_filed_with_the_version_and_the_game(http, tmp_path):
    ticket = await new_game(http)
    assert f'name="game" value="{ticket["game"]}"' in await text_of(http, "/report")
    words = "पत्ता <b>अटक</b> गया\r\nफिर से"
    response = await http.post("/report", data={"words": words, "game": ticket["game"]})
    assert "has been filed" in await response.text()
    (report,) = read_reports(tmp_path)
    assert report.words == words.replace("\r", "")
    assert (report.version, report.game, report.automatic) == (__version__, ticket["game"], False)


@pytest.mark.parametrize(
    ("words", "status"),
    [(" ", 400), ("<x>" * 700, 413), ("x" * 70_000, 413)],
    ids=["empty", "long", "huge"],
)
async def test_a_report_out_of_bounds_is_refused(http, tmp_path, words, status):
    response = await http.post("/report", data={"words": words})
    assert response.status == status
    assert "<x>" not in await response.text()
    assert list(read_reports(tmp_path)) == []


async def test_reports_are_limited_in_rate_and_the_words_are_given_back(http, clock):
    for _ in range(limits.REPORTS.burst):
        assert (await http.post("/report", data={"words": "again"})).status == 200
    response = await http.post("/report", data={"words": "one too many"})
    assert response.status == 429
    assert ">one too many</textarea>" in await response.text()
    clock.advance(limits.REPORTS.every_ms)
    assert (await http.post("/report", data={"words": "later"})).status == 200


async def test_automatic_reports_cannot_crowd_out_peoples(http, monkeypatch):
    monkeypatch.setattr(reports, "MAX_FILE_BYTES", 1000)
    statuses = [(await http.post("/report/failure", data="x" * 200)).status for _ in range(3)]
    assert statuses == [204, 503, 503]
    assert (await http.post("/report", data={"words": "mine"})).status == 200


@pytest.mark.parametrize("path", ["/report", "/replay", "/practice", "/carry"])
@pytest.mark.parametrize(
    "kind", ["multipart/form-data; boundary=a", "application/x-www-form-urlencoded; charset=nope"]
)
async def test_a_form_that_cannot_be_read_gets_a_page_that_says_so(http, path, kind):
    response = await http.post(path, data=b"--a\r\nbad", headers={"Content-Type": kind})
    assert response.status == 400
    assert "could not be read" in await response.text()

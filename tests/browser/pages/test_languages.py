"""The page's scripts write what the server would, in any language."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from spit.language.catalogue import clock_time, say, written, written_date
from spit.pages.assets import WEB
from tests.support.device import WITH_WORKER, await_worker
from tests.support.languages import MARATHI, further_language

ESBUILD = WEB.parents[2] / "node_modules/.bin/esbuild"
NUMBERS = [0, 1, 2, 0.5, 1.005, 2.125, 1234, 1234567]
LENGTHS_MS = [499, 500, 2500, 59_500]
WRITE = """([numbers, lengths]) => ({
    cards: numbers.map((count) => words.say("table.left", { count })),
    numbers: numbers.map(words.written),
    lengths: lengths.map(words.clockTime),
})"""


@pytest.fixture
def marathi():
    with further_language(*MARATHI):
        yield


def load_as_words(page):
    bundling = [ESBUILD, WEB / "scripts/words.js", "--bundle", "--global-name=words"]
    script = subprocess.check_output(bundling, encoding="utf-8")
    page.evaluate(f"() => {{ {script}; window.words = words; }}")


@pytest.mark.parametrize("language", ["en", "hi", "mr"])
def test_numbers_plurals_and_times_agree_with_the_server(marathi, arrive, language):
    page = arrive(path=f"?lang={language}").page
    load_as_words(page)
    assert page.evaluate(WRITE, [NUMBERS, LENGTHS_MS]) == {
        "cards": [say(language, "table.left", count=count) for count in NUMBERS],
        "numbers": [written(language, number) for number in NUMBERS],
        "lengths": [clock_time(ms) for ms in LENGTHS_MS],
    }


def test_dates_and_times_of_day_have_the_same_digits(marathi, arrive):
    page = arrive(path="mr/rules", options={"timezone_id": "Asia/Tokyo"}).page
    load_as_words(page)
    assert "9:00" in page.evaluate("words.timeOfDay(0)")
    assert re.fullmatch(r"1 \D+1970", written_date("mr", 0))


def language_at(player, path):
    return player.visit(path).page.locator("html").get_attribute("lang")


@pytest.mark.parametrize("is_offline", [False, True], ids=["online", "offline"])
@pytest.mark.soak
def test_the_kept_app_settles_a_language_as_the_server_does(arrive, host, is_offline):
    player = arrive(options=WITH_WORKER)
    await_worker(player.page)
    if is_offline:
        host.go_away()
    assert [language_at(player, path) for path in ("hi/", "hi/daily", "hi/bots")] == ["hi"] * 3
    assert language_at(player, "hi/rules") == "hi"
    expect(player.page.locator("figure").first).to_be_visible()
    player.page.locator("a[hreflang=en]").click()
    expect(player.page).to_have_url(f"{host.url}rules")
    paths = ("hi/faq", "", "hi/", "hi/daily", "faq")
    assert [language_at(player, path) for path in paths] == ["hi", "en", "en", "en", "en"]


def test_a_newcomer_who_follows_a_hindi_link_goes_on_in_hindi(arrive, host):
    player = arrive("phone", "en", path="hi/", options=WITH_WORKER)
    await_worker(player.page)
    assert [language_at(player, path) for path in ("stats", "")] == ["hi", "hi"]
    with host.frozen():
        player.visit("hi/?tutorial").expect_phase("ready")
        expect(player.page).to_have_url(f"{host.url}hi/?tutorial=spit")

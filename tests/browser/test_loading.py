import pytest
from playwright.sync_api import expect

from tests.support.reports import read_reports

SCRIPT = "**/bundles/table.js"


def test_a_script_that_is_blocked_shows_the_failure(arrive):
    player = arrive(path=None)
    player.page.route(SCRIPT, lambda route: route.abort())
    expect(player.visit().page.locator("html")).to_have_attribute("data-scripts", "failed")
    expect(player.page.get_by_role("heading", name="could not load")).to_be_visible()
    player.page.unroute(SCRIPT)
    player.page.get_by_role("link", name="Try again").click()
    player.start()


@pytest.mark.parametrize("body", ["throw new Error('boom');", "export ) boom"])
def test_a_script_that_throws_shows_the_failure_and_reports_it(arrive, host, body):
    player = arrive(language="hi", path=None, strict=False)
    player.page.route(
        SCRIPT, lambda route: route.fulfill(body=body, content_type="text/javascript")
    )
    with player.page.expect_response("**/report/failure"):
        player.visit()
    expect(player.page.get_by_role("heading", name="खेल लोड नहीं हो पाया")).to_be_visible()
    (report,) = read_reports(host.data)
    assert report.automatic
    assert "table.js" in report.words


def test_with_script_off_the_page_says_so_and_the_form_and_the_rules_work(arrive, host):
    player = arrive("phone", path=None, options={"java_script_enabled": False})
    player.page.goto(host.url)  # `visit` waits for a script
    expect(player.page.get_by_text("JavaScript is turned off")).to_be_visible()
    expect(player.control("play-computer")).to_be_hidden()
    player.page.get_by_label("What went wrong?").fill("Nothing moves")
    player.page.get_by_role("button", name="Send the report").click()
    expect(player.page.get_by_role("status")).to_contain_text("Thank you")
    assert [report.automatic for report in read_reports(host.data)] == [True, False]
    player.page.goto(f"{host.url}rules")
    expect(player.page.locator("figure .card").first).to_be_visible()


def test_a_server_that_cannot_be_reached_or_is_full_is_explained(arrive):
    player = arrive()
    full = {"status": 503, "headers": {"X-Spit": "1"}, "json": {"code": "server_full"}}
    player.page.route("**/api/games", lambda route: route.fulfill(**full))
    player.control("play-friend").click()
    expect(player.page.get_by_role("heading", name="Every table is taken")).to_be_visible()
    player.control("acknowledge").click()
    player.page.route("**/api/games", lambda route: route.abort())
    player.control("play-friend").click()
    expect(player.page.get_by_role("heading", name="Can’t reach the server")).to_be_visible()


def test_a_first_visit_is_small_and_a_second_uses_the_cache(arrive, host):
    entries = """performance.getEntries()
        .filter(entry => "transferSize" in entry).map(entry => [entry.name, entry.transferSize])"""
    player = arrive("phone", "hi", path=None).visit(whole=False)
    player.start().expect_phase("ready")
    first = dict(player.page.evaluate(entries))
    assert not any("late" in name for name in first)
    assert all(name.startswith(host.url) for name in first)
    assert any(name.endswith("table.js") for name in first)
    assert len(first) <= 12
    assert sum(first.values()) <= 100_000
    second = dict(player.visit(whole=False).page.evaluate(entries))
    fetched = [name for name, size in second.items() if size and "/api/" not in name]
    assert [name for name in fetched if "icon" not in name] == [host.url]


@pytest.mark.parametrize(("language", "words"), [("en", "too old"), ("hi", "बहुत पुराना")])
def test_a_browser_that_is_too_old_is_told_so_at_once(arrive, language, words):
    player = arrive("phone", language, path=None, script="delete window.structuredClone;")
    player.page.route("**/table.js", lambda route: route.abort())
    assert player.visit().page.get_by_role("heading", name=words).is_visible()
    assert not player.control("play-computer").is_visible()
    assert not arrive("phone", language).page.get_by_role("heading", name=words).is_visible()

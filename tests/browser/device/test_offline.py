"""The app with no server, after one visit."""

import pytest
from playwright.sync_api import expect

from spit.records.write import record_value
from tests.support.device import (
    WITH_WORKER,
    await_stored,
    await_worker,
    cards,
    on_server,
    reconnect,
    resume,
    stored,
    win,
)
from tests.support.positions import RACE


@pytest.fixture
def visited(arrive):
    def visit(*arguments, **options):
        player = arrive(*arguments, options=WITH_WORKER, **options)
        await_worker(player.page)
        return player

    return visit


@pytest.mark.soak
def test_a_whole_game_with_the_server_stopped_is_counted_once_when_it_is_back(visited, host):
    player = visited("phone", "hi")
    page, player.click = player.page, lambda place: page.touchscreen.tap(*player.centre(place))
    host.go_away()
    player.reload()
    player.start()
    while player.game.position.round < 2 or player.phase != "race":
        player.step()
    before, actions = cards(player), len(player.game.actions)
    player.control("pause").tap()
    player.reload()
    assert (cards(resume(player)), len(player.game.actions)) == (before, actions)
    while player.phase != "over":
        player.step()
    expect(page.locator("#over-title")).to_have_text("आप जीत गए!")
    expect(page.locator("#over-kept")).to_contain_text("इस डिवाइस पर सेव")
    record, level = record_value(player.game.record), page.locator("#level").text_content()
    assert page.evaluate("sockets.length") == 0

    expect(player.visit("stats").page.locator("#device-games li")).to_have_count(1)
    host.come_back()
    for _ in range(2):
        player.visit("stats")
        expect(page.locator(".tiles dd").first).to_have_text("1")
        expect(page.locator(".games li")).to_have_count(1)
    assert [(past["won"], past["record"]) for past in on_server(player)] == [(True, record)]
    expect(player.visit().page.locator("#level"), "by the server's measure").to_have_text(level)


@pytest.mark.soak
def test_the_settings_rules_and_tutorial_work_in_either_language(visited, host):
    player, failed = visited(path="rules"), []
    page = player.page
    host.go_away()
    page.on("requestfailed", lambda request: failed.append(request.url))
    for language, name in (("hi", "हिन्दी"), ("en", "English"), ("hi", "हिन्दी")):
        page.get_by_role("link", name=name).click()
        for path in ("rules", "rules/speed", "faq", "about", "privacy", ""):
            expect(player.visit(path).page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator("body:not(.needs-network) .bar")).to_be_visible()
    player.control("settings").click()
    page.locator('[data-setting="theme"]').select_option("light")
    player.visit("?tutorial").expect_phase("ready")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    # The browser fetches icons for itself, and drops them when the page is left.
    assert [u for u in failed if "/static/" in u and not u.endswith((".png", "icon.svg"))] == []

    host.come_back()
    for path in ("leaderboard", "stats", ""):
        expect(player.visit(path).page.locator("html")).to_have_attribute("lang", "hi")


def test_what_needs_a_network_says_so_and_comes_back_with_it(visited, host):
    player = visited()
    page = player.page
    host.go_away()
    for path in ("stats", "daily", "join/123456", "games/abc"):
        expect(player.visit(path).page.locator("h1")).to_have_text("This page needs a network")
    player.visit("?daily")
    expect(page.locator("#notice-title")).to_have_text("Can’t reach the server")
    player.control("acknowledge").click()
    expect(player.control("play-friend")).to_contain_text("Needs a network")
    host.come_back()
    reconnect(page)
    expect(player.control("play-friend")).to_contain_text("Send a link")
    assert player.invite().startswith(f"{host.url}join/")


def test_the_kept_page_opens_without_waiting_for_a_server_that_does_not_answer(visited, host):
    player = visited()
    with host.frozen():
        player.visit().start(RACE).stack(0).click()
        player.expect_top(player.stack(0), "3S")
        expect(player.visit("rules").page.locator("figure").first).to_be_visible()


@pytest.mark.soak
def test_the_kept_page_returns_to_a_friend_before_the_devices_own_game(visited, host):
    friend = visited("phone", "hi").start(RACE)
    friend.visit(url=friend.another().visit().invite()).control("accept").click()
    friend.expect_phase("ready")
    assert friend.page.reload().from_service_worker
    expect(friend.page.locator("body")).to_contain_class("with-people")
    friend.expect_phase("ready")


@pytest.mark.soak
def test_a_reload_during_an_outage_returns_to_the_friend_when_the_server_is_back(visited, host):
    player = visited()
    friend = player.another().visit(url=player.invite())
    friend.control("accept").click()
    player.expect_phase("ready")
    host.go_away()
    expect(player.reload().page.locator("#notice-title")).to_have_text("Connection lost")
    host.come_back()
    player.expect_phase("ready")
    expect(player.page.locator("body")).to_contain_class("with-people")


@pytest.mark.soak
def test_a_tab_returns_to_the_daily_deal_or_the_solo_game_whichever_it_was_at(visited):
    player = visited().start(RACE)
    player.visit("?daily").expect_phase("ready")
    player.visit("rules").visit()
    expect(player.page.locator("#stopwatch")).to_be_visible()
    player.visit("?play").expect_phase("ready")
    with player.page.expect_response("**/api/device?*"):
        player.reload()
    player.control("resume").click()
    player.expect_phase("ready")
    assert (player.is_on_device, player.page.evaluate("sockets.length")) == (True, 0)


@pytest.mark.soak
def test_a_server_that_does_not_answer_is_given_up_on(visited, host):
    player = visited()
    page = player.page
    with host.frozen():
        win(player)
        expect(page.locator("#over-kept")).to_contain_text("Saved on this device")
        player.control("leave").click()
        other = page.context.new_page()
        other.evaluate("url => void location.assign(url)", f"{host.url}stats")
        player.control("play-friend").click()
        expect(page.locator("#notice-title")).to_have_text("Can’t reach the server", timeout=30_000)
        expect(other.locator("h1")).to_have_text("This page needs a network", timeout=30_000)


@pytest.mark.soak
def test_clearing_with_no_server_clears_the_device_and_says_what_is_left(visited, host):
    player = win(visited())
    page = player.page
    await_stored(page, "all.length === 0")
    host.go_away()
    win(player, "play-again").visit("privacy")
    for notice, games_left in (("#half-cleared", 1), ("#cleared", 0)):
        page.get_by_label("cannot be undone").check()
        page.get_by_role("button", name="Clear everything").click()
        expect(page.locator(notice)).to_be_visible()
        if games_left:
            assert stored(page) == {}
            host.come_back()
        assert len(on_server(player)) == games_left


def test_two_on_one_screen_play_with_no_server(visited, host):
    player = visited("tablet")
    host.go_away()
    player.visit().share_the_screen("facing", RACE).stack(0).tap()
    player.expect_top(player.pile(0), "7H")


@pytest.mark.soak
def test_auto_level_adapts_offline_and_settles_up_with_the_server(arrive, host):
    player, levels = arrive(), []
    host.go_away()
    for control in ("play-computer", "play-again", "play-again"):
        levels.append(win(player, control).game.setup.level)
        expect(player.control("play-again")).to_contain_text("Next: ")
    assert 1 == levels[0] < levels[1] < levels[2]
    host.come_back()
    reconnect(player.page)
    await_stored(player.page, "all.length === 0")
    player.page.request.post(f"{host.url}api/games", data={"kind": "warm-up"})
    settled = host.table.game.setup.level
    host.go_away()
    assert win(player, "play-again").game.setup.level == settled > levels[2]


@pytest.mark.soak
def test_over_plain_http_everything_but_the_offline_reload_works(arrive, host):
    url = f"http://spit.test:{host.port}/"
    player = arrive(path=None, options=WITH_WORKER).visit(url=url)
    assert player.page.evaluate("[isSecureContext, crypto.subtle ?? null]") == [False, None]
    host.go_away()
    player.choose_rules("shuffle").start()
    while player.game.position.round < 2:
        player.step()
    player.control("pause").click()
    player.give_up()
    expect(player.page.locator("#over-kept")).to_contain_text("Saved on this device")
    host.come_back()
    player.visit("stats", url=url)
    expect(player.page.locator(".tiles dd").first).to_have_text("1")

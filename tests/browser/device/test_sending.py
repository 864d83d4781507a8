"""Games on their way from the device to the server, and on to another device."""

import pytest
from playwright.sync_api import expect

from spit.clock import seconds
from spit.records.read import read_file
from tests.support.device import (
    await_stored,
    cards,
    on_server,
    pause_and_copy,
    reconnect,
    resume,
    stored,
    win,
)
from tests.support.positions import A_RUN, LAST_CARD
from tests.support.visits import DAY_MS

GAMES = "**/api/device/games/*"
OURS = {"X-Spit": "1"}


@pytest.mark.parametrize("year", [1971, 2030, 2099])
@pytest.mark.soak
def test_a_week_offline_arrives_in_order_and_dated_whatever_year_the_clock_says(arrive, host, year):
    player = arrive(script="Date.now = () => window.today ?? 0;", level=1)
    page, first_day = player.page, (year - 1970) * 365 * DAY_MS
    host.go_away()
    for day in range(7):
        page.evaluate(f"today = {first_day + day * DAY_MS}")
        win(player).control("leave").click()
        player.level_up()
    await_stored(page, "all.filter((game) => game.ending).length === 7")
    host.come_back()
    page.evaluate(f"today += {DAY_MS}")
    reconnect(page)
    await_stored(page, "all.length === 0")
    now = seconds(host.clock)
    assert [(past["setup"]["level"], past["ended_at"]) for past in on_server(player)] == [
        (day + 1, now - (7 - day) * 86_400) for day in range(7)
    ]


@pytest.mark.soak
def test_games_keep_their_order_though_the_clock_is_set_back_between_them(arrive, host):
    player = arrive(script="Date.now = () => window.today ?? 0;", level=1)
    host.go_away()
    for today in (1.9e12, 0, 1.8e12):
        player.page.evaluate(f"today = {today}")
        win(player).control("leave").click()
        player.level_up()
    host.come_back()
    reconnect(player.page)
    await_stored(player.page, "all.length === 0")
    assert [past["setup"]["level"] for past in on_server(player)] == [1, 2, 3]


def lose_the_answer(route):
    answer = route.fetch()
    return route.abort() if answer.ok else route.fulfill(response=answer)


@pytest.mark.parametrize(
    "mishap",
    [
        lose_the_answer,
        lambda route: route.fulfill(content_type="text/html", body="Sign in to the Wi-Fi"),
        lambda route: route.fulfill(status=503, json={"code": "not_saved"}, headers=OURS),
        lambda route: route.fulfill(status=429, json={"code": "too_fast"}, headers=OURS),
    ],
    ids=["lost answer", "sign-in page", "database away", "too fast"],
)
def test_after_a_mishap_the_game_is_sent_again_by_itself_and_stored_once(arrive, mishap):
    player = arrive(path=None)
    player.page.clock.install()
    player.visit().page.route(GAMES, mishap)
    expect(win(player).page.locator("#over-kept")).to_contain_text("Saved on this device")
    player.page.unroute(GAMES)
    player.page.clock.run_for(5000)
    player.await_replay()
    expect(player.page.locator("#over-kept")).to_be_hidden()
    assert len(on_server(player)) == 1


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([[0, "choose", 0, 0]], "does not follow the rules. actions[0] is refused: wrong_phase"),
        ([[0, "spit"]] * 20_001, "too long. a game has at most 20,000 actions"),
    ],
    ids=["illegal", "oversized"],
)
def test_a_refused_game_gives_its_reason_rests_and_can_be_downloaded(arrive, host, actions, reason):
    player, sent = arrive(), []
    page = player.page
    host.go_away()
    win(player)
    await_stored(page, "all[0]?.ending")
    ((id, record),) = stored(page, "records").items()
    stored(page, "records", **{id: record | {"actions": actions}})
    win(player, "play-again")
    await_stored(page, "all.length === 2 && all.every((game) => game.ending)")
    host.come_back()
    reconnect(page)
    await_stored(page, "all.length === 1")
    page.on("request", lambda request: request.method == "PUT" and sent.append(request.url))
    row = player.visit().visit("stats").page.locator("#device-games li")
    expect(row).to_contain_text(reason)
    with page.expect_download() as download:
        row.get_by_role("button", name="Download").click()
    assert len(read_file(download.value.path()).actions) == len(actions)
    assert (sent, len(on_server(player))) == ([], 1)

    stored(page, "records", **{id: record})
    row.get_by_role("button", name="Send again").click()
    expect(page.locator(".tiles dd").first).to_have_text("2")


@pytest.mark.soak
def test_a_game_that_keeps_breaking_the_server_says_so_and_can_be_deleted(arrive):
    player = arrive()
    page = player.page
    page.route(GAMES, lambda route: route.fulfill(status=500, body="Internal Server Error"))
    win(player)
    for failures in range(1, 5):
        await_stored(page, f"all[0].failures >= {failures}")
        reconnect(page)
    expect(player.visit("games").page.locator("#device-games")).to_contain_text("not got through")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#device-games")).to_be_hidden()
    assert stored(page, "records") == {}


def test_without_cookies_the_result_has_its_replay_and_says_that_it_is_not_counted(arrive):
    omit = "const real = fetch; fetch = (url, how) => real(url, { ...how, credentials: 'omit' });"
    page = win(arrive(script=omit)).await_replay().page
    expect(page.locator("#over-kept")).to_contain_text("won’t be in your statistics")


def test_a_game_is_copied_between_rounds_and_not_in_a_race(arrive):
    player, sent = arrive().start(LAST_CARD), []
    player.page.on("request", lambda request: request.method == "PUT" and sent.append(request.url))
    player.stack(0).click()
    player.wait(1000)
    await_stored(player.page, "all[0].actions === 1")
    assert sent == []
    player.pile(0).click()
    await_stored(player.page, "all[0].copied === 2")


@pytest.fixture
def two_devices(arrive):
    """A laptop and a phone of one player. Both have the same game, paused after one card."""
    laptop, phone = arrive().start(A_RUN), arrive("phone", path=None)
    laptop.stack(0).click()
    pause_and_copy(laptop)
    laptop.visit("me").page.get_by_role("button", name="Make my private link").click()
    phone.visit(url=laptop.page.locator("#private-link").input_value())
    phone.page.get_by_role("button", name="Use this browser").click()
    phone.page.get_by_role("link", name="Back to your game").click()
    phone.expect_phase("paused")
    laptop.visit().expect_phase("paused")
    return laptop, phone


def test_a_paused_device_moves_on_to_where_the_other_got(two_devices):
    laptop, phone = two_devices
    resume(phone).stack(1).tap()
    there = cards(phone)
    pause_and_copy(phone)
    laptop.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await_stored(laptop.page, "all[0].actions === 2")
    assert cards(resume(laptop)) == there


@pytest.mark.soak
def test_a_game_finished_on_one_device_ends_on_the_other(two_devices):
    laptop, phone = two_devices
    phone.give_up()
    await_stored(phone.page, "all.length === 0")
    reconnect(laptop.page)
    expect(laptop.page.locator("#notice-title")).to_have_text("This game has ended")
    await_stored(laptop.page, "all.length === 0")
    assert len(on_server(laptop)) == 1


@pytest.mark.soak
def test_of_two_endings_the_later_is_not_counted_but_can_be_downloaded(two_devices):
    laptop, phone = two_devices
    laptop.page.route(lambda url: "/api/device" in url, lambda route: route.abort())
    resume(laptop).stack(1).click()
    laptop.control("pause").click()
    for device in (laptop, phone):
        device.give_up()
    await_stored(phone.page, "all.length === 0")
    laptop.page.unroute_all()
    reconnect(laptop.page)
    expect(laptop.page.locator("#over-kept")).to_contain_text("finished on another device")
    expect(laptop.control("download")).to_be_visible()
    assert len(on_server(laptop)) == 1

"""The privacy page: the download is whole, and clearing leaves nothing."""

import json

import pytest
from playwright.sync_api import expect

from spit.records.read import read_value
from spit.records.replay import replay
from tests.support.device import WITH_WORKER, await_worker, win
from tests.support.player import Player
from tests.support.practice import begin, solve
from tests.support.visits import rows

LEFT = """async () => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  const left = [...Object.keys(localStorage), ...Object.keys(sessionStorage)];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      left.push(...await done(database.transaction(store).objectStore(store).getAllKeys()));
    }
    database.close();
  }
  if (!isSecureContext) return left;
  const workers = await navigator.serviceWorker.getRegistrations();
  return [...left, ...await caches.keys(), ...workers.map(({ scope }) => scope)];
}"""


def download(page):
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download everything").click()
    return json.loads(saved.value.path().read_text(encoding="utf-8"))


def clear(page):
    page.get_by_label("cannot be undone").check()
    page.get_by_role("button", name="Clear everything").click()


@pytest.fixture
def played_offline(arrive, host):
    player = arrive(options=WITH_WORKER, level=3)
    await_worker(player.page)
    host.go_away()
    win(player)
    solve(begin(player.visit("puzzles")))
    return player


def test_what_was_played_offline_is_in_the_download(played_offline, host):
    host.come_back()
    mine = download(played_offline.visit("privacy").page)
    assert [past["won"] for past in mine["games"]] == [True]
    assert mine["drills"]["puzzle"]["total"] == 1
    assert mine["this_device"]["games"] == mine["this_device"]["drills"] == []
    assert json.loads(mine["this_device"]["notes"]["spit.settings"]) == {"level": 3}
    expect(played_offline.page.locator("#half-exported")).to_be_hidden()


def test_with_no_server_the_device_is_downloaded_and_cleared_and_the_page_says_so(played_offline):
    page = played_offline.visit("privacy").page
    mine = download(page)["this_device"]
    assert [replay(read_value(game["record"])).position.winner for game in mine["games"]] == [0]
    assert [drill["score"] for drill in mine["drills"]] == [1]
    expect(page.get_by_role("alert")).to_contain_text("only what is on this device")
    clear(page)
    expect(page.get_by_role("alert")).to_contain_text("This device has been cleared")
    assert page.evaluate(LEFT) == []


def test_a_proxys_answer_is_not_saved_as_the_players_data(arrive):
    page = arrive(path="privacy").page
    assert download(page)["player"] is None
    page.route("**/privacy/export", lambda route: route.fulfill(json={"sign_in": "/hotel"}))
    assert download(page).keys() == {"this_device"}
    expect(page.get_by_role("alert")).to_contain_text("only what is on this device")


def test_clearing_over_plain_http_leaves_nothing_in_any_tab(arrive, host):
    url = f"http://spit.test:{host.port}/"
    player = win(arrive(path=None).visit(url=url)).await_replay()
    other = Player(player.page.context.new_page(), host).visit(url=url).start()
    other.visit("rules", url=url)
    player.visit(url=url).control("play-friend").click()
    player.control("call-off").click()
    page = player.visit("privacy", url=url).page
    assert "spit.wishes" in page.evaluate(LEFT)
    assert "spit.table" in other.page.evaluate(LEFT)
    clear(page)
    expect(page.get_by_role("status")).to_contain_text("has been cleared")
    other.page.wait_for_function("() => sessionStorage.length === 0")
    assert (page.evaluate(LEFT), page.context.cookies(), rows(host.site)) == ([], [], {})


def test_a_game_that_is_on_its_way_is_cleared_too(arrive, host):
    player = arrive()
    page, held = player.page, []
    page.route("**/api/device/games/*", lambda route: route.abort())
    win(player).visit("healthz")
    page.unroute_all()
    page.route("**/api/device/games/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/device/games/*"):
        player.visit("privacy")
    clear(page)
    page.wait_for_function(f"async () => (await ({LEFT})()).length === 0")
    held[0].continue_()
    expect(page.get_by_role("status")).to_contain_text("has been cleared")
    assert (page.evaluate(LEFT), rows(host.site)) == ([], {})

"""Nothing is lost from the device, whatever happens to the tab or the storage."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from spit.records.read import read_file
from spit.records.replay import replay
from tests.support.device import (
    WITH_WORKER,
    await_stored,
    await_worker,
    cards,
    on_server,
    pause_and_copy,
    resume,
    stored,
    win,
)
from tests.support.player import Player
from tests.support.positions import A_RUN, RACE, WINNING_CARD
from tests.support.practice import begin, solve
from tests.support.uploads import upload_of
from tests.support.visits import rows

FULL = """const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...what) {
    if (window.isFull ?? FROM_THE_START) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, what);
  };"""
UNUSABLE = {
    "blocked": "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('no'); } });",
    "hanging": """IDBFactory.prototype.open = () =>
      Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype);""",
    "full": FULL.replace("FROM_THE_START", "true"),
}


# As iOS does after a time in the background: the connection is closed, and no event says so.
CLOSING = """const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...what) {
    if (window.closesNext) this.close();
    window.closesNext = false;
    return begin.apply(this, what);
  };"""
FAILS_TO_OPEN_ONCE = """const realOpen = IDBFactory.prototype.open;
  IDBFactory.prototype.open = () => {
    IDBFactory.prototype.open = realOpen;
    throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
  };"""
# Holds every store until the page has gone, so that no write that it begins can finish.
STALL = """() => new Promise((held) => indexedDB.open("spit").onsuccess = ({ target }) => {
    const { result } = target;
    const facts = result.transaction(result.objectStoreNames, "readwrite").objectStore("facts");
    const hold = () => (held(), facts.count().onsuccess = hold);
    hold();
  })"""


def new_tab(player):
    return Player(player.page.context.new_page(), player.host)


def test_a_killed_tab_loses_less_than_a_second_of_play(arrive):
    player = arrive().start(A_RUN)
    for stack in range(3):
        player.stack(stack).click()
    player.wait(999)
    await_stored(player.page, "all[0].actions === 3")
    before, again = cards(player), new_tab(player)
    with player.page.expect_event("crash"), suppress(Error):
        player.page.goto("chrome://crash")
    assert cards(resume(again.visit().take_up_paused())) == before


def test_a_move_outlasts_a_reload_that_comes_before_it_is_written(arrive):
    player = arrive().start(A_RUN)
    player.page.evaluate(STALL)
    player.stack(0).click()
    before = cards(player)
    player.page.reload()
    assert cards(resume(player)) == before
    await_stored(player.page, "all[0].actions === 1")


def test_a_win_outlasts_a_tab_that_is_closed_before_it_is_written(arrive):
    player = arrive().start(WINNING_CARD)
    player.wait(1000)
    player.page.evaluate(STALL)
    player.stack(0).click()
    expect(player.page.locator("#over-panel")).to_be_visible()
    again = new_tab(player)
    player.page.close()
    with again.page.expect_response(lambda answer: "device/games" in answer.url and answer.ok):
        again.visit("rules")
    assert [past["won"] for past in on_server(again)] == [True]
    await_stored(again.page, "all.length === 0")
    assert [key for key in again.page.evaluate("Object.keys(localStorage)") if "saved" in key] == []


def test_a_puzzle_outlasts_a_reload_at_the_instant_of_its_verdict(arrive):
    player = begin(arrive(path="puzzles"))
    player.expect_phase("race")
    player.await_saving().page.evaluate("device.saved = device.settled")
    player.page.evaluate(STALL)
    solve(player)
    player.page.reload()
    expect(player.page.locator("#puzzle-solved")).to_have_text("1")


@pytest.mark.parametrize("fault", [CLOSING, FAILS_TO_OPEN_ONCE], ids=["closing", "opening"])
def test_storage_that_fails_once_is_opened_again(arrive, fault):
    player = arrive(script=fault).start(A_RUN)
    player.page.evaluate("window.closesNext = true")
    player.stack(0).click()
    player.wait(500)
    await_stored(player.page, "all[0]?.actions === 1")
    player.control("pause").click()
    expect(player.page.locator("#pause-panel .terms")).to_be_hidden()


@pytest.mark.soak
def test_saving_keeps_up_with_play_that_never_rests(arrive):
    player = arrive(level=20).start()
    player.spit()
    for _ in range(12):
        actions = len(player.game.actions)
        for _ in range(4):
            player.wait(250)
            if player.phase == "race" and (stack := player.useful_stack()) is not None:
                player.click(player.stack(stack))
        await_stored(player.page, f"all[0].actions >= {actions}")
    assert actions > 5


@pytest.mark.parametrize("hears", [True, False], ids=["told", "not told"])
def test_one_tab_owns_a_game(arrive, hears):
    first = arrive(script="" if hears else "delete window.BroadcastChannel;").start(A_RUN)
    first.stack(0).click()
    first.wait(500)
    await_stored(first.page, "all[0].actions === 1")
    second = resume(new_tab(first).visit().take_up_paused())
    if not hears:
        first.stack(1).click()
        first.stack(2).click()
        first.advance(500)
    expect(first.page.locator("#notice-title")).to_have_text("Open somewhere else")
    assert [game["actions"] for game in stored(first.page).values()] == [1]

    second.stack(1).click()
    second.control("pause").click()
    await_stored(second.page, "all[0].actions === 2")
    first.control("acknowledge").click()
    assert resume(first).tops("[data-pile]")[0] == "8H"


def test_a_deal_plays_on_though_another_tab_has_cleared_it_away(arrive):
    first = arrive().start(A_RUN)
    await_stored(first.page, "all.length === 1")
    (dealt,) = stored(first.page)
    second = new_tab(first).visit().start()
    await_stored(second.page, f"all.length === 1 && all[0].id !== '{dealt}'")

    first.stack(0).click()
    first.wait(500)
    await_stored(first.page, "all.some((game) => game.actions === 1)")
    first.expect_phase("race")

    second.visit("?play").expect_phase("ready")
    assert sorted(game["actions"] for game in stored(second.await_saving().page).values()) == [0, 1]


def test_a_tab_cannot_bring_back_a_game_that_another_has_finished(arrive):
    first = arrive().start(A_RUN)
    first.stack(0).click()
    pause_and_copy(first)
    new_tab(first).visit().take_up_paused().give_up()
    await_stored(first.page, "all.length === 0")
    first.control("acknowledge").click()
    expect(first.page.locator("#notice-title")).to_have_text("This game has ended")
    assert len(on_server(first)) == 1


@pytest.mark.parametrize("storage", UNUSABLE)
def test_without_storage_the_game_plays_says_so_and_still_reaches_the_server(arrive, host, storage):
    player = arrive(script=UNUSABLE[storage]).start()
    expect(player.page.locator("#terms")).to_contain_text("can’t keep the game")
    player.spit()
    before = cards(player)
    pause_and_copy(player)
    player.page.evaluate("localStorage.clear()")
    player.reload()
    assert cards(resume(player)) == before, "from the server's copy"
    host.go_away()
    player.control("pause").click()
    player.give_up()
    expect(player.page.locator("#over-kept")).to_contain_text("can’t keep the game")
    with player.page.expect_download() as download:
        player.control("download").click()
    assert replay(read_file(download.value.path())).position.winner == 1
    host.come_back()
    player.page.evaluate("dispatchEvent(new Event('online'))")
    player.await_replay()
    assert len(on_server(player)) == 1


def test_storage_that_fills_in_a_race_is_remarked_on_and_used_again_when_it_has_room(arrive):
    player = arrive(script=FULL.replace("FROM_THE_START", "false")).start(A_RUN)
    await_stored(player.page, "all.length === 1")
    player.page.evaluate("isFull = true")
    player.stack(0).click()
    player.advance(500)
    expect(player.page.locator("#remark")).to_have_text("This game can’t be saved")
    player.page.evaluate("isFull = false")
    player.control("pause").click()
    await_stored(player.page, "all[0].actions === 1")
    expect(player.page.locator("#pause-panel .terms")).to_be_hidden()


def test_a_damaged_game_is_set_aside_and_does_not_block_the_next(arrive):
    player = arrive().start(RACE)
    await_stored(player.page, "all.length === 1")
    player.visit("rules")
    ((id, record),) = stored(player.page, "records").items()
    stored(player.page, "records", **{id: record | {"actions": [[0, "choose", 0, 0]]}})
    expect(player.visit().page.locator("#notice-title")).to_have_text("This game can’t be opened")
    player.visit().start().expect_phase("ready")
    expect(player.visit("stats").page.locator("#device-games li")).to_contain_text("damaged")


def test_a_game_of_a_kind_from_a_newer_version_is_left_alone(arrive):
    player, newer = arrive(), {"id": "x", "setup": {"kind": "to come"}, "ending": None, "claim": 9}
    stored(player.page, x=newer)
    win(player.visit())
    await_stored(player.page, "all.length === 1")
    assert (stored(player.page), len(on_server(player))) == ({"x": newer}, 1)


def test_a_game_given_up_before_its_first_spit_is_kept_nowhere(arrive, host):
    player = arrive().start()
    player.control("pause").click()
    player.give_up()
    await_stored(player.page, "all.length === 0")
    assert (rows(host.site), player.page.context.cookies()) == ({}, [])


def test_storage_in_the_first_format_still_opens(arrive):
    """These values are what the first format holds. They are never to be rewritten."""
    player = arrive(path="rules")
    setup = {"kind": "computer", "level": 8, "auto_level": False, "rounds": None}
    game = {
        "setup": setup | {"score": [0, 0], "rules": "spit"},
        "relaxed": False,
        "startedAt": 1e12,
    }
    games = {
        "finishedOnDevice": game
        | {
            "claim": 1.5,
            "actions": 2,
            "ending": {
                "at": 1e12,
                "won": False,
                "played": {"level": 8, "won": False, "pace_ms": None, "on_auto": False},
            },
        },
        "begunOnTheDevice": game | {"claim": 2.5, "actions": 1, "ending": None, "copied": 0},
    }
    begun = {"format": 1, "rules": "spit", "deal": upload_of()["record"]["deal"]}
    records = {
        "finishedOnDevice": begun | {"actions": [[0, "spit"], [5, "end", 1, "resigned"]]},
        "begunOnTheDevice": begun | {"actions": [[0, "spit"]]},
    }
    await_stored(player.page, "all.length === 0")
    stored(player.page, "records", **records)
    stored(player.page, **{id: each | {"id": id} for id, each in games.items()})
    assert len(player.visit().carry_on().game.actions) == 1
    await_stored(player.page, "all.length === 1")
    assert [past["game"] for past in on_server(player)] == ["finishedOnDevice"]


@pytest.mark.parametrize("name", ["127.0.0.1", "spit.test"])
def test_clearing_my_data_clears_the_device_and_stops_its_other_tabs(arrive, host, name):
    url = f"http://{name}:{host.port}/"
    player = win(arrive(path=None, options=WITH_WORKER, level=3).visit(url=url))
    player.await_replay()
    if name == "127.0.0.1":
        await_worker(player.page)
    player.lay_out(A_RUN).control("play-again").click()
    player.expect_phase("race")
    player.stack(0).click()
    pause_and_copy(player)
    page = new_tab(player).visit("privacy", url=url).page
    expect(page.locator("main")).to_contain_text("Your unfinished games")
    page.get_by_label("cannot be undone").check()
    page.get_by_role("button", name="Clear everything").click()
    expect(page.get_by_role("status")).to_contain_text("has been cleared")
    expect(player.page.locator("#notice-title")).to_have_text("This game has ended")
    player.control("acknowledge").click()
    expect(player.visit(url=url).control("play-computer")).to_be_visible()
    await_stored(player.page, "all.length === 4", "facts")
    facts = stored(player.page, "facts")
    assert not any(facts.pop("bests").values()) and facts == {
        "played": [],
        "friends": [],
        "me": None,
    }
    assert (stored(player.page), stored(player.page, "records"), rows(host.site)) == ({}, {}, {})


def test_a_link_to_the_cleared_page_clears_nothing(arrive):
    player = arrive().start(RACE)
    player.visit("privacy?cleared").visit().expect_phase("paused")

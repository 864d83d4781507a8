"""A challenge through its link."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.dailies import timed_daily
from tests.support.device import await_stored, on_server, play_ten_to_win
from tests.support.positions import TEN_TO_WIN
from tests.support.practice import begin

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_friend_plays_the_same_cards_beside_the_challenger_and_both_see_who_won(arrive):
    asha = play_ten_to_win(arrive(options=CLIPBOARD).start(TEN_TO_WIN), 900).await_replay()
    asha.control("share-result").click()
    link = asha.page.evaluate("navigator.clipboard.readText()").split()[-1]

    friend = begin(arrive("phone", "hi", path=None).visit(url=link))
    page = friend.page
    assert friend.tops() == ["7H", "7D", "7S", "7C", "9H"]
    expect(page.locator("#lead span")).to_contain_text("10")
    play_ten_to_win(friend, 300)
    expect(page.locator("#over-panel")).to_have_class(re.compile("won"))
    expect(page.locator("#figures b")).to_have_text(["0:07.7", "0:13.1"])
    await_stored(page, "all.length === 0")
    friend.control("leave").click()
    expect(page.locator(".attempts b")).to_have_text(["0:07.7", "0:13.1"])

    asha.visit().page.locator("#answered").click()
    expect(asha.page.locator(".attempts li").last).to_contain_text(re.compile(r"You\s*0:13.1"))
    expect(asha.visit().page.locator("#answered")).to_be_hidden()


def test_a_relaxed_try_beats_nobody_and_the_owner_can_take_it_off(arrive):
    asha = play_ten_to_win(arrive().start(TEN_TO_WIN), 900).await_replay()
    challenge = f"challenge/{on_server(asha)[0]['game']}"
    friend = play_ten_to_win(begin(arrive(path=challenge, relaxed=True)), 300)
    expect(friend.page.locator("#over-detail")).to_contain_text("not ranked")
    expect(friend.page.locator("#over-title")).to_have_text("Round over")
    await_stored(friend.page, "all.length === 0")

    page = asha.visit(challenge).page
    expect(page.locator("ol.attempts b")).to_have_text(["0:13.1"])
    page.get_by_label("Remove the try by").dblclick()
    expect(page.get_by_role("button", name="Remove", exact=True)).to_be_hidden()
    page.get_by_label("Remove the try by").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator(".attempts li")).to_have_count(1)
    page.get_by_role("button", name="Put it back").click()
    expect(page.locator("ul.attempts b")).to_have_text(["0:07.7"])


@pytest.mark.soak
def test_the_challengers_cards_go_down_as_they_did(arrive):
    asha = play_ten_to_win(arrive().start(TEN_TO_WIN), 900).await_replay()
    game = re.search(r"games/([\w-]+)", asha.page.locator("#to-replay").get_attribute("href"))[1]
    friend = begin(asha.another().visit(f"challenge/{game}"))
    friend.wait(7000)
    friend.control("pause").click()
    expect(friend.page.locator("#lead span")).to_have_text("7 left")
    friend.reload().expect_phase("paused")


def test_a_shared_daily_deal_asks_and_then_shows_both_times(arrive, host):
    asha = arrive(path=None, options=CLIPBOARD)
    asha.page.request.post(f"{host.url}me", form={"name": "Asha", "face": "owl"})
    timed_daily(host, asha.secret, 53_200)
    asha.visit("daily").page.locator("[data-copy]").click()
    link = asha.page.evaluate("navigator.clipboard.readText()").split()[-1]
    friend = asha.another().visit(url=link)
    expect(friend.page.locator("#link-effect")).to_contain_text("Playing asks")
    with friend.page.expect_response("**/compare"):
        begin(friend)
    assert not friend.is_on_device
    asha.visit("daily").page.get_by_role("link", name="Someone asks to be friends").click()
    with asha.page.expect_navigation():
        asha.page.locator('[name="order"][value="add"]').click()
    expect(friend.visit("daily").page.locator("#friends li").first).to_contain_text(
        re.compile(r"Asha\s*0:53.2")
    )
    expect(asha.visit("daily").page.locator("#friends li")).to_have_count(2)


def test_an_earlier_days_deal_is_played_for_fun(arrive):
    player = arrive("phone", path="daily")
    player.page.locator(".calendar a").last.click()
    begin(player).spit()
    assert (player.is_on_device, player.game.setup.kind) == (True, "challenge")

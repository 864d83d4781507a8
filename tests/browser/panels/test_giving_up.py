"""The question before giving up says what then happens."""

import pytest
from playwright.sync_api import expect

from tests.support.device import await_stored, on_server, play_ten_to_win
from tests.support.hall import enter, make, pass_time
from tests.support.positions import TEN_TO_WIN
from tests.support.practice import begin

STARTS = {
    "computer": lambda player: player.start(),
    "on the server": lambda player: player.start_on_server(),
    "shared": lambda player: player.share_the_screen("keyboard"),
    "ladder": lambda player: begin(player.visit("ladder")),
    "past deal": lambda player: begin(player.visit("daily/2020-01-01")),
}


def asked(player):
    """Opens the question, and gives its words."""
    if player.phase != "paused":
        player.control("pause").first.click()
    player.press("resign")
    return player.page.locator("#give-up-detail")


@pytest.mark.parametrize("start", STARTS)
def test_before_the_first_spit_nobody_loses_and_nothing_is_kept(arrive, start):
    player = STARTS[start](arrive())
    expect(asked(player)).to_contain_text("nobody loses and nothing is kept")
    expect(player.control("confirm-far")).to_be_hidden()
    player.control("confirm").click()
    expect(player.page.locator("#start-panel")).to_be_visible()
    await_stored(player.page, "all.length === 0")
    expect(player.visit("games").page.locator(".no-games")).to_be_visible()
    assert player.page.request.get(f"{player.host.url}api/device").json()["tables"] == []


def test_after_the_first_spit_it_is_the_loss_that_it_says(arrive):
    player = arrive().start()
    player.spit()
    expect(asked(player)).to_contain_text("as a loss")
    player.control("confirm").click()
    player.await_replay()
    assert [game["won"] for game in on_server(player)] == [False]


def test_the_daily_deal_says_that_even_an_unbegun_try_is_spent(arrive):
    player = arrive(path="?daily")
    player.expect_phase("ready")
    expect(asked(player)).to_contain_text("with no time. Only your first try of the day")
    player.control("confirm").click()
    player.await_replay()
    expect(player.visit("games").page.locator(".games li")).to_contain_text("Lost")


def test_a_challenge_says_that_the_try_is_listed(arrive):
    asha = play_ten_to_win(arrive().start(TEN_TO_WIN), 900).await_replay()
    challenge = f"challenge/{on_server(asha)[0]['game']}"
    friend = begin(asha.another("laptop").visit(challenge))
    friend.stack(0).click()
    friend.wait(500)
    expect(asked(friend)).to_contain_text("with the cards that you have left")
    friend.control("confirm").click()
    await_stored(friend.page, "all.length === 0")
    expect(asha.visit(challenge).page.locator(".attempts b").last).to_have_text("9 left")


def test_a_tournament_says_that_the_opponent_wins_though_no_card_was_played(arrive, host):
    organiser = arrive(path=None)
    code = make(organiser)
    players = [enter(arrive(path=None), code, name) for name in ("Asha", "Ravi", "Mira")]
    orders = organiser.page.url.replace("/tournaments", "/api/tournaments")
    players[2].page.request.post(f"{orders}/rest", data={"resting": True})
    organiser.page.request.post(f"{orders}/start", data={})
    pass_time(host, 1)
    asha = players[0]
    expect(asha.page.locator("#give-up-item")).not_to_have_attribute("hidden", "")
    asha.press("resign-match")
    expect(asha.page.locator("#give-up-detail")).to_contain_text("gives the win to your opponent")
    asha.control("confirm").click()
    expect(asha.page.locator("#over-detail")).not_to_be_empty()
    host.settle()
    standings = organiser.page.request.get(f"{organiser.page.url}/standings.json").json()
    assert [row["name"] for row in standings["players"] if row["points"]] == ["Ravi"]

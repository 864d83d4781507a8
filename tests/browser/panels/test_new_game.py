"""A fresh deal: "New game" at the table, and the setting that opens the site onto cards."""

import pytest
from playwright.sync_api import expect

from tests.support.device import await_stored, on_server, pause_and_copy, reconnect, stored
from tests.support.people import match
from tests.support.player import Player
from tests.support.positions import TEN_TO_WIN, TEN_TO_WIN_ORDER
from tests.support.practice import begin


def play(player, cards):
    player.start(TEN_TO_WIN)
    for stack in TEN_TO_WIN_ORDER[:cards]:
        player.wait(300)
        player.stack(stack).click()
        player.catch_up()
    return player


def new_game(player, within="#pause-panel"):
    return player.page.locator(f'{within} [data-action="new-game"]')


def copies(player):
    return player.page.request.get(f"{player.host.url}api/device").json()["copies"]


def test_after_four_cards_it_is_free_leaves_no_trace_and_keeps_the_terms(arrive):
    player = play(arrive("phone", level=7, short=True), 4)
    pause_and_copy(player)
    (old,) = copies(player)
    with player.page.expect_response(lambda response: response.request.method == "DELETE"):
        new_game(player).click()
    player.expect_phase("ready")
    setup = player.game.setup
    assert (setup.level, setup.auto_level, setup.rounds) == (7, False, 3)
    assert (copies(player), on_server(player)) == ({}, [])
    assert old not in stored(player.page)


def test_a_game_thrown_away_with_no_network_does_not_come_back(arrive):
    player = play(arrive(), 1)
    pause_and_copy(player)
    player.page.route("**/api/device**", lambda route: route.abort())
    new_game(player).click()
    player.expect_phase("ready")
    player.page.unroute_all()
    with player.page.expect_response(lambda response: response.request.method == "DELETE"):
        reconnect(player.page)
    assert [game["actions"] for game in stored(player.await_saving().page).values()] == [0]


def test_from_the_fifth_card_it_asks_and_is_a_loss(arrive):
    player = play(arrive(), 5)
    new_game(player, ".bar-links >").click()
    expect(player.page.locator("#give-up-detail")).to_contain_text("as a loss")
    expect(player.control("confirm")).to_have_text("Give up and deal again")
    player.control("keep-playing").click()
    player.expect_phase("paused")
    new_game(player).click()
    player.control("confirm").click()
    player.expect_phase("ready")
    await_stored(player.page, "all.length === 1 && all[0].actions === 0")
    assert [game["won"] for game in on_server(player)] == [False]
    assert player.game.setup.auto_level


def test_two_on_one_screen_keep_their_rules_and_their_seats(arrive):
    player = arrive("phone", rules="spit+jokers").share_the_screen("facing")
    before = player.tops()
    player.page.locator(".menu summary").click()
    new_game(player, ".menu").click()
    player.expect_phase("ready")
    assert (player.game.setup.rules, player.tops() != before) == ("spit+jokers", True)
    expect(player.page.locator("body.facing")).to_be_visible()


NOT_OFFERED = {
    "daily deal": lambda player: player.visit("?daily").expect_phase("ready"),
    "challenge": lambda player: begin(player.visit("daily/2020-01-01")),
    "challenge, from home": lambda player: (
        begin(player.visit("daily/2020-01-01")).visit("?resume").expect_phase("paused")
    ),
    "match": lambda player: match(player, player.another().visit()),
}


@pytest.mark.parametrize("game", NOT_OFFERED)
def test_it_is_not_offered_at_a_first_try_or_between_people(arrive, game):
    NOT_OFFERED[game](player := arrive())
    player.page.locator(".menu summary").click()
    expect(player.page.get_by_role("link", name="Home", exact=True)).to_be_visible()
    expect(player.page.get_by_role("button", name="New game")).to_have_count(0)


def test_the_site_opens_onto_cards_and_home_is_still_there(arrive):
    player = arrive("phone", speed=True)
    player.control("settings").click()
    player.page.get_by_role("switch", name="Open onto cards").check()
    player.visit().expect_phase("ready")
    assert player.game.setup.rules == "speed"
    player.page.go_back()
    expect(player.control("play-computer")).to_be_visible()
    expect(player.reload().control("play-computer")).to_be_visible()
    player.visit("rules").page.locator(".brand").click()
    expect(player.control("play-computer")).to_be_visible()


@pytest.mark.soak
def test_opening_onto_cards_gives_way_to_a_game_an_invitation_and_a_link(arrive, host):
    player = arrive(dealAtOnce=True)
    player.expect_phase("ready")
    player.page.locator(".brand").click()
    before = play(player, 1).tops()
    player.control("pause").click()
    tab = Player(player.await_saving().page.context.new_page(), host).visit()
    tab.expect_phase("paused")
    assert tab.game.actions
    tab.control("resume").click()
    tab.count_down()
    assert tab.tops() == before
    tab.page.locator(".brand").click()
    link = tab.invite()
    expect(tab.visit().page.locator("#invite-code")).to_be_visible()
    expect(arrive(path=None, dealAtOnce=True).visit(url=link).control("accept")).to_be_visible()


@pytest.mark.soak
def test_the_export_opens_onto_cards_in_the_readers_language(arrive, files):
    player = arrive("phone", "hi", path=None, dealAtOnce=True)
    player.page.goto(files.url, wait_until="commit")
    player.expect_phase("ready")
    assert player.page.url == f"{files.url}hi/"

"""The same friend tomorrow: home's row, a friend's sheet, calls, and the pair's link."""

import re

import psycopg
import pytest
from playwright.sync_api import expect

from spit.clock import seconds
from spit.language.catalogue import say
from spit.lobby.secret import hashed
from spit.store import players
from tests.support.called import await_listening, await_sockets, banner, expect_call
from tests.support.friends import store_friends
from tests.support.nodes import running_cluster
from tests.support.people import befriend, both_play, path_of, says, win
from tests.support.positions import A_CARD_EACH, WINNING_CARD

A_DAY_S = 25 * 3600
NOTE_SHARES = "navigator.share = async ({ text }) => { window.shared = text; };"


def friend_of(player):
    return player.page.locator("[data-friend]")


def open_sheet(player):
    friend_of(player).click()
    expect(player.page.locator("#friend")).to_be_visible()
    return player


def expect_scores(first, second, wins, losses):
    says(first, "[data-friend] small", f"{wins}–{losses}")
    says(second, "[data-friend] small", f"{losses}–{wins}")


def play_and_go_home(winner, loser):
    both_play(winner, loser)
    win(winner, loser)
    for each in (winner, loser):
        each.control("leave").click()


@pytest.fixture
def phones(person):
    return person("phone", script=NOTE_SHARES), person("phone", "hi", script=NOTE_SHARES)


def test_two_phones_meet_by_a_link_and_play_tomorrow_by_a_call_and_by_that_link(phones, host):
    asha, dev = phones
    dev.page.request.post(f"{dev.link.url}api/me", data={"name": "Dev"})
    link = befriend(asha, dev)
    expect_scores(asha, dev, 1, 0)
    for each in phones:
        each.page.goto("about:blank")
    host.go_away()
    host.advance(1000 * A_DAY_S)
    host.come_back()
    host.every_start = A_CARD_EACH

    expect(friend_of(dev.visit())).to_have_attribute("data-here", "false")
    asha.visit("rules")
    expect(friend_of(dev)).to_have_attribute("data-here", "true")
    open_sheet(dev).control("call").click()
    says(asha, "#call", "Dev\u2069 is calling")
    says(asha, "#call", "3 rounds · you lead 1–0")
    asha.control("accept").click()
    play_and_go_home(dev, asha)
    expect_scores(asha, dev, 1, 1)

    for each in phones:
        expect(each.visit(link).page.locator("#friend")).to_be_visible()
    asha.control("call").click()
    expect(banner(dev)).to_be_visible()
    dev.control("call").click()  # the two calls cross
    play_and_go_home(asha, dev)
    expect_scores(asha, dev, 2, 1)
    expect(open_sheet(asha).page.locator("#friend-last li")).to_have_text(["Won", "Lost", "Won"])


def give_up_in_earnest(loser, winner):
    """In real time, both play a card, and one then gives up."""
    for each in (loser, winner):
        each.expect_phase("ready")
    words = say(loser.page.locator("html").get_attribute("lang"), "give_up.confirm_off")
    expect(loser.control("resign-match")).to_have_text(words)
    while loser.control("resign-match").text_content() == words:
        for each in (loser, winner):
            if each.phase == "ready":
                each.click(each.deck)
            elif each.phase == "race" and (stack := each.useful_stack()) is not None:
                each.click(each.stack(stack))
            each.catch_up()
    loser.give_up("resign-match")
    for each in (loser, winner):
        each.control("leave").click()


@pytest.mark.soak
def test_they_do_so_across_two_nodes(person, tmp_path, postgres):
    with running_cluster(tmp_path, postgres) as cluster:
        asha, dev = phones = [
            person("phone", language, port=node.port)
            for language, node in zip(("en", "hi"), cluster.nodes, strict=True)
        ]
        dev.visit(link := path_of(asha.invite())).control("accept").click()
        give_up_in_earnest(dev, asha)
        expect_scores(asha, dev, 1, 0)
        for each in phones:
            each.page.goto("about:blank")
        with psycopg.connect(cluster.database_url) as db:
            times = "started_at = started_at - %(day)s, ended_at = ended_at - %(day)s"
            db.execute(f"UPDATE games SET {times}", {"day": A_DAY_S})

        expect(friend_of(dev.visit())).to_have_attribute("data-here", "false")
        asha.visit("rules")
        expect(friend_of(dev)).to_have_attribute("data-here", "true")
        open_sheet(dev).control("call").click()
        says(asha, "#call", "is calling")
        asha.control("accept").click()
        give_up_in_earnest(asha, dev)
        expect_scores(asha, dev, 1, 1)

        for each in phones:
            expect(each.visit(link).page.locator("#friend")).to_be_visible()
        for each in phones:
            each.control("call").click()
        give_up_in_earnest(dev, asha)
        expect_scores(asha, dev, 2, 1)
        for each in phones:
            each.page.goto("about:blank")


@pytest.mark.soak
def test_a_friend_who_is_away_is_sent_the_link_or_left_a_round(phones, host):
    asha, dev = phones
    link = befriend(asha, dev)
    await_listening(asha)
    await_listening(dev).hide()
    await_sockets(dev, 0)
    while friend_of(asha).get_attribute("data-here") == "true":
        host.advance(1000)
    open_sheet(asha).control("call").click()
    assert asha.page.evaluate("shared").endswith(link)
    asha.control("call-off").click()
    open_sheet(asha).control("only-call").click()
    asha.control("call-off").click()

    open_sheet(asha.lay_out(WINNING_CARD)).control("leave-round").click()
    says(asha, "#remark", "gets the same cards")
    asha.wait(2000)
    asha.stack(0).click()
    says(asha.await_replay(), "#over-detail", "will find this round")
    dev.hide(False)
    expect(friend_of(dev)).to_have_class(re.compile("has-news"))
    open_sheet(dev).page.locator("#friend-round").click()
    expect(dev.page).to_have_url(re.compile("/challenge/"))


@pytest.mark.soak
def test_a_refusal_is_quiet_and_a_sheet_outlasts_a_reload(phones):
    asha, dev = phones
    befriend(dev, asha)
    expect(friend_of(dev)).to_have_attribute("data-here", "true")
    expect(open_sheet(dev).reload().page.locator("#friend")).to_be_visible()
    dev.page.go_back()
    expect(dev.page.locator("#friend")).to_be_hidden()
    expect(friend_of(dev)).to_have_attribute("data-here", "true")
    open_sheet(dev).control("call").click()
    expect_call(asha, banner(asha).locator("b").text_content())
    asha.control("close-call").click()
    expect(banner(await_listening(asha.visit("rules")))).to_have_count(0)
    expect(dev.page.locator("#invite-panel")).to_be_visible()


@pytest.mark.soak
@pytest.mark.whole_browser
def test_home_shows_a_hundred_friends_offline_as_last_seen(arrive, host):
    player = arrive("phone", options={"service_workers": "allow"})
    player.page.request.post(f"{host.url}api/me", data={"name": "Meera"})
    with host.site.database.transaction() as db:
        store_friends(db, players.by_cookie(db, hashed(player.secret)).id, 100, seconds(host.clock))
    player.page.evaluate("navigator.serviceWorker.ready")
    expect(friend_of(player.visit())).to_have_count(100)
    player.page.wait_for_function("() => navigator.serviceWorker.controller")
    host.go_away()
    expect(friend_of(player.visit())).to_have_count(100)
    expect(friend_of(player).first).to_contain_text("Kabir 8–4")
    expect(player.page.locator('[data-here="true"]')).to_have_count(0)
    says(player, "#me", "Meera")


@pytest.mark.soak
def test_a_guest_is_told_if_the_length_changed_while_they_read_the_invitation(phones):
    asha, dev = phones
    dev.visit(f"{path_of(asha.invite())}?lang=en")
    with asha.page.expect_response("**/api/games"):
        asha.page.locator('[name="invite-length"][value="whole"]').check()
    dev.control("accept").click()
    says(dev, "#remark", "The length has changed: Whole game")

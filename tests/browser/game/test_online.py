import re

import pytest
from playwright.sync_api import expect

from spit.server.play.matchmaker import PAIR_EVERY_MS
from spit.table.flow import OPENING_COUNTDOWN_MS
from spit.table.game import seats_that_played
from spit.table.messages import Pong
from tests.support.positions import GAP

PLAIN_HTTP = "http://spit.test:{}/"


def by_link(hindi, english, diagram=None):
    english.visit(url=hindi.invite(diagram)).control("accept").click()


def by_quick_match(hindi, english):
    hindi.control("quick-match").click()
    expect(hindi.page.locator("#seek-clock")).not_to_be_empty()
    english.control("quick-match").click()
    expect(english.page.locator("#seek-detail")).to_contain_text("1 other player")
    hindi.host.advance(PAIR_EVERY_MS)


def play_on(players, until):
    while not until():
        for player in [*players, players[1]]:  # the second is the quicker
            if player.phase == "ready":
                player.click(player.deck)
            elif player.phase == "choose" and player.page.locator(".my-choice").count():
                player.click(player.pile(player.thinner_pile()))
            elif player.phase == "race" and (stack := player.useful_stack()) is not None:
                player.click(player.stack(stack))
            player.catch_up()
            for each in players:
                each.page.evaluate("skipped += 600")
                each.catch_up()
        players[0].host.advance(1200)
        for player in players:
            player.catch_up()


@pytest.mark.parametrize("find_each_other", [by_link, by_quick_match])
@pytest.mark.soak
def test_two_people_play_a_match_through_a_dropped_connection_and_a_rematch(
    arrive, host, find_each_other
):
    hindi, english = arrive("phone", "hi", path=None, short=True), arrive(path=None)
    site = PLAIN_HTTP.format(host.port)
    players = [hindi.visit(url=site), english.visit("?lang=en", url=site)]
    find_each_other(hindi, english)
    for player in players:
        expect(player.page.locator("body")).to_have_class(re.compile("with-people"))
        player.expect_phase("ready")
    play_on(players, until=lambda: len(host.table.game.actions) > 15)

    hindi.page.evaluate("cutOff = true; sockets.at(-1).close()")
    expect(english.page.locator("#away-detail")).to_contain_text("to come back")
    expect(hindi.page.get_by_role("heading", name="कनेक्शन टूट गया")).to_be_visible()
    hindi.page.evaluate("cutOff = false")
    expect(english.table).not_to_have_attribute("data-phase", "paused")
    expect(hindi.page.locator("#notice-panel")).to_be_hidden()

    play_on(players, until=lambda: english.phase == "over")
    assert host.table.game.result.reason in ("cards", "rounds")
    titles = [player.page.locator("#over-title").inner_text() for player in players]
    assert [titles[0] == "आप जीत गए!", titles[1] == "You win!"] in ([True, False], [False, True])

    hindi.control("play-again").click()
    english.page.get_by_role("button", name="Accept the rematch").click()
    for player in players:
        player.expect_phase("ready")
    play_on(players, until=lambda: len(seats_that_played(host.table.game.actions)) == 2)
    english.give_up("resign-match")
    expect(english.page.locator("#over-detail")).to_contain_text(re.compile("1–1|0–2"))


@pytest.fixture
def friends(arrive, host):
    first, second = arrive(), arrive("phone", "hi")
    by_link(first, second, GAP)
    first.expect_phase("countdown")
    host.advance(OPENING_COUNTDOWN_MS)
    second.expect_phase("race")
    return first, second


def test_a_code_typed_on_a_hindi_keyboard_finds_the_table(arrive):
    first, second = arrive(), arrive("phone", "hi", path="join")
    first.invite()
    code = first.page.locator("#invite-code").inner_text()
    first.control("show-picture").click()
    assert first.page.locator("#invite-picture").evaluate(
        "image => image.decode().then(() => true)"
    )
    second.page.get_by_role("textbox").fill(
        code.translate(str.maketrans("0123456789", "०१२३४५६७८९"))
    )
    second.page.keyboard.press("Enter")
    second.control("accept").tap()
    first.expect_phase("ready")


def test_the_link_can_be_copied_over_plain_http(arrive, host):
    player = arrive(path=None).visit(url=PLAIN_HTTP.format(host.port))
    link = player.invite()
    player.page.get_by_role("button", name="Share").click()
    expect(player.page.get_by_role("button", name="Copied")).to_be_visible()
    player.visit("report").page.get_by_role("textbox").press("ControlOrMeta+v")
    expect(player.page.get_by_role("textbox")).to_have_value(re.compile(f"\n{re.escape(link)}$"))


def test_each_sees_their_own_cards_below_and_a_spectator_can_only_watch(friends, arrive, host):
    first, second = friends
    watcher = arrive(path=f"watch/{list(host.site.tables)[-1].id}")
    watcher.expect_phase("race")
    assert second.tops() == first.tops('[data-side="theirs"] [data-stack]')
    watcher.stack(0).click()
    watcher.catch_up()
    assert not host.table.game.actions
    first.stack(0).click()
    for player in (second, watcher):
        player.expect_top(player.pile(0), "7H")


def test_a_coming_forced_spit_is_shown_and_a_hidden_tab_pauses_nothing(friends, host):
    first, second = friends
    host.advance(4000)
    first.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(first.page.locator("#deadline")).to_have_text(re.compile("New cards in [1-6] s"))
    second.page.keyboard.press("p")
    second.catch_up()
    assert second.phase == "race"


def test_reactions_are_one_tap_and_show_until_they_are_muted(friends):
    first, second = friends
    bubble = first.page.locator('[data-side="theirs"] .bubble')

    second.page.locator('[data-react="nice"]').click()
    expect(bubble).to_have_text("Well played!")
    first.control("settings").click()
    first.page.locator('[data-setting="reactions"]').uncheck()
    second.page.locator('[data-react="oops"]').click()
    second.catch_up()
    first.catch_up()
    expect(bubble).to_have_text("Well played!")


def test_a_name_stays_text_and_a_connection_is_shown_only_when_it_is_bad(arrive, host):
    first, second = arrive(), arrive().start_on_server()
    second.visit("me").page.get_by_label("Name", exact=True).fill("<b>x\u202e שלום")
    second.page.get_by_role("button", name="Save").click()
    by_link(first, second)
    first.expect_phase("ready")
    who = first.page.locator('[data-side="theirs"] .who')
    expect(who.locator("bdi")).to_have_text("<b>x שלום")
    for ms, is_shown in ((140, False), (600, True)):
        for _ in range(30):
            host.call(lambda ms=ms: list(host.site.tables)[-1].receive(1, Pong(ms)))
        first.catch_up()
        assert who.locator(".signal").is_visible() == is_shown
    expect(who).to_contain_text("slow link")


def test_both_pages_find_their_game_again_after_a_restart(friends, host):
    first, second = friends
    first.stack(0).click()
    second.expect_top(second.pile(0), "7H")
    host.restart()
    first.count_down()
    second.expect_top(second.pile(0), "7H")

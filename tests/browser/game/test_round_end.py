"""The end of a round: the ribbon, the piles, their count and the rival's words."""

import re

import pytest
from playwright.sync_api import expect

from spit.language.catalogue import catalogue
from tests.support.people import sit_down
from tests.support.positions import LAST_CARD

THEIR_LAST_CARD = """
    seat 0: (2D) 9C | (3D) TC | JC | QC | KC; deck 9S 9D
    seat 1: 7H | - | - | - | -; deck 8S 8D 2C 3C 4C 5C
    piles: AH 2H 3H 4H 5H 9H TH JH QH KH 6H | … 5S"""

ONE_PILE = """
    seat 0: 7H | - | - | - | -; deck 8S 8D
    seat 1: (2D) 9C | (3D) TC | JC | QC | KC; deck -
    piles: … 6H | -
    round 3"""

WATCH_PILES = """() => {
  window.gone = [];
  new MutationObserver((changes) => {
    for (const pile of changes.flatMap((change) => [...change.addedNodes])) {
      const [flight] = pile.getAnimations();
      flight.currentTime = flight.effect.getTiming().duration - 1;
      const { top, bottom } = pile.getBoundingClientRect();
      gone[pile.dataset.taken] = (top + bottom) / 2;
    }
  }).observe(document.querySelector("#board"), { childList: true });
}"""


def lines(moment, rival="dheeru"):
    found = [text for key, text in catalogue("en").items() if f"says.{moment}.{rival}" in key]
    return re.compile("|".join(map(re.escape, found)))


def rival_face(player):
    return player.page.locator('[data-side="theirs"] .face')


def test_a_won_round_beats_the_rival_who_speaks_only_until_the_next_race(arrive):
    player = arrive("phone", level=8).start(LAST_CARD)
    page, words = player.page, player.page.locator("#rival-words")
    expect(page.locator('[data-side="theirs"] .who-text')).to_have_text("Nawab Computer · 8")
    expect(words).to_be_hidden()
    expect(rival_face(player)).not_to_contain_class("beaten")
    player.stack(0).tap()
    expect(page.locator("#banner.ribbon")).to_have_text("Your round!")
    expect(rival_face(player)).to_contain_class("beaten")
    expect(words).to_have_text(lines("round_lost", "nawab"))
    expect(page.locator("#announcer")).to_contain_text(f"Nawab: {words.text_content()}")
    expect(page.locator(".who-count")).to_have_text(["7 left", "0 left"])
    player.pile(0).tap()
    expect(page.locator(".who-count")).to_have_text(["15 left", "15 left"])
    player.spit()
    expect(words).to_be_hidden()
    expect(rival_face(player)).not_to_contain_class("beaten")


def test_a_lost_round_is_the_rivals(arrive):
    player = arrive().start(THEIR_LAST_CARD)
    player.wait_for_their_card()
    expect(player.page.locator("#banner")).to_contain_text(re.compile("Dheeru.?’s round"))
    expect(player.page.locator("#rival-words")).to_have_text(lines("round_won"))
    expect(rival_face(player)).not_to_contain_class("beaten")


def test_the_thicker_pile_stands_higher_and_each_goes_to_its_taker(arrive):
    player = arrive("phone").start(LAST_CARD)
    page = player.page
    player.stack(0).tap()
    player.expect_phase("choose")
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    thin, thick = (player.pile(n).locator(".card").last.bounding_box()["y"] for n in (0, 1))
    assert thin - thick > 15
    page.evaluate(WATCH_PILES)
    player.pile(1).tap()
    expect(page.locator("#tally small")).to_have_text(["9 + 12 taken", "6 + 25 taken"])
    expect(page.locator("#tally b")).to_have_text(["21", "31"])
    decks = [player.centre(deck)[1] for deck in page.locator("[data-deck]").all()]
    assert page.evaluate("gone") == pytest.approx(decks, abs=5)


@pytest.mark.parametrize("motion", ["reduced", "full"])
def test_a_match_lost_to_the_last_piles_is_counted_before_its_result(arrive, motion):
    player = arrive("phone", short=True, motion=motion).start(LAST_CARD + "\nround 3")
    page = player.page
    expect(page.locator("#lead")).to_have_text("2 ahead so far")
    player.stack(0).tap()
    expect(page.locator("#lead")).to_have_text("Piles to count")
    player.hold_the_count()
    player.pile(1).tap()
    expect(page.locator("#banner")).to_have_text("The final count")
    expect(page.locator("#tally b")).to_have_text(["21", "31"])
    expect(page.locator("#announcer")).to_contain_text("You hold 31, they hold 21")
    expect(page.locator("#over-panel")).to_be_hidden()
    player.skip_the_count()
    expect(page.locator("#over-panel")).to_be_visible()


def test_a_tied_match_says_why_it_goes_on(arrive):
    tied = LAST_CARD.replace("KH 6H", "KH AS 2S 3S 4S 6S 7S TS JS 6H")
    player = arrive("phone", short=True).start(tied + "\nround 3")
    player.stack(0).tap()
    player.pile(0).tap()
    expect(player.page.locator("#tally b")).to_have_text(["26", "26"])
    expect(player.page.locator("#banner")).to_have_text("A tie! One more round")


def test_the_piles_are_counted_to_the_rival_who_played_the_round(arrive):
    player = arrive().hold_the_count().win_a_round_quickly()
    counted = player.page.locator("#tally .theirs bdi")
    expect(counted).to_have_text("Dheeru")
    player.skip_the_count()
    expect(counted).to_have_text(player.page.locator(".who-name").first.inner_text())
    expect(counted).not_to_have_text("Dheeru")


def test_a_round_with_one_pile_has_its_ribbon_and_the_endgame_keeps_its_round(arrive):
    player = arrive("phone", short=True).start(ONE_PILE.replace("round 3", "round 2"))
    page = player.page
    expect(page.locator("#round")).to_have_text("Round 2 / 3 · Endgame")
    player.hold_the_count()
    player.stack(0).tap()
    expect(page.locator("#banner.ribbon")).to_have_text("Your round!")
    expect(page.locator("#announcer")).to_contain_text("Your round!")
    expect(page.locator("#tally small")).to_have_text(["7 + 43 taken", ""])
    player.skip_the_count()
    expect(page.locator("#banner")).to_have_text("Endgame! Finish first, and you win")


@pytest.mark.soak
def test_people_and_their_watcher_are_told_whose_round_it_is(arrive, host):
    player = arrive()
    friend = player.another()
    sit_down(player, friend, LAST_CARD)
    player.count_down()
    watcher = arrive(path=f"watch/{list(host.site.tables)[-1].id}")
    watcher.expect_phase("race")
    player.stack(0).click()
    name = watcher.page.locator('[data-side="mine"] .who-name').inner_text()
    for other in (friend, watcher):
        expect(other.page.locator("#banner.ribbon")).to_contain_text(name)
        expect(other.page.locator("#rival-words")).to_be_hidden()
    player.pile(0).click()
    expect(watcher.page.locator("#tally small")).to_have_text(["9 + 25 taken", "6 + 12 taken"])


@pytest.mark.soak
def test_a_game_given_up_during_a_count_has_its_result_at_once(arrive):
    player = arrive()
    friend = player.another()
    sit_down(player, friend, LAST_CARD)
    player.count_down()
    player.hold_the_count().stack(0).click()
    player.expect_phase("choose")
    player.pile(0).click()
    friend.expect_phase("ready")
    friend.give_up("resign-match")
    expect(player.page.locator("#over-panel")).to_be_visible()


def test_the_players_own_face_is_at_the_daily_deal(arrive):
    player = arrive()
    player.page.request.post(f"{player.host.url}api/me", data={"name": "Asha", "face": "owl"})
    player.visit("?daily").expect_phase("ready")
    face = player.page.locator('[data-side="mine"] .face use')
    expect(face).to_have_attribute("href", re.compile("faces.svg#owl"))

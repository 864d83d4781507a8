import pytest
from playwright.sync_api import expect

from spit.rules.actions import Choose
from spit.rules.house import NAMED_SETS
from tests.support.positions import A_RUN, LAST_CARD, RACE, SPEED

HANDICAPPED = "spit+doubles+extra-cards=0:4+least-gap=0:1500"


def test_a_named_set_is_one_tap_and_the_players_own_is_remembered(arrive, host):
    player = arrive("phone").choose_rules("jokers+no-wrap")
    page, chosen = player.page, player.page.locator(".solo .chosen-rules")
    player.visit()
    expect(chosen).to_have_text("My own")
    player.open_house_rules()
    page.get_by_label("Playground").check()
    expect(page.locator('[name="rule"]:checked')).to_have_count(2)
    expect(chosen).to_have_text("Playground")
    page.get_by_label("My own").check()
    player.close_house_rules().start()
    assert player.game.setup.rules == "spit+jokers+no-wrap"
    expect(page.locator("#terms li")).to_have_text(["Two wild jokers", "King and ace don’t join"])


def test_the_form_writes_each_named_set_as_the_server_does(arrive):
    player = arrive()
    for name in NAMED_SETS.values():
        player.choose_rules(name)
        expect(player.page.locator('[name="set"]:checked')).to_have_value(name)


@pytest.mark.soak
def test_what_cannot_work_in_speed_is_switched_off_with_the_reason(arrive, host):
    player = arrive().choose_rules("playground+doubles")
    page = player.page
    player.choose_length("speed").open_house_rules()
    expect(page.locator('[value="slap"]')).to_be_disabled()
    expect(page.get_by_text("Not in Speed: nobody takes a pile.")).to_be_visible()
    player.close_house_rules().start()
    assert player.game.setup.rules == "speed+doubles"
    player.forget().visit().choose_length("whole").start()
    assert player.game.setup.rules == "spit+shuffle+slap+doubles"


def test_a_handicap_stays_while_it_has_no_amount(arrive):
    player = arrive().open_house_rules()
    for name, value in (("stronger", "1"), ("extra-cards", "0"), ("least-gap", "2000")):
        player.page.locator(f'[name="{name}"]').select_option(value)
    assert player.close_house_rules().start().game.setup.rules == "spit+least-gap=1:2000"


def test_remembered_rules_that_the_site_refuses_are_explained_and_dropped(arrive, host):
    player = arrive(rules="spit+from-the-future")
    player.control("play-computer").click()
    expect(player.page.locator("#notice-title")).to_have_text("Those rules don’t work here")
    player.control("acknowledge").click()
    player.start()
    assert player.game.setup.rules == "spit"


def test_both_friends_see_the_rules_before_the_start_each_from_their_side(arrive):
    player = arrive().choose_rules(HANDICAPPED)
    friend = player.another().visit(url=player.invite())
    mine = ["Doubles", "You get 4 of their cards", "You wait 1.5 s between cards"]
    theirs = ["Doubles", "They get 4 of your cards", "They wait 1.5 s between cards"]
    expect(player.page.locator("#invite-panel .terms li")).to_have_text(mine)
    expect(friend.page.locator("#accept-panel .terms li")).to_have_text(theirs)
    friend.control("accept").click()
    expect(player.page.locator("#terms li")).to_have_text(mine)
    expect(friend.page.locator("#terms li")).to_have_text(theirs)
    expect(friend.page.locator("#announcer")).to_contain_text("They get 4 of your cards.")


def test_under_a_least_gap_one_early_card_waits_its_turn(arrive, host):
    player = arrive(script="performance.now = () => 1000 + skipped;")
    player.choose_rules("least-gap=0:1500").start(A_RUN)
    for stack in (0, 1, 1):
        player.stack(stack).click()
    player.wait(1499)
    assert player.tops("[data-pile]")[0] == "7H"
    player.wait(1)
    assert player.tops("[data-pile]")[0] == "8H"
    expect(player.page.locator('[data-side="mine"]')).to_contain_class("slowed")
    player.wait(1500)
    assert (len(player.game.actions), player.game.notes) == (2, [])


def test_the_loser_of_a_round_may_slap_a_pile(arrive, host):
    player = arrive().choose_rules("slap")
    friend = player.another().visit(url=player.invite(LAST_CARD))
    friend.control("accept").click()
    friend.count_down()
    player.stack(0).click()
    expect(friend.page.locator("#banner")).to_have_text("Slap the thinner pile!")
    friend.pile(0).click()
    player.expect_phase("ready")
    assert player.game.actions[-1][1] == Choose(seat=1, pile=0)


def test_colours_are_spoken_and_shown_as_two_when_they_must_alternate(arrive):
    player = arrive(fourColours=True).choose_rules("alternate").start(RACE)
    expect(player.stack(0)).to_have_accessible_name("Stack 1: red 7, 1 hidden")
    heart, diamond = (player.stack(index).locator(".card") for index in (2, 3))
    expect(diamond).to_have_css("color", heart.evaluate("card => getComputedStyle(card).color"))


def test_speed_hides_the_other_hand_and_refills_mine(arrive):
    player = arrive().choose_rules("speed").start(SPEED)
    assert player.tops('[data-side="theirs"] [data-stack]') == [None] * 5
    player.page.keyboard.press("a")
    player.expect_top(player.stack(0), "3S")
    expect(player.stack(0)).to_have_accessible_name("Hand, place 1: 3")
    expect(player.page.locator('[data-side="mine"] .who-count')).to_have_text("6 left")
    player.page.keyboard.press("e")
    expect(player.page.locator("#announcer")).to_have_text("Theirs: face down. 7 left.")


def test_in_speed_a_pair_does_not_merge_and_cards_can_be_drawn_by_hand(arrive):
    player = arrive(turnByHand=True).choose_rules("speed").start(SPEED)
    player.drag(player.stack(2), player.stack(3))
    for stack in (0, 1):
        player.stack(stack).click()
    player.catch_up()
    assert player.tops() == [None, None, "KH", "KD", "AS"]
    player.deck.click()
    player.catch_up()
    assert player.tops()[:2] == ["3S", "2S"]


@pytest.mark.parametrize(
    ("rules", "language"), [("speed", "hi"), ("little-hands+shuffle+slap+extra-cards=1:10", "en")]
)
@pytest.mark.soak
def test_a_whole_game_by_other_rules_is_kept_replayed_and_counted(arrive, host, rules, language):
    player = arrive("phone", language, level=1, short=True).choose_rules(rules).start()
    while player.phase != "over":
        player.step(pace_ms=300)
    position = player.game.position
    player.await_replay().page.locator("#to-replay").click()
    player.page.locator("#scrub").press("End")
    player.expect_phase("over")
    assert player.tops("[data-pile]") == [pile[-1] if pile else None for pile in position.piles]
    player.visit("stats")
    family = "speed" if rules == "speed" else "house"
    expect(player.page.locator("[aria-current=page].button")).to_have_attribute(
        "href", f"?rules={family}#by-rules"
    )
    expect(player.page.locator(".tiles dd").nth(1)).to_have_text(str(int(position.winner == 0)))


def test_the_rules_page_of_speed_starts_a_game_of_it(arrive, host):
    player = arrive(path="rules/speed")
    player.page.get_by_text("Play Speed now").click()
    player.expect_phase("ready")
    assert player.game.setup.rules == "speed"

import pytest
from playwright.sync_api import expect

from spit.rules.actions import Choose
from tests.support.device import pause_and_copy, stored
from tests.support.positions import CONTESTED, LAST_CARD, WINNING_CARD
from tests.support.soak import soak
from tests.support.touchscreen import Touchscreen

A_CARD_EACH = """
    seat 0: (3S) 7H | 8H | KH | KD | AS; deck 8S 8D; draw -
    seat 1: (2D) JC | QC | KC | AC | 3C; deck 9S 9D; draw -
    piles: 6H | … TD"""
A_HAND_EACH = A_CARD_EACH.replace("(3S) ", "").replace("(2D) ", "")


def their(player, index):
    return player.stack(index, "theirs")


def test_two_fingers_at_once_spit_and_then_play(arrive, host):
    player = arrive("tablet").share_the_screen("facing")
    fingers, decks = Touchscreen(player), player.page.locator("[data-deck]").all()
    fingers("Start", *map(player.centre, decks))
    fingers("End")
    player.count_down()
    player.expect_phase("race")

    player.forget()
    player.visit().share_the_screen("facing", A_CARD_EACH)
    fingers("Start", player.centre(player.stack(0)), player.centre(their(player, 0)))
    fingers("End")
    player.catch_up()
    assert [pile[-1] for pile in player.game.position.piles] == ["7H", "JC"]
    assert player.tops("[data-pile]") == ["7H", "JC"]


@pytest.mark.soak
def test_a_finger_that_rests_on_a_card_does_not_block_the_other_player(arrive):
    player = arrive("tablet").share_the_screen("facing", A_CARD_EACH)
    fingers, resting = Touchscreen(player), player.centre(player.stack(0))
    x, y = player.centre(their(player, 0))
    fingers("Start", resting, (x, y))
    fingers("Move", resting, (x, y + 60), at_s=0.05)
    fingers.lift(1, (x, y + 60), at_s=0.1)
    player.expect_top(player.pile(1), "JC")
    expect(player.stack(0).locator(".held")).to_have_count(1)


def test_the_far_players_card_also_moves_before_the_table_hears_of_it(arrive):
    player = arrive("tablet").share_the_screen("facing", A_CARD_EACH)
    player.hold_messages()
    their(player, 0).tap()
    assert player.tops("[data-pile]") == ["6H", "JC"]
    player.release_messages()
    player.expect_top(their(player, 0), "2D")


def test_a_lost_race_gives_the_card_back(arrive):
    player = arrive("tablet").share_the_screen("facing", CONTESTED)
    player.hold_messages()
    their(player, 0).tap()
    player.stack(0).tap()
    player.catch_up()
    player.release_messages()
    assert (player.tops("[data-pile]")[0], their(player, 0).get_attribute("data-top")) == (
        "7H",
        "5C",
    )


def test_one_players_held_key_and_wrong_tap_cost_the_other_nothing(arrive, host):
    player = arrive().share_the_screen("keyboard", A_CARD_EACH)
    keyboard = player.page.keyboard
    keyboard.down("g")
    keyboard.press("Quote")
    player.catch_up()
    assert player.game.position.piles[1][-1] == "JC"
    expect(player.page.locator(".slowed")).to_have_attribute("data-side", "mine")
    expect(their(player, 4).locator("kbd")).to_have_attribute("data-text", "J")


@pytest.mark.soak
def test_two_at_one_keyboard_can_change_their_keys_and_one_players_stay(arrive):
    player = arrive().share_the_screen("keyboard", A_CARD_EACH)
    page = player.page
    player.control("settings").click()
    page.get_by_role("button", name="Player 2: Stack 5").click()
    page.keyboard.press("a")
    expect(page.get_by_role("button", name="Player 1: Stack 1").locator("kbd")).to_have_text("'")
    player.reload()
    expect(page.get_by_role("button", name="Player 1: Stack 1").locator("kbd")).to_have_text("'")
    page.keyboard.press("Escape")
    player.control("resume").click()
    player.count_down()
    expect(their(player, 0).locator("kbd")).to_have_attribute("data-text", "A")
    page.keyboard.press("a")
    page.keyboard.press("Quote")
    player.catch_up()
    assert player.tops("[data-pile]") == ["7H", "JC"]

    player.forget()
    player.visit().control("settings").click()
    expect(page.locator("[data-rebind=stack0]")).to_have_text("Stack 1A")


def test_a_slap_belongs_to_the_player_at_whose_end_it_lands(arrive, host):
    player = arrive("tablet").choose_rules("slap").share_the_screen("facing", LAST_CARD)
    player.stack(0).tap()
    player.expect_phase("choose")
    player.pile(1).tap(position={"x": 30, "y": 20})
    player.expect_phase("ready")
    assert player.game.actions[-1][1] == Choose(seat=1, pile=1)


def test_speed_shows_both_hands_and_comes_back_after_a_reload(arrive):
    player = arrive().choose_rules("speed").share_the_screen("keyboard", A_HAND_EACH)
    player.page.keyboard.press("a")
    player.control("pause").click()
    player.reload()
    player.control("resume").click()
    player.count_down()
    player.expect_top(their(player, 1), "QC")
    player.page.keyboard.press("Quote")
    player.expect_top(player.pile(1), "JC")


def test_the_winner_is_named_and_the_game_stays_out_of_the_figures(arrive, host):
    player = arrive("tablet").share_the_screen("facing", WINNING_CARD)
    player.stack(0).tap()
    expect(player.page.locator("#far-title")).to_contain_text("Player 1")
    player.control("play-again").click()
    player.expect_phase("ready")
    assert player.game.setup.kind == "shared"
    player.visit("stats")
    expect(player.page.locator(".games li")).to_contain_text("Two on one screen")
    expect(player.page.locator(".games li")).to_contain_text("Player 1 wins")
    expect(player.page.locator(".tiles")).to_have_count(0)
    expect(player.page.locator("main")).to_contain_text("games for two on one screen")


def expect_seating(player, seating):
    expect(player.page.locator("body.together")).to_have_count(1)
    expect(player.page.locator("body.facing")).to_have_count(int(seating == "facing"))
    keys = str(seating == "keyboard").lower()
    expect(player.page.locator("html")).to_have_attribute("data-keys", keys)


def put_aside(player):
    player.control("pause").click()
    player.control("put-aside").click()
    return player


@pytest.mark.parametrize(
    "seatings", [("facing", "keyboard"), *soak(("keyboard", "facing"))], ids="-".join
)
def test_a_game_keeps_its_seating_through_another_game_a_reload_and_play_again(arrive, seatings):
    first, second = seatings
    player = arrive().share_the_screen(first, A_CARD_EACH)
    player.stack(0).click()
    put_aside(player).share_the_screen(second)
    expect_seating(player, second)
    put_aside(player).carry_on()
    expect_seating(player, first)
    player.reload().expect_phase("paused")
    expect_seating(player, first)
    player.give_up()
    player.expect_phase("over")
    player.reload().control("play-again").click()
    player.expect_phase("ready")
    expect_seating(player, first)


@pytest.mark.soak
@pytest.mark.parametrize("seating", ["facing", "keyboard"])
def test_a_game_that_was_stored_with_no_seating_takes_the_last_one_chosen(arrive, seating):
    player = arrive().share_the_screen(seating, A_CARD_EACH)
    player.stack(0).click()
    pause_and_copy(player)
    ((id, game),) = stored(player.visit("rules").page).items()
    del game["facing"]
    stored(player.page, **{id: game})
    expect_seating(player.visit("?resume"), seating)

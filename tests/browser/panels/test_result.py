"""The result, what is shared from it, and how a long game shows who leads."""

import re

import pytest
from playwright.sync_api import expect

from spit.language.catalogue import say
from tests.support.device import await_stored, on_server, play_ten_to_win, stored
from tests.support.people import match, win
from tests.support.positions import A_THICK_PILE, LAST_CARD, RACE, TEN_TO_WIN, WINNING_CARD
from tests.support.tour import REFUSAL

SHARE_SHEET = "navigator.share = async ({ text }) => (window.shared = text);"
NEARLY_OUT = """
    seat 0: 7H | - | - | - | -; deck 8S
    seat 1: (2D) 9C | (3D) TC | JC | QC | KC; deck 9S 9D
    piles: 6H | … 5S"""

BY_ELEVEN = TEN_TO_WIN.replace("deck 9S 9D", "deck 9S 9D TS TD")


def lines_of(moment):
    return [say("en", f"says.{moment}.{number}") for number in (1, 2)]


def play(player, pace_ms, control="play-computer"):
    player.lay_out(TEN_TO_WIN).control(control).click()
    return play_ten_to_win(player, pace_ms)


def figures(player):
    expect(player.page.locator("#figures")).to_be_visible()
    return [" ".join(t.split()) for t in player.page.locator("#figures > span").all_inner_texts()]


def shared(player, action):
    player.control(action).tap()
    return player.page.wait_for_function("() => window.shared").json_value()


def test_it_celebrates_with_no_server_and_knows_a_personal_best(arrive, host):
    player = arrive(level=4)
    host.go_away()
    # Ten cards in 5 s and nine times the pace.
    assert figures(play(player, 1000)) == ["43 cards a minute", "10 longest run", "0:14 game time"]
    expect(player.page.locator("#over-detail")).to_have_text("Out of cards first, in round 9")
    expect(player.page.locator("#over-news")).to_have_text("Your first win at level 4!")
    assert figures(play(player, 555, "play-again")) == [
        "60 cards a minute Best!",
        "10 longest run",
        "0:10 game time Best!",
    ]
    assert "Best" not in str(figures(play(player, 800, "play-again")))
    expect(player.page.locator("#over-news")).to_be_empty()
    expect(player.page.locator("#over-detail")).to_contain_text("level 4 beaten")


def end_a_match(player, diagram, pile=0):
    """Finishes the third round first, and takes a pile."""
    player.start(diagram + "\nround 3").wait(1000)
    player.stack(0).click()
    player.pile(pile).click()
    expect(player.page.locator("#over-panel")).to_be_visible()
    return player.page


def test_a_win_crowns_the_player_and_the_beaten_rival_has_a_word(arrive):
    page = end_a_match(arrive("phone", level=8, short=True), LAST_CARD)
    expect(page.locator("#over-detail")).to_have_text("By 16 cards")
    expect(page.locator(".crowned")).to_have_id("score-mine")
    expect(page.locator("#score-theirs .beaten use")).to_have_attribute("href", re.compile("nawab"))
    expect(page.locator(".score-card")).to_have_text("You Nawab Computer · 8", use_inner_text=True)
    said = page.locator("#over-says").inner_text()
    assert said in lines_of("game_lost.nawab")
    expect(page.locator("#over-title")).to_have_accessible_description(
        f"By 16 cards 2 of 3 stars {said}"
    )
    expect(page.locator("#next-star")).to_contain_text("for the third star")


def test_a_loss_stays_on_the_felt_and_shows_how_close_it_was(arrive):
    page = end_a_match(arrive("phone", level=8, short=True), A_THICK_PILE)
    expect(page.locator("#over-title")).to_have_text("So close!")
    expect(page.locator("#over-detail")).to_have_text("You lost by 4 cards")
    expect(page.locator(".score-card b")).to_have_text(["28 cards", "24 cards"])
    assert page.locator("#over-says").inner_text() in lines_of("game_won.nawab")
    festive = ".won, .celebrating, .crowned, .rival.beaten, #over-stars"
    expect(page.locator(festive).locator("visible=true")).to_have_count(0)


def test_the_main_button_deals_the_rival_that_it_names_and_the_same_game(arrive):
    player = arrive(path="?ladder=3")
    player.expect_phase("ready")
    player.spit()
    player.wait(1000)
    player.control("pause").click()
    player.give_up()
    button = player.await_replay().control("play-again")
    words, mark = button.locator("span > *:not(svg)").all_inner_texts()
    button.click()
    player.expect_phase("ready")
    plate = player.page.locator('[data-side="theirs"]')
    assert plate.locator(".who-name").inner_text() in words
    expect(plate.locator(".who-detail")).to_have_text(mark)
    assert player.game.setup.rounds == 3


def test_a_look_that_the_stars_unlock_is_used_from_the_result(arrive):
    player = arrive("phone", level=2, short=True)
    page = play_ten_to_win(player.start(BY_ELEVEN), 300).page
    expect(page.locator("#over-stars")).to_have_accessible_name("3 of 3 stars")
    expect(page.locator("#new-look b")).to_have_text("Marigold cards are yours")
    page.get_by_role("button", name="Use", exact=True).tap()
    expect(page.locator("html")).to_have_attribute("data-back", "marigold")
    expect(page.locator("#new-look button")).to_have_text("In use")
    player.await_replay().lay_out(WINNING_CARD).control("play-again").tap()
    player.stack(0).tap()
    expect(page.locator("#over-stars")).to_be_visible()
    expect(page.locator("#new-look")).to_be_hidden()


@pytest.mark.parametrize("motion", ["full", "reduced"])
def test_confetti_flies_behind_the_words_unless_motion_is_reduced(arrive, motion):
    slow = "const a = Element.prototype.animate; Element.prototype.animate = function (...r) {"
    slow += "const made = a.apply(this, r); if (this.matches('#confetti i')) made.pause();"
    player = arrive(script=slow + "return made; };", motion=motion).start(WINNING_CARD)
    player.stack(0).click()
    expect(player.page.locator("body")).to_have_class(re.compile("celebrating"))
    assert (player.page.locator("#confetti i").count() > 0) == (motion == "full")
    expect(player.page.locator(".arriving")).to_have_count(0)
    x, y = player.centre(player.page.locator("#over-title"))
    layers = player.page.evaluate(f"document.elementsFromPoint({x}, {y}).map((e) => e.id)")
    assert layers.index("over-title") < layers.index("confetti")


def test_a_game_that_the_server_refuses_offers_no_challenge_and_no_replay(arrive):
    player = arrive("phone", script=SHARE_SHEET)
    refused = {"status": 422, "headers": {"X-Spit": "1"}, "json": REFUSAL}
    player.page.route("**/api/device/games/*", lambda route: route.fulfill(**refused))
    play(player, 500)
    expect(player.control("download")).to_be_visible()
    expect(player.control("share-result")).to_have_text("Share")
    expect(player.page.locator("#to-replay")).to_be_hidden()
    expect(player.page.locator("#over-news")).to_be_empty()
    assert "challenge" not in shared(player, "share-result")


@pytest.mark.soak
def test_a_best_follows_the_player_to_another_device(arrive):
    first, second = arrive(level=4), arrive(level=4, path=None)
    play(first, 555).await_replay()
    second.page.context.add_cookies(first.page.context.cookies())
    await_stored(second.visit().page, "all.some((fact) => fact?.own_speeds?.spit === 60)", "facts")
    assert "Best" not in str(figures(play(second, 800).await_replay()))
    assert "Best!" in figures(play(second, 300, "play-again").await_replay())[0]


@pytest.mark.parametrize("settings", [{"relaxed": True}, {"rules": "spit+doubles"}])
@pytest.mark.soak
def test_the_relaxed_pace_and_house_rules_set_no_best(arrive, settings):
    player = arrive(level=4, **settings)
    assert "Best" not in str(figures(play(play(player, 1000), 500, "play-again")))
    await_stored(player.page, "all.length === 0")
    assert not any(stored(player.page, "facts")["bests"].values())


def test_one_tip_is_drawn_with_its_cards_moves_no_button_and_opens_the_replay_there(arrive):
    player, held = arrive("phone"), []
    page = player.page
    page.route("**/summary?*", lambda route: held.append(route))
    with page.expect_request("**/summary?*"):
        play(player, 400)
    buttons = page.locator(".ways-on .button")
    before = [button.bounding_box() for button in buttons.all()]
    held[0].continue_()
    expect(page.locator("#tip")).to_contain_text("The 7 goes on the 6. Yours waited 5 s.")
    drawn = page.locator('#tip [href^="#rank"]').evaluate_all("all => all.map(e => e.href.baseVal)")
    assert drawn == ["#rank-7", "#rank-6"]
    assert [button.bounding_box() for button in buttons.all()] == before
    page.locator("#tip").tap()
    expect(page.locator("#scrub")).to_have_value("0")


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        (
            "en",
            "🃏 I beat Bholi, the computer’s level 4, at Spit!\n"
            "⚡ 43 cards a minute · 🔥 10 in a row",
        ),
        (
            "hi",
            "🃏 मैंने स्पिट में भोली (कंप्यूटर, लेवल 4) को हरा दिया!\n⚡ 43 पत्ते हर मिनट · 🔥 लगातार 10",
        ),
    ],
)
def test_sharing_gives_a_short_line_and_a_link_in_the_players_language(
    arrive, host, language, lines
):
    player = play(arrive("phone", language, script=SHARE_SHEET, level=4), 1000).await_replay()
    text = shared(player, "share-result")
    *result, challenge = text.splitlines()
    assert result == lines.splitlines()
    assert re.fullmatch(rf".+ {host.url}{'hi/' * (language == 'hi')}challenge/[\w-]+", challenge)
    assert player.another().page.request.get(text.split()[-1]).ok


def test_an_invitation_is_sent_with_a_sentence_and_names_its_sender(arrive):
    player = arrive("phone", script=SHARE_SHEET)
    link = player.invite()
    assert shared(player, "share-invitation").splitlines() == [
        "🃏 Race me at Spit! No turns: the quicker one wins.",
        link,
    ]
    name = player.page.locator("#invite-panel .me bdi").inner_text()
    expect(player.another().visit(url=link).page.locator("#accept-title")).to_contain_text(name)


@pytest.mark.soak
def test_a_game_between_people_has_figures_and_reactions_on_its_result(arrive):
    first, second = arrive(), arrive("phone")
    match(first, second)
    win(first, second)
    assert [figures(each)[1] for each in (first, second)] == ["2 longest run", "1 longest run"]
    second.page.locator('[data-react="nice"]').tap()
    expect(first.page.locator("#score-theirs .bubble")).to_have_text("Well played!")


def test_the_second_half_of_a_double_tap_on_the_last_pile_presses_nothing(arrive):
    player = arrive("phone", short=True).start(LAST_CARD + "\nround 3")
    player.stack(0).tap()
    player.expect_phase("choose")
    player.page.evaluate("window.setTimeout = () => 0")  # the moment after the tap goes on
    player.pile(0).tap()
    player.expect_phase("over")
    player.skip_the_count()
    for control in ("leave", "play-again"):
        player.page.touchscreen.tap(*player.centre(player.control(control)))
    assert player.phase == "over"


def test_two_on_one_screen_are_named_and_counted_and_given_no_advice(arrive):
    player = arrive("tablet", short=True).share_the_screen("facing", LAST_CARD + "\nround 3")
    expect(player.page.locator("#lead")).to_have_text("Player 1 +2 so far")
    player.stack(0).tap()
    player.pile(0).tap()
    card = player.await_replay().page.locator(".score-card")
    expect(card).to_have_text("Player 1 18 cards Player 2 34 cards", use_inner_text=True)
    expect(player.page.locator("#figures:visible, #tip:visible")).to_have_count(0)


@pytest.mark.parametrize(("answer", "loser"), [("confirm", 1), ("confirm-far", 2)])
def test_giving_up_on_one_screen_asks_who(arrive, answer, loser):
    player = arrive().share_the_screen("keyboard", RACE)
    player.stack(0).click()
    player.control("pause").click()
    player.press("resign")
    expect(player.control(answer)).to_have_text(f"Player {loser} gives up")
    player.control(answer).click()
    expect(player.page.locator("#over-title")).to_contain_text(f"Player {3 - loser}")
    expect(player.page.locator("#over-detail")).to_contain_text(f"Player {loser}")


def test_the_lead_is_always_shown_and_the_endgame_and_its_one_pile_are_explained(arrive):
    player = arrive("phone").start(NEARLY_OUT)
    page, lead = player.page, player.page.locator("#lead")
    expect(lead).to_have_text("You’re 7 ahead")
    player.stack(0).tap()
    expect(lead).to_have_text("You’re 8 ahead")
    player.pile(0).tap()
    expect(lead).to_have_text("You’re 46 ahead")
    expect(page.locator("#banner")).to_have_text("Endgame! Finish first, and you win")
    expect(player.status).to_contain_text("You have no deck, so there is one pile")
    player.spit()
    expect(page.locator("#round")).to_contain_text("· Endgame")
    expect(page.locator(".why-gone:visible")).to_have_count(1)


def test_the_loser_of_a_whole_game_is_shown_with_all_that_they_hold(arrive):
    player = arrive().share_the_screen("keyboard", WINNING_CARD)
    player.stack(0).click()
    expect(player.page.locator(".score-card b")).to_have_text(["0 cards", "9 cards"])


def test_the_result_outlasts_the_other_language_and_a_look_at_the_replay(arrive):
    player = arrive(level=4)
    page = play(player, 1000).await_replay().page
    play(player, 555, "play-again").await_replay()
    page.locator("#to-replay").click()
    expect(page.locator("#scrub")).to_be_visible()
    page.go_back()
    assert figures(player)[0] == "60 cards a minute Best!"
    page.locator(".languages a[hreflang=hi]").click()
    expect(page.locator("#over-title")).to_have_text("आप जीत गए!")
    player.await_replay().control("leave").click()
    page.locator(".languages a[hreflang=en]").click()
    expect(player.control("play-computer")).to_be_visible()
    assert len(on_server(player)) == 2


def test_a_double_tap_on_the_next_game_does_not_spit(arrive):
    player = arrive("phone").start(WINNING_CARD)
    x, y = player.centre(player.deck)
    player.stack(0).tap()
    again = player.control("play-again")
    again.tap(trial=True)
    player.page.evaluate(NO_SHORT_TIMERS)
    again.tap()
    player.expect_phase("ready")
    player.page.touchscreen.tap(x, y)
    player.catch_up()
    assert player.phase == "ready"


NO_SHORT_TIMERS = """() => {
  const set = setTimeout;
  window.setTimeout = (task, ms, ...more) => set(task, ms >= 500 ? 60000 : ms, ...more);
}"""

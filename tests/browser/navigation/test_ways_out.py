"""Back, the logo and the links, where they once cost a game or led nowhere."""

import pytest
from playwright.sync_api import expect

from spit.server.play.matchmaker import PAIR_EVERY_MS
from tests.support.called import go_home, sit
from tests.support.device import win
from tests.support.hall import confirm, deal_short_games, enter, make, pupil
from tests.support.people import both_play, match, path_of, ratings, says, seek
from tests.support.people import win as win_the_race
from tests.support.positions import A_CARD_EACH, A_RUN
from tests.support.walk import NOTE_MOVES, press, sight_of


@pytest.fixture
def player(arrive):
    return arrive("phone", script=NOTE_MOVES)


def back(player, **wanted):
    press(player.page, -1)
    return look(player, **wanted)


def look(player, **wanted):
    return sight_of(player.page, player.host.url, **wanted)


def from_the_menu(player, name):
    player.page.locator(".menu summary").click()
    player.page.locator(".menu").get_by_role("link", name=name, exact=True).click()


def test_back_in_a_race_asks_however_often_it_is_pressed(player, arrive, host):
    other = arrive()
    match(player, other)
    entries = player.page.evaluate("history.length")
    for dialogs in (["give-up"], []) * 3 + (["give-up"],):
        back(player, screen="race", dialogs=dialogs)
    assert player.page.evaluate("history.length") == entries
    assert (other.phase, ratings(host)) == ("race", [1500, 1500])
    says(player, "#give-up-detail", "your rating goes down")
    player.control("confirm").click()
    says(player, "#over-detail", "You gave up")
    back(player, page="", screen="start")
    back(player, page="outside")


@pytest.mark.soak
@pytest.mark.parametrize(("link", "page"), [("Home", ""), ("Rules and strategy", "rules")])
def test_a_link_in_a_race_asks_and_then_leads_where_it_said(player, arrive, link, page):
    other = arrive()
    match(player, other)
    from_the_menu(player, link)
    player.control("keep-playing").click()
    look(player, screen="race", dialogs=[])
    from_the_menu(player, link)
    player.control("confirm").click()
    look(player, page=page, screen="start")
    says(other, "#over-detail", "gave up")
    if page:
        player.page.locator(".brand").click()
    says(player, "#missed", "You lost to")


@pytest.mark.soak
def test_back_in_a_tournaments_game_asks_too(player, arrive, host):
    organiser = arrive()
    code = make(organiser)
    deal_short_games(host)
    enter(player, code, "Asha")
    enter(arrive(), code, "Bilal")
    pupil(organiser, code, "Chen")
    confirm(organiser, "start-tournament")
    look(player, screen="race")
    back(player, dialogs=["give-up"])
    says(player, "#give-up-detail", "the tournament gives the win")
    player.control("confirm").click()
    look(player, screen="over")
    back(player, screen="start", page=f"join/{code}")


def test_back_stops_a_search_and_the_logo_does_not_start_it_again(player, arrive, host):
    seek(player)
    with player.page.expect_response("**/api/wishes"):
        back(player, screen="start")
    other = arrive()
    seek(other)
    player.visit("rules").page.locator(".brand").click()
    look(player, page="", screen="start")
    host.advance(10 * PAIR_EVERY_MS)
    says(other, "#seek-detail", "Nobody else")
    expect(player.page.locator("#waiting")).to_be_hidden()


@pytest.mark.parametrize("screen", ["invite", "seek"])
def test_home_shows_what_goes_on_and_can_stop_it(player, screen):
    player.invite() if screen == "invite" else seek(player)
    row = player.page.locator("#waiting")
    player.page.locator(".brand").click()
    expect(row).to_be_visible()
    player.reload().control("show-waiting").click()
    look(player, screen=screen)
    from_the_menu(player, "Rules and strategy")
    player.page.locator(".brand").click()
    with player.page.expect_response("**/api/wishes"):
        player.control("stop-waiting").click()
    expect(row).to_be_hidden()
    player.page.evaluate("localStorage.clear()")
    look(player.visit(), screen="start")
    expect(row).to_be_hidden()


@pytest.mark.soak
def test_an_invitation_that_is_opened_in_a_race_says_why_it_must_wait(player, arrive):
    match(player, arrive())
    player.visit(path_of(arrive().invite()))
    says(player, "#remark", "Finish this game first")
    look(player, page="", screen="race")


@pytest.mark.soak
def test_home_ends_no_link_that_has_been_sent_without_a_word(player, arrive):
    link = player.invite()
    player.page.locator(".brand").click()
    says(player, '[data-action="quick-match"]', "Ends invitation")
    assert player.invite() == link
    player.page.locator(".brand").click()
    assert player.choose_rules("jokers").invite() == link
    says(player, "#invite-panel .terms", "jokers")
    go_home(player)
    friend = sit(arrive(), path_of(link))
    expect(player.page.locator("#waiting")).to_contain_text("Someone is waiting")
    player.control("quick-match").click()
    friend.expect_phase("ready")


@pytest.mark.parametrize("diagram", [A_RUN, None])
def test_back_to_your_game_opens_it_begun_or_not(player, diagram):
    before = player.start(diagram).tops()
    player.control("pause").click()
    player.control("put-aside").click()
    player.page.locator('.small-pages [href$="rules"]').click()
    player.page.get_by_role("link", name="Back to your game").click()
    player.expect_phase("paused")
    assert player.page.url == player.host.url
    player.control("resume").click()
    player.count_down() if diagram else player.expect_phase("ready")
    assert player.tops() == before


def test_the_export_has_a_way_home_from_a_game(arrive, files):
    player = arrive("phone", path=None).visit(url=files.url).start(A_RUN)
    player.stack(0).click()
    for leave in (player.page.locator(".brand").click, lambda: from_the_menu(player, "Home")):
        leave()
        player.carry_on()


@pytest.mark.soak
def test_a_result_outlasts_a_reload_and_is_left_for_good_by_going_home(player, arrive):
    says(win(player).await_replay().reload(), "#over-title", "You win")
    back(player, screen="start")
    match(player, other := arrive())
    win_the_race(player, other)
    from_the_menu(player, "Your page")
    player.page.get_by_role("link", name="Play Spit").click()
    says(other, '[data-action="play-again"]', "Find another")
    look(player, page="", screen="start")


@pytest.mark.soak
def test_back_does_not_undo_a_choice_of_language(player):
    html = player.page.locator("html")
    player.page.locator(".languages a[hreflang=hi]").click()
    expect(html).to_have_attribute("lang", "hi")
    player.page.locator('.small-pages [href$="rules"]').click()
    player.page.wait_for_url("**/hi/rules")
    player.page.locator(".languages a[hreflang=en]").click()
    player.page.wait_for_url(f"{player.host.url}rules")
    back(player, page="")
    player.page.locator('.small-pages [href$="rules"]').click()
    player.page.go_back()
    player.visit("stats")
    expect(html).to_have_attribute("lang", "en")


@pytest.mark.soak
def test_a_phone_has_the_other_language_at_an_invitation_and_in_a_race(player, arrive):
    page, friend = player.page, arrive()
    link = path_of(player.invite(A_CARD_EACH))
    page.locator(".languages a[hreflang=hi]").tap()
    page.wait_for_url("**/hi/")
    look(player, screen="invite")
    friend.visit(link).control("accept").click()
    both_play(player, friend)
    page.locator(".menu summary").tap()
    page.locator(".languages a[hreflang=en]").tap()
    page.wait_for_url(player.host.url)
    look(player, screen="race", dialogs=[])


@pytest.mark.soak
def test_what_was_typed_outlasts_a_reload_and_the_other_language(player, arrive):
    page, inviter = player.page, arrive()
    places = [
        ("join", None, "#code"),
        ("tournaments", None, "#name"),
        ("report", None, "#words"),
        (path_of(inviter.invite()), "#accept-panel .me", "#my-name"),
        (f"join/{make(arrive())}", None, "#entry-name"),
    ]
    for path, opener, field in places:
        player.visit(path)
        if opener:
            page.locator(opener).click()
        page.locator(field).fill("मीरा 12")
        page.reload()
        expect(page.locator(field)).to_have_value("मीरा 12")
        other = "en" if page.get_attribute("html", "lang") == "hi" else "hi"
        page.locator(f".languages a[hreflang={other}]").first.dispatch_event("click")
        expect(page.locator("html")).to_have_attribute("lang", other)
        expect(page.locator(field)).to_be_visible()
        expect(page.locator(field)).to_have_value("मीरा 12")

"""The links that players shared at the release lead where they did."""

import pytest

from tests.release.pinned import BROWSER, EXPORTS, INVITATION, SITE, assert_keeps
from tests.release.watching import expect_phase, expect_tops, tops_of


def test_a_replays_link_opens_at_its_seat_and_moment(visitor):
    page = visitor()
    for link, tops in BROWSER["replays"].items():
        assert page.goto(link).ok
        expect_tops(page, **tops)


def test_home_offers_an_unfinished_solo_game_and_it_opens_as_it_was_left(visitor, controls):
    for name in ("computer", "shared"):
        game = SITE["unfinished"][name]
        page = visitor(game["seats"][0]["player"])
        page.goto("/")
        controls.take_up_the_oldest_game(page)
        expect_phase(page, "countdown", "race")
        expect_tops(page, mine=tops_of(game["view"], 0)["mine"])


def test_an_invitations_link_seats_a_friend(visitor, controls):
    page = visitor()
    assert page.request.get(f"/join/{INVITATION['code']}/qr.svg").ok
    page.goto(f"/join/{INVITATION['code']}")
    controls.accept_the_invitation(page)
    page.locator("[data-phase]").wait_for()
    assert page.request.get("/privacy/export").json()["games_in_progress"] == [INVITATION["game"]]


def test_a_watching_link_shows_the_table(visitor):
    page, game = visitor(), SITE["finished"]["friend"]
    page.goto(f"/watch/{game['id']}")
    expect_phase(page, "over")
    expect_tops(page, **tops_of(game["view"], 0))


def test_the_daily_deals_links_open_and_start_it(visitor):
    page = visitor()
    assert page.goto("/daily").ok
    page.goto("/?daily")
    expect_phase(page, "ready")
    mine = page.request.get("/privacy/export").json()
    assert [attempt["game"] for attempt in mine["daily_tries"]] == mine["games_in_progress"] != []


def test_a_languages_link_and_its_stored_cookie_choose_the_language(visitor):
    page, languages = visitor(cookies=[BROWSER["language_cookie"]]), []
    for link in ("/rules", "/?lang=en", "/rules", "/?lang=hi", "/rules/speed"):
        assert page.goto(link).ok
        languages.append(page.locator("html").get_attribute("lang"))
    assert languages == ["hi", "en", "en", "hi", "hi"]


@pytest.mark.parametrize("site", ["sqlite", "postgres"], indirect=True)
def test_a_private_link_brings_its_player_to_a_new_browser(visitor, controls):
    page = visitor()
    page.goto(SITE["private_link"])
    controls.confirm_the_private_link(page)
    today, pinned = page.request.get("/privacy/export").json(), EXPORTS["meera"]
    assert (today["player"]["id"], today["player"]["name"]) == (pinned["player"]["id"], "मीरा")
    assert_keeps(today["games"], pinned["games"])

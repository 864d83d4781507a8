"""A player's name, and their private link."""

import pytest
from playwright.sync_api import Page, expect

from spit.clock import seconds
from spit.lobby.secret import hashed
from spit.store import games, players
from spit.store.games import Occupant, StoredGame
from spit.table.messages import Setup
from tests.support.history import finish_game, played
from tests.support.inspection import accessibility_faults, layout_faults

LONG_NAMES = ["W" * 20, "﷽" * 20, "⸻" * 20, "𒐫" * 20, "श्री" * 20, "a" + "\u0316\u0301" * 5]


def save(page, name):
    page.locator("#name").fill(name)
    with page.expect_navigation():
        page.locator('[action="/me"] .save button').click()


def switch_language(page):
    with page.expect_navigation():
        page.locator(".languages a:not([aria-current])").click()


@pytest.fixture
def owner(arrive):
    owner = arrive("phone", path="me")
    save(owner.page, "Meera")
    return owner


def make_link(owner):
    owner.page.get_by_role("button", name="Make my private link").click()
    return owner.page.locator("#private-link").input_value()


def follow(player, link):
    player.visit(url=link).page.get_by_role("button", name="Use this browser").click()
    expect(player.page.locator("h1")).to_have_text("Meera")
    return player


def is_meera(player):
    return player.visit("me").page.locator("#name").input_value() == "Meera"


def test_a_refused_name_and_its_face_outlast_a_reload_and_a_change_of_language(arrive):
    page = arrive("small", path="me").page
    page.get_by_label("Frog").check()
    save(page, "you")
    page.reload()
    switch_language(page)
    expect(page.get_by_role("alert")).to_contain_text("कोई और नाम चुनें")
    expect(page.locator("#name")).to_have_value("you")
    expect(page.get_by_label("मेंढक")).to_be_checked()
    assert accessibility_faults(page) == layout_faults(page) == []
    save(page, "")
    expect(page.get_by_label("मेंढक")).to_be_checked()
    expect(page.locator(".seen-as dd")).to_have_text([page.locator("#name").input_value()] * 2)


def meet_long_names(owner):
    """Gives the player a game against each of them, and puts them on the leaderboard."""
    now, game, setup = seconds(owner.host.clock), played(0), Setup("friend")
    with owner.host.site.database.transaction() as db:
        me = players.by_cookie(db, hashed(owner.secret))
        listed = {"deviation": 60, "rated_at": now, "proven": True}
        for number, name in enumerate(LONG_NAMES):
            other = players.ensure(db, name, now)
            seats = {0: Occupant(me, ""), 1: Occupant(other, "")}
            games.create(db, StoredGame(f"game{number}", setup, game.record, now, seats))
            finish_game(db, f"game{number}", setup, game.record, game.result, now)
            players.change(db, other.id, name=name, device="keys", **listed)


def test_the_longest_names_fit_the_smallest_phone(arrive):
    owner = arrive("small", path="me")
    save(owner.page, "﷽" * 20)
    meet_long_names(owner)
    for path in ("leaderboard", "games", "stats", "leaderboard?lang=hi", "games?lang=hi"):
        page = owner.visit(path).page
        assert page.locator("main bdi").count() >= len(LONG_NAMES)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        heights = page.eval_on_selector_all("main bdi", "all => all.map(e => e.offsetHeight)")
        assert max(heights) < 90, path


def leave_and_return(page):
    page.locator(".bar-rules").click()
    page.wait_for_url("**/rules")
    page.go_back()


def test_a_new_link_outlasts_a_reload_a_change_of_language_and_going_back(owner):
    page, asked = owner.page, []
    page.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    link = make_link(owner)
    tablet = follow(owner.another(), link)
    for step in (Page.reload, switch_language, leave_and_return):
        step(page)
        expect(page.locator("#private-link")).to_have_value(link)
    assert is_meera(tablet)
    assert link.partition("#")[2] not in "".join(asked)


def test_replacing_asks_first_and_a_double_tap_loses_nothing(owner):
    page, old = owner.page, make_link(owner)
    tablet = follow(owner.another(), old)
    replace = owner.visit("me").page.get_by_role("link", name="Replace my private link")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    finger = replace.bounding_box()
    replace.click()
    confirm = owner.control("confirm").bounding_box()
    assert confirm["y"] + confirm["height"] < finger["y"]
    page.get_by_role("link", name="Keep it").click()
    assert is_meera(tablet)

    replace.click()
    # The first tap reaches the server, and the second cuts its answer off.
    owner.control("confirm").evaluate(
        "({ form }) => fetch(form.action, "
        "{ method: 'POST', body: new URLSearchParams(new FormData(form)) }).then(() => {})"
    )
    owner.control("confirm").click()
    new = page.locator("#private-link").input_value()
    assert new != old
    assert not is_meera(tablet)
    follow(tablet, new)


def test_an_opened_link_outlasts_a_reload_a_change_of_language_and_going_back(owner, arrive):
    link = make_link(owner)
    page = arrive(path=None).visit(url=link).page

    for step in (Page.reload, switch_language, leave_and_return):
        step(page)
        expect(page.locator("#secret")).to_have_value(link.partition("#")[2])
    page.locator("main form button").click()
    expect(page.locator("h1")).to_have_text("Meera")
    assert "#" not in page.url


def test_a_pasted_link_outlasts_a_change_of_language(owner, arrive):
    link, page = make_link(owner), arrive(path="carry").page
    page.locator("#secret").fill(link)
    switch_language(page)
    expect(page.locator("#secret")).to_have_value(link.partition("#")[2])

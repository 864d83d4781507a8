"""Whatever stands between the page and the server is never taken for the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.device import (
    WITH_WORKER,
    await_stored,
    await_worker,
    on_server,
    reconnect,
    stored,
    win,
)
from tests.support.gateway import SIGN_IN, Gateway, error_page
from tests.support.hall import make

JSON = "application/json"
INSTALL = """async () => {
  const { installing } = await navigator.serviceWorker.register("/service-worker.js");
  while (installing.state === "installing")
    await new Promise((done) => (installing.onstatechange = done));
  return installing.state;
}"""


@pytest.fixture
def gateway(host):
    with Gateway(host) as gateway:
        yield gateway


@pytest.fixture
def behind(arrive, gateway):
    """A newcomer who reaches the server through the gateway."""

    def visitor(**options):
        player = arrive(path=None, **options)
        player.link = gateway
        return player

    return visitor


def try_to_send(player):
    with player.page.expect_response(lambda response: response.request.method == "PUT"):
        reconnect(player.page)


def count(host, table):
    with host.site.database.transaction() as db:
        return db.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar()


def test_a_game_outlasts_whatever_a_gateway_answers(behind, gateway):
    player = behind().visit()
    answers = [
        error_page(413),
        *[error_page(500)] * 6,
        SIGN_IN,
        (200, JSON, '{"game": "x", "signed_in": false}'),
        (400, JSON, '{"code": "malformed"}'),
        (413, JSON, '{"code": "too_large", "detail": "says the gateway"}'),
    ]
    gateway.intrudes = lambda method, _: method == "PUT" and answers[0]
    win(player)
    while len(answers) > 1:
        try_to_send(player)
        answers.pop(0)
    try_to_send(player)
    expect(player.page.locator("#over-kept")).to_contain_text("Saved on this device")
    gateway.intrudes = lambda *_: None
    reconnect(player.page)
    player.await_replay()
    assert len(on_server(player)) == 1


def test_a_game_that_cannot_get_through_lets_later_ones_pass_and_follows_them(behind, gateway):
    player = behind().visit()
    gateway.intrudes = lambda method, _: method == "PUT" and error_page(413)
    await_stored(win(player).page, "all[0]?.ending")
    (first,) = stored(player.page)
    gateway.intrudes = lambda _, path: first in path and error_page(413)
    win(player, "play-again")
    for _ in range(5):
        try_to_send(player)
    await_stored(player.page, "all.length === 1")
    assert len(on_server(player)) == 1
    gateway.intrudes = lambda *_: None
    reconnect(player.page)
    await_stored(player.page, "all.length === 0")
    assert on_server(player)[1]["game"] == first


@pytest.mark.parametrize("code", ["too_large", "broken"])
def test_a_game_that_was_stranded_on_a_gateways_word_is_sent_after_all(behind, gateway, code):
    player = behind().visit()
    gateway.intrudes = lambda method, _: method == "PUT" and SIGN_IN
    await_stored(win(player).page, "all[0]?.ending")
    ((id, game),) = stored(player.page).items()
    stored(player.page, **{id: game | {"failures": 4, "refusal": {"code": code, "detail": ""}}})
    gateway.intrudes = lambda *_: None
    expect(player.visit("stats").page.locator(".games li .won")).to_have_count(1)
    await_stored(player.page, "all.length === 0")


def test_kept_pages_open_whatever_a_gateway_answers(behind, gateway):
    player = behind(options=WITH_WORKER, language="hi").visit()
    page = player.page
    await_worker(page)
    answers = (*map(error_page, (503, 521, 530, 403)), SIGN_IN)
    for answer, path in zip(answers, ("ladder", "sprint", "puzzles", "faq", "rules"), strict=True):
        gateway.intrudes = lambda *_, answer=answer: answer
        expect(player.visit(path).page.locator("html")).to_have_attribute("lang", "hi")
        expect(page.locator("body:not(.needs-network) .bar")).to_be_visible()
    # A page with no copy leads to the gateway's own form, which may be the only way on.
    expect(player.visit("stats").page.locator("h1")).to_have_text("Sign in to the Wi-Fi")
    gateway.intrudes = lambda *_: error_page(521)
    expect(player.visit("stats").page.locator("body.needs-network")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "hi")


@pytest.mark.parametrize("file", ["bundles/practice.js", "bundles/table.css", "en/rules.html"])
def test_a_sign_in_page_that_begins_during_the_install_is_never_kept(behind, gateway, file):
    page = behind(options=WITH_WORKER).visit("healthz").page
    gateway.intrudes = lambda _, path: path.endswith(file) and SIGN_IN
    assert page.evaluate(INSTALL) == "redundant"
    gateway.intrudes = lambda *_: None
    assert page.evaluate(INSTALL) != "redundant"


def test_a_newcomer_whose_answers_are_lost_is_one_guest_with_one_entry(
    arrive, behind, gateway, host
):
    organiser = arrive(path=None)
    code = make(organiser)
    page = behind().visit(f"join/{code}").page
    gateway.loses = lambda method, _: method == "POST"
    for _ in range(2):
        with page.expect_response("**/join"):
            page.evaluate("document.querySelector('#join-button').click()")
        page.reload()
    assert (count(host, "players"), count(host, "entries")) == (2, 2)


def test_a_form_whose_answer_is_lost_makes_one_guest_and_one_tournament(behind, gateway, host):
    player = behind()
    for is_lost in (True, True, False):
        gateway.loses = lambda method, _, is_lost=is_lost: is_lost and method == "POST"
        with player.visit("tournaments").page.expect_navigation():
            player.page.locator("main form button").click()
    expect(player.page).to_have_url(re.compile("/tournaments/."))
    assert (count(host, "players"), count(host, "tournaments")) == (1, 1)
    cookies = {each["name"]: each["httpOnly"] for each in player.page.context.cookies()}
    assert cookies == {"spit_guest": True, "spit_zone": False}


def test_two_tabs_that_ask_before_either_is_answered_are_one_guest(behind, gateway, host):
    player = behind().visit()
    other = player.page.context.new_page()
    other.goto(f"{gateway.url}me")
    gateway.loses = lambda method, _: method == "POST"
    with player.page.expect_response("**/api/games"):
        player.control("play-friend").click()
    with other.expect_navigation():
        other.locator('form[action="/me"] .save button').click()
    assert (count(host, "players"), count(host, "games")) == (1, 1)


def test_a_browser_that_blocks_cookies_is_told_so_and_not_entered(arrive, host):
    code = make(arrive(path=None))
    blocked = "Object.defineProperty(document, 'cookie', { get: () => '', set() {} });"
    page = arrive(path=f"join/{code}", script=blocked).page
    page.locator("#join-button").click()
    expect(page.get_by_text("This browser blocks cookies").first).to_be_visible()
    assert count(host, "players") == 1

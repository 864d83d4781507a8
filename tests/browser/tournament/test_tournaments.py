"""An organiser's laptop and five phones."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.hall import (
    confirm,
    get_key,
    pass_time,
    play_games,
    tables_in_play,
)


def start(organiser):
    organiser.control("start-tournament").dblclick(delay=80)
    organiser.control("sure").dblclick(delay=80)
    expect(organiser.page.locator("#start-panel")).to_have_attribute("data-stage", "running")


@pytest.mark.parametrize("format", ["timed", "round-robin", "knockout"])
@pytest.mark.soak
def test_each_format_reaches_its_podium_through_a_drop_and_a_restart(gather, host, format):
    organiser, players, _ = gather(5)
    page, wins = organiser.page, Counter()
    page.locator(f'[name="format"][value="{format}"]').check()
    expect(page.locator("#hall-terms")).to_contain_text(re.compile(format.replace("-", " "), re.I))
    if format == "timed":
        page.request.post(f"{page.url}/terms".replace("/tour", "/api/tour"), data={"minutes": 0.25})
    start(organiser)
    for turn in range(40):
        tables = tables_in_play(host)
        if turn == 0:  # one loses their tab, and opens the site anew
            dropped = players[tables[0][0]]
            dropped.expect_phase("countdown")
            dropped.page.evaluate("sessionStorage.clear()")
            dropped.visit("rules").visit()
        elif turn == 1:
            host.restart()
            for each in (organiser, *players.values()):
                each.page.wait_for_function("() => sockets.some((each) => each.readyState === 1)")
            pass_time(host, 1)
            tables = tables_in_play(host)
        if tables:
            play_games([[players[name] for name in names] for names in tables])
            wins.update(first for first, _ in tables)
        elif page.locator("#podium").is_visible():
            break
        pass_time(host, 3)

    standings = page.request.get(f"{page.url}/standings.json").json()["players"]
    assert {row["name"]: row["wins"] for row in standings if row["wins"]} == wins
    assert wins.total() == {"round-robin": 10, "knockout": 4}.get(format, max(wins.total(), 4))
    for each in (organiser, *players.values()):
        expect(each.page.locator("#podium bdi")).to_have_text(
            [row["name"] for row in standings[:3]]
        )
    organiser.control("results").click()
    page.locator(".games a").first.click()
    expect(page.locator("#scrub")).to_be_visible()


@pytest.mark.soak
def test_the_organiser_keeps_order_from_a_second_device(gather, arrive, host):
    organiser, players, code = gather(3)
    _, link = get_key(organiser.reload())
    page = (phone := arrive("phone", path=f"join/{code}")).page
    expect(page.locator("#enter")).to_be_visible()
    page.evaluate("(link) => { location.href = link }", link)  # only what follows the # is new
    expect(phone.control("start-tournament")).to_be_visible()
    assert "#" not in page.url
    page.locator("#players button", has_text="=1+1").tap()
    page.locator("#player-name").fill("Kabir")
    page.locator("#player-name").press("Enter")
    expect(players["=1+1"].page.locator("#mine")).to_contain_text("Kabir")
    page.locator("#players button", has_text="Asha").tap()
    phone.control("remove-player").tap()
    phone.control("sure").tap()
    expect(players["Asha"].page.locator("#mine")).to_contain_text("taken you out")
    page.locator('[data-opens="manage"]').tap()
    page.get_by_text("Play in it myself").tap()
    page.locator('[name="own-name"]').fill("Miss Rao")
    page.locator("#play-form button").tap()
    expect(page.locator("#players bdi")).to_have_text(["प्रिया", "Kabir", "Miss Rao"])
    page.locator('[data-opens="manage"]').tap()
    page.locator('[name="locked"]').check()
    expect(organiser.page.locator("#door")).to_be_hidden()
    expect(arrive(path=f"join/{code}").page.locator("#mine")).to_contain_text("Nobody can join")
    phone.control("end-tournament").tap()
    phone.control("sure").tap()
    confirm(phone, "again")
    expect(players["=1+1"].page.locator("#mine")).to_contain_text("It starts soon")


@pytest.mark.soak
def test_whoever_sits_out_can_warm_up_or_watch_and_is_called_from_either(gather, host):
    organiser, players, _ = gather(3)
    start(organiser)
    for way in ("warm-up", "watch-top"):
        (names,) = tables_in_play(host)
        (waiting,) = (players[name] for name in players.keys() - names)
        waiting.control("to-hall").first.click() if waiting.phase == "over" else None
        waiting.control(way).click()
        expect(waiting.page.locator("#to-hall")).to_be_visible()
        play_games([[players[name] for name in names]])
        pass_time(host, 3)
        expect(waiting.page.locator("#give-up-item")).not_to_have_attribute("hidden", "")


@pytest.mark.soak
def test_an_opponent_can_be_blocked_from_the_menu_and_the_game_goes_on(gather, host):
    organiser, players, _ = gather(3)
    start(organiser)
    (names,) = tables_in_play(host)
    first, second = (players[name] for name in names)
    first.expect_phase("countdown")
    first.page.locator(".menu summary").click()
    first.page.locator('.menu [data-action="about-opponent"]').click()
    expect(first.page.locator("#other-player")).to_contain_text(re.compile("tournament|टूर्नामेंट"))
    first.control("block").click()
    expect(first.control("block")).to_have_text(re.compile("Unblock|अनब्लॉक"))
    first.page.keyboard.press("Escape")
    play_games([[first, second]])
    second.expect_phase("over")


def test_a_hidden_page_is_called_and_then_loses_and_one_tap_brings_it_back(gather, host):
    organiser, players, _ = gather(3)
    asha, _, resting = players.values()
    asha.hide()
    resting.page.request.post(
        organiser.page.url.replace("/tour", "/api/tour") + "/rest", data={"resting": True}
    )
    start(organiser)
    expect(asha.page).to_have_title("● Your game is ready")
    players["प्रिया"].expect_phase("paused")
    pass_time(host, 24)
    expect(players["प्रिया"].page.locator("#over-title")).to_have_text("आप जीत गए!")
    asha.hide(False)
    asha.control("come-back").tap()
    asha.expect_phase("countdown")


@pytest.mark.soak
def test_the_projector_shows_the_code_and_can_show_a_game(gather, host):
    organiser, players, code = gather(3)
    start(organiser)
    page = organiser.page
    page.get_by_role("link", name="Projector").click()
    expect(page.locator("#way-in b")).to_have_text(f"{code[:3]} {code[3:]}")
    expect(page.locator("#projector .time")).to_contain_text(re.compile("15:00|14:5"))
    organiser.control("show-games").click()
    organiser.expect_phase("countdown")
    (names,) = tables_in_play(host)
    play_games([[players[name] for name in names]])
    pass_time(host, 3)
    expect(page.locator("#projector-beside li").first).to_contain_text(
        re.compile(f"{re.escape(names[0])}.*2")
    )
    organiser.expect_phase("countdown")


@pytest.mark.parametrize("gap_ms", [0, 150])
def test_a_double_tap_on_join_enters_once_and_starts_nothing(gather, arrive, gap_ms):
    organiser, _, code = gather(0)
    pupil = arrive("phone", path=None).visit(url=organiser.page.url)
    pupil.control("enter-code").tap()
    page = pupil.page
    page.locator("#code").fill(code)
    page.locator("#code").press("Enter")
    page.locator("#join-button").dblclick(delay=gap_ms)
    expect(page.locator("#mine")).to_be_visible()
    expect(organiser.page.locator("#players li")).to_have_count(1)
    assert pupil.phase is None

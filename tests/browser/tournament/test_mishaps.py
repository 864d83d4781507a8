"""A class in which everything goes wrong, and the organiser puts it right."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.hall import confirm, enter, get_key, pass_time, play_games, pupil, tables_in_play
from tests.support.soak import soak


def open_sheet_of(organiser, name):
    organiser.page.locator("#players button", has_text=name).click()


def order(organiser, what, **body):
    id = organiser.page.locator("#tournament").evaluate("(data) => JSON.parse(data.text).id")
    return organiser.page.request.post(
        f"{organiser.host.url}api/tournaments/{id}/{what}", data=body
    )


def replace_a_rude_name(organiser, player, code):
    open_sheet_of(organiser, "<b>Ravi")
    organiser.page.locator("#player-name").fill("Kabir")
    organiser.page.locator("#player-name").press("Enter")
    expect(player.page.locator("#mine")).to_contain_text("Kabir")
    player.press("drop-out")
    player.control("sure").click()
    expect(organiser.page.locator("#players li")).to_have_count(4)
    expect(enter(player, code, "<b>Ravi").page.locator("#mine")).to_contain_text("Kabir")


def remove_and_put_back(organiser, player, name):
    player.expect_phase("countdown")
    open_sheet_of(organiser, name)
    confirm(organiser, "remove-player")
    player.expect_phase("over")
    organiser.page.locator("#removed summary").click()
    organiser.page.locator("#removed button", has_text=name).dblclick(delay=80)
    expect(organiser.page.locator("#players li")).to_have_count(5)


def take_over(organiser, code, key):
    page = organiser.forget().visit(f"join/{code}").page
    page.locator("#claim-link").click()
    page.locator("#typed-key").fill(key[:-1])
    page.locator("#typed-key").press("Enter")
    expect(page.locator("#claim .problem")).to_contain_text("not this tournament’s key")
    page.locator("#typed-key").fill(key.lower())
    expect(page.locator("#claim .problem")).to_be_empty()
    page.locator("#typed-key").press("Enter")


def hand_the_place_back(organiser, player, name, code):
    page = player.forget().visit(f"join/{code}").page
    page.locator("#ask-link").dblclick(delay=80)
    expect(page.locator("#own-tag")).to_have_text("1")
    organiser.page.locator("#askers button", has_text="Phone 1").click()
    organiser.page.locator("#places li button", has_text=name).click()
    organiser.control("sure").click()
    expect(page.locator("#players [aria-current]")).to_contain_text(name)
    expect(page.locator("#asking")).to_be_hidden()


@pytest.mark.parametrize("format", ["knockout", *soak("timed", "round-robin")])
def test_a_class_gets_through_its_mishaps_and_the_standings_equal_the_games(gather, host, format):
    organiser, players, code = gather(5)
    page, wins = organiser.page, Counter()
    key, _ = get_key(organiser)
    page.keyboard.press("Escape")
    players["Kabir"] = players.pop("<b>Ravi")
    replace_a_rude_name(organiser, players["Kabir"], code)
    order(organiser, "terms", format=format, minutes=0.4)
    confirm(organiser, "start-tournament")
    expect(page.locator("#start-panel")).to_have_attribute("data-stage", "running")

    def play_the_tables():
        if tables := tables_in_play(host):
            play_games([[players[name] for name in names] for names in tables])
            wins.update(first for first, _ in tables)
        return tables

    organiser.control("pause-tournament").click()
    removed, opponent = tables_in_play(host)[0]
    remove_and_put_back(organiser, players[removed], removed)
    wins[opponent] += format == "timed"  # only there the game is not played afresh
    play_the_tables()
    take_over(organiser, code, key)
    loser_of_cookie = wins.most_common(1)[0][0]
    hand_the_place_back(organiser, players[loser_of_cookie], loser_of_cookie, code)
    organiser.control("resume-tournament").click()
    expect(page.locator("#start-panel")).to_have_attribute("data-stage", "running")
    for _ in range(40):
        pass_time(host, 3)
        if not play_the_tables() and page.locator("#podium").is_visible():
            break

    organiser.control("results").click()
    standings = page.request.get(page.url.replace("/games", "/standings.json")).json()["players"]
    assert {row["name"]: row["wins"] for row in standings if row["wins"]} == +wins
    assert wins.total() == {"round-robin": 10, "knockout": 4}.get(format, max(wins.total(), 5))
    assert {row["name"] for row in standings} == {*players}
    expect(page.locator(".games .won")).to_have_count(wins.total())
    expect(page.locator("main")).not_to_contain_text("Ravi")


def test_a_double_click_adds_five_minutes_and_they_can_be_taken_off(gather):
    organiser, _, code = gather(2)
    page = organiser.page
    organiser.control("start-tournament").click(force=True)
    expect(page.locator("#hall-problem")).to_contain_text("at least 3")
    pupil(organiser, code, "Mira")
    expect(page.locator("#hall-problem")).to_be_empty()
    confirm(organiser, "start-tournament")
    clock = page.locator("#start-panel .hall-clock b")
    organiser.control("extend").dblclick(delay=120)
    expect(clock).to_have_text(re.compile("20:00|19:"))
    organiser.control("shorten").click()
    expect(clock).to_have_text(re.compile("15:00|14:"))
    expect(organiser.control("shorten")).to_be_hidden()


@pytest.mark.soak
def test_a_phone_is_told_that_its_place_has_gone_and_a_knockout_that_nobody_won(gather, arrive):
    organiser, players, code = gather(4)
    order(organiser, "terms", format="knockout")
    confirm(organiser, "start-tournament")
    organiser.control("pause-tournament").click()
    hand_the_place_back(organiser, arrive("phone", path=None), "Asha", code)
    players["Asha"].control("to-hall").first.click()
    expect(players["Asha"].page.locator("#mine")).to_contain_text("handed your place")
    order(organiser, "end")
    expect(organiser.page.locator("#hall-terms")).to_contain_text("Ended with no winner")
    organiser.control("results").click()
    expect(organiser.page.locator("main")).to_contain_text("Ended with no winner")

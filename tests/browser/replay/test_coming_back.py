"""A reload, the Back button and the language switch, on replays and on the answers to forms."""

import re

import pytest
from playwright.sync_api import expect

from spit.clock import seconds
from spit.records.record import Record
from spit.records.replay import replay
from spit.records.write import record_text
from spit.sim.game import play_game
from spit.table.messages import Setup
from tests.support.history import store_game, three_rounds

RECORD = three_rounds().record


def stored(player, game, setup):
    with player.host.site.database.transaction() as db:
        id = store_game(db, "someone else", game, seconds(player.host.clock), setup)
    return player.visit(f"games/{id}")


def opened(player, text):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    player.visit("replay").page.locator("#file").set_input_files(file)
    player.page.locator("main form button").click()
    return player


def switch_to(page, language):
    page.locator(f".languages a[hreflang={language}]").click()
    expect(page.locator("html")).to_have_attribute("lang", language)


def expect_moment(player, at):
    expect(player.page.locator("#try-here")).to_have_attribute("value", str(at))
    expect(player.page.locator("#scrub")).to_have_value(str(at))
    position = replay(Record(RECORD.opening, RECORD.actions[:at])).position
    assert player.tops("[data-pile]") == list(position.tops)


@pytest.mark.parametrize("source", ["stored", "opened"])
@pytest.mark.soak
def test_a_replay_is_at_the_same_moment_after_a_try_a_reload_and_a_switch(arrive, source):
    player = arrive(path=None)
    page = player.page
    if source == "stored":
        stored(player, three_rounds(), Setup(level=8, rounds=3))
    else:
        opened(player, record_text(RECORD))
    expect_moment(player, 0)
    page.locator("#scrub").fill(str(at := 7))
    page.locator("#try-here").click()
    player.expect_phase("paused")
    player.control("resume").click()
    while player.phase != "over":
        player.wait(2000) if player.phase == "countdown" else player.step(pace_ms=5000)
    page.get_by_role("button", name="Back to the replay").click()
    expect_moment(player, at)

    page.locator("#scrub").fill("30")
    expect(page).to_have_url(re.compile("at=30$"))
    page.reload()
    expect_moment(player, 30)
    page.locator("#scrub").fill("12")
    switch_to(page, "hi")
    expect_moment(player, 12)


def test_the_controls_name_only_rounds_that_were_played(arrive):
    player = stored(arrive(path=None), three_rounds(), Setup(level=8, rounds=3))
    scrub, rounds = player.page.locator("#scrub"), player.page.locator("#rounds")
    expect(rounds.locator("option")).to_have_text(["Round 1", "Round 2", "Round 3"])
    scrub.press("End")
    expect(scrub).to_have_attribute("aria-valuetext", re.compile("^Round 3, "))
    stored(player, play_game("s", (9, 9), "speed"), Setup(level=9, rules="speed"))
    expect(scrub).to_have_attribute("aria-valuetext", "0:00")
    expect(rounds).to_be_hidden()


def test_a_broken_files_cause_outlasts_a_switch_a_reload_and_going_back(arrive):
    page = opened(arrive(path=None), record_text(RECORD).replace('"AC"', '"7H"', 1)).page
    expect(page.get_by_role("alert")).to_contain_text("game.json: deal holds 7H twice")
    switch_to(page, "hi")
    page.reload()
    page.locator(".bar-rules").click()
    page.wait_for_url("**/rules")
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("deal में 7H दो बार है")


def test_a_refused_report_keeps_its_words_and_is_not_sent_again(arrive):
    page = arrive(path="report").page
    page.locator("#words").evaluate("field => { field.value = 'पत्ता '.repeat(400); }")
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_role("alert")).to_contain_text("longer than")
    assert page.reload().request.method == "GET"
    switch_to(page, "hi")
    expect(page.locator("#words")).to_have_value("पत्ता " * 400)


@pytest.mark.parametrize("has_script", [True, False])
def test_clearing_answers_in_hindi_though_the_choice_of_hindi_is_cleared(arrive, has_script):
    player = arrive(path=None, options={"java_script_enabled": has_script})
    page = player.page
    page.goto(f"{player.host.url}privacy?lang=hi")
    page.get_by_role("checkbox").check()
    page.get_by_role("button", name="मेरा सारा डेटा मिटाएँ").click()
    expect(page.get_by_role("status")).to_contain_text("सब मिट गया")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    assert page.context.cookies() == []

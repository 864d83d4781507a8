"""The screen for a whole room, from 3 players to 200."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.inspection import layout_faults
from tests.support.projector import STAGES, TITLES, WALLS, faults_on, open_projector, project

PAGE_MS = 7000


def test_a_knockout_of_36_shows_every_game_in_play_and_cuts_no_name(arrive):
    organiser = arrive(path=None)
    page = organiser.page
    project(organiser, "knockout", 36, "running", TITLES["en"])
    screen = page.locator("#projector")
    expect(screen.locator(".tie.live")).to_have_count(16)
    expect(screen.locator(".tie").first).to_contain_text("First round · Playing now")
    expect(screen).to_contain_text("28 players have a bye")
    assert faults_on(page) == {}
    expect(screen.locator(".tie.live")).to_have_count(16)
    controls = page.locator(":is(a, button, input, summary):visible")
    expect(controls).to_have_text(["Show a game", "Full screen", "Close this view"])

    page.eval_on_selector("#projector .tie bdi", "(name) => (name.textContent += 'W'.repeat(40))")
    assert "cut: " in str(faults_on(page, WALLS[-1:]))


@pytest.mark.soak
@pytest.mark.timeout(300)
@pytest.mark.parametrize("count", [3, 7, 36, 200])
@pytest.mark.parametrize("format", ["timed", "round-robin", "knockout"])
def test_every_stage_fits_every_wall(arrive, host, format, count):
    organiser, found = arrive(path=None), {}
    page = organiser.page
    for stage in STAGES:
        if stage == "time up" and format != "timed":
            continue
        stored = project(organiser, format, count, stage, TITLES["hi" if count == 7 else "en"])
        for language in ("en", "hi"):
            open_projector(organiser, stored.id, f"&lang={language}")
            if stored.tournament.playing:
                expect(page.locator("#projector .tie.live").first).to_be_visible()
            if faults := faults_on(page):
                found[stage, language] = faults
        if stage == "paused":
            organiser.control("show-games").click()
            expect(page.locator("#beside .tie")).to_be_visible()
            if faults := faults_on(page):
                found["beside a game"] = faults
    assert not found, "\n".join(map(str, found.items()))


@pytest.mark.soak
def test_the_pages_turn_to_everyone_while_the_leaders_stay_put(arrive):
    organiser = arrive(path=None)
    page, seen = organiser.page, set()
    page.clock.install()
    project(organiser, "timed", 36, "running")
    leaders = page.locator("#projector-leaders bdi").all_inner_texts()
    for number in range(1, 5):
        expect(page.locator('[data-page-of="others"]')).to_have_text(f"Page {number} of 4")
        expect(page.locator("#projector-leaders bdi")).to_have_text(leaders)
        seen.update(page.locator("#projector .rank:visible").all_inner_texts())
        page.clock.fast_forward(PAGE_MS)
    assert seen == {str(place) for place in range(1, 37)}


@pytest.mark.soak
def test_a_row_of_scores_adds_up_on_the_projector_and_in_the_hall(arrive):
    organiser = arrive(path=None)
    page = organiser.page
    stored = project(organiser, "timed", 6, "running")
    for path, row in (("?projector", "#projector-leaders li"), ("", "#players li")):
        organiser.visit(f"tournaments/{stored.id}{path}")
        expect(page.locator(row).first).to_contain_text("+")
        for each in page.locator(row).all():
            scores = re.findall(r"\d+", each.locator(".scores, .sheet-of-points").inner_text())
            assert sum(map(int, scores)) == int(each.locator(".points").inner_text())


@pytest.mark.soak
def test_it_tells_of_a_locked_door_and_a_lost_connection_and_follows_again(arrive, host):
    organiser = arrive(path=None)
    page, screen = organiser.page, organiser.page.locator("#projector")
    stored = project(organiser, "knockout", 7, "lobby")
    orders, code = f"{host.url}api/tournaments/{stored.id}", f"{stored.code[:3]} {stored.code[3:]}"
    expect(screen.locator("#projector-crowd bdi").first).to_have_text("Asha")
    page.request.post(f"{orders}/terms", data={"locked": True})
    for words in ("The door is locked", "7 players", code):
        expect(screen.get_by_text(words)).to_be_visible()
    host.go_away()
    expect(page.locator("#projector-problem")).to_contain_text("The connection is lost")
    assert faults_on(page) == {}
    host.come_back()
    expect(page.locator("#projector-problem")).to_be_hidden()
    page.request.post(f"{orders}/start")
    page.request.post(f"{orders}/end")
    expect(screen.get_by_text("Ended with no winner")).to_be_visible()
    expect(screen.locator("#projector-crowd li")).to_have_count(7)
    expect(screen.locator(".crowned")).to_have_count(0)
    page.request.post(f"{orders}/again")
    expect(screen.get_by_text(code)).to_be_visible()


@pytest.mark.soak
def test_a_walkover_says_why_on_the_projector_and_on_a_phone(arrive):
    organiser = arrive(path=None)
    page = organiser.page
    stored = project(organiser, "knockout", 16, "paused")
    for path, bracket in (("?projector", "#projector"), ("", "#bracket")):
        organiser.visit(f"tournaments/{stored.id}{path}")
        expect(page.locator(f"{bracket} .tie:visible", has_text="did not come")).not_to_have_count(
            0
        )
        page.set_viewport_size({"width": 320, "height": 568})
    assert layout_faults(page) == []


@pytest.mark.soak
@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_podium_moves_only_for_those_who_like_it(arrive, motion):
    count = "let n = 0; addEventListener('animationstart', () => (window.moved = ++n));"
    organiser = arrive(path=None, script=count, options={"reduced_motion": motion})
    project(organiser, "round-robin", 3, "over")
    expect(organiser.page.locator("#projector-podium .crowned")).to_be_visible()
    moving = organiser.page.evaluate("window.moved ?? document.getAnimations().length")
    assert bool(moving) == (motion != "reduce")


@pytest.mark.soak
def test_a_sheet_that_the_organiser_left_open_does_not_follow_them_to_the_projector(arrive):
    organiser = arrive(path=None)
    page = organiser.page
    stored = project(organiser, "timed", 3, "lobby")
    organiser.visit(f"tournaments/{stored.id}")
    page.locator('[data-opens="manage"]:visible').click()
    expect(page.locator("#manage")).to_be_visible()
    page.evaluate("history.go(-2)")
    expect(page.locator("#way-in")).to_be_visible()
    assert faults_on(page) == {}
    expect(page.locator("dialog[open]")).to_have_count(0)

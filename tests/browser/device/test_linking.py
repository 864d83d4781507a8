"""A player's progress is the same on each of their devices."""

import pytest
from playwright.sync_api import expect

from tests.support.device import WITH_WORKER, await_stored, await_worker, reconnect
from tests.support.practice import begin, climb, fail, solve
from tests.support.uploads import new_id

HAS_LEVEL_5 = "all.some((fact) => fact?.puzzle?.tries === 8)"


@pytest.fixture
def owner(arrive):
    owner = arrive(path="me")
    owner.page.locator("#name").fill("Meera")
    owner.page.locator('[action="/me"] .save button').click()
    return owner


def link(owner, phone):
    owner.page.get_by_role("button", name="Make my private link").click()
    phone.visit(url=owner.page.locator("#private-link").input_value())
    phone.page.get_by_role("button", name="Use this browser").click()
    phone.page.wait_for_url("**/stats*")
    return phone


def reach_level_5(player):
    """Eight puzzles are solved, an hour ago."""
    solved = {"kind": "puzzle", "score": 1, "ms_ago": 3_600_000}
    drills = [solved | {"id": new_id(), "step": step} for step in range(1, 9)]
    assert player.page.request.put(
        f"{player.host.url}api/device/drills", data={"drills": drills}
    ).ok


def test_a_newly_linked_device_has_the_level_stars_and_bests_with_no_network(owner, arrive, host):
    climb(owner.visit("ladder"))
    await_stored(owner.page, "all.length === 0")
    reach_level_5(owner)
    phone = link(owner.visit("me"), arrive("phone", path=None, options=WITH_WORKER))
    await_worker(phone.page)
    await_stored(phone.page, HAS_LEVEL_5, "facts")
    host.go_away()
    expect(phone.visit("puzzles").page.locator("#puzzle-level")).to_have_text("5")
    phone.visit("ladder").page.locator('[name="rung"][value="1"]').check()
    expect(phone.page.locator("#greeting")).to_contain_text("quickest win: 0:08")
    expect(phone.page.locator("#all-stars")).to_have_text("3")


def test_the_home_screen_brings_in_the_puzzles_of_other_devices(owner):
    owner.page.get_by_role("button", name="Make my private link").wait_for()
    reach_level_5(owner)
    await_stored(owner.visit().page, HAS_LEVEL_5, "facts")


@pytest.mark.parametrize(("answer", "level"), [(solve, "5"), (fail, "4")])
def test_a_device_that_is_behind_moves_the_level_by_its_own_answer_only(
    owner, arrive, answer, level
):
    phone = link(owner, arrive(path=None))
    begin(phone.visit("puzzles")).expect_phase("race")
    phone.page.context.set_offline(True)
    reach_level_5(owner)
    answer(phone)
    phone.page.context.set_offline(False)
    reconnect(phone.page)
    await_stored(phone.page, "all.some((fact) => fact?.puzzle?.tries === 9)", "facts")
    for player in (owner, phone):
        page = player.visit("puzzles").page
        expect(page.locator("#puzzle-solved")).to_have_text("9" if answer is solve else "8")
        expect(page.locator("#puzzle-level")).to_have_text(level)

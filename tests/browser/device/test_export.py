"""The app that `spit export` writes, on a plain file server and under a sub-path."""

import pytest
from playwright.sync_api import expect

from spit.records.read import read_file
from tests.support.device import WITH_WORKER, await_stored, await_worker, stored, win
from tests.support.inspection import accessibility_faults, layout_faults


def test_it_plays_keeps_its_games_and_opens_with_its_host_gone(arrive, files):
    player = arrive("phone", path=None, options=WITH_WORKER).visit(url=files.url)
    page = player.page
    await_worker(page)
    files.shutdown()
    files.server_close()
    player.visit("index.html?tutorial", url=files.url).expect_phase("ready")
    assert page.url == f"{files.url}?tutorial=spit"
    expect(win(player.visit(url=files.url)).page.locator("#over-kept")).to_have_text(
        "Saved on this device."
    )
    player.reload()
    expect(page.locator("#level")).not_to_contain_text("Level 1 / 20")
    page.locator(".menu summary").tap()
    page.get_by_role("link", name="All your games").tap()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").tap()
    assert len(read_file(download.value.path()).actions) == 1

    page.get_by_role("link", name="हिन्दी").tap()
    expect(page.locator("#device-games li")).to_contain_text("कंप्यूटर")
    player.visit("privacy", url=files.url).page.get_by_role("checkbox").check()
    page.locator("main button").tap()
    expect(page.get_by_role("status")).to_be_visible()
    assert (stored(page), page.evaluate("localStorage.length")) == ({}, 0)


@pytest.mark.soak
def test_the_language_follows_the_browser_until_one_is_chosen(arrive, files):
    player = arrive("tablet", "hi", path=None)
    player.page.goto(f"{files.url}?speed", wait_until="commit")
    player.expect_phase("ready")
    await_stored(player.page, "all[0]?.setup.rules === 'speed'")
    assert player.page.url == f"{files.url}hi/"
    player.page.get_by_role("link", name="English").tap()
    expect(player.control("resume")).to_have_text("Carry on")
    expect(player.visit(url=files.url).control("resume")).to_have_text("Carry on")


@pytest.mark.parametrize(
    ("screen", "home"), [("small", "hi/"), ("small-sideways", "hi/"), ("laptop", "")]
)
@pytest.mark.soak
def test_its_own_screens_fit_and_are_accessible(arrive, files, screen, home):
    player, faults = arrive(screen, path=None), {}
    for path in ("", "won", "games/", "privacy/", "faq/"):
        win(player) if path == "won" else player.visit(home + path, url=files.url)
        faults[path] = layout_faults(player.page) + accessibility_faults(player.page)
    assert {path: found for path, found in faults.items() if found} == {}

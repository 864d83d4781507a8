"""The app as something to install."""

import struct

import pytest
from playwright.sync_api import expect

from tests.support.device import (
    INSTALLABLE,
    ON_AN_IPHONE,
    WITH_WORKER,
    await_stored,
    await_worker,
    win,
)
from tests.support.positions import A_RUN

pytestmark = pytest.mark.whole_browser


@pytest.mark.parametrize(("language", "name"), [("en", "Spit"), ("hi", "स्पिट")])
def test_chromium_finds_it_installable_with_real_icons(arrive, host, language, name):
    page = arrive("phone", language, options=WITH_WORKER).page
    await_worker(page)
    devtools = page.context.new_cdp_session(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    found = devtools.send("Page.getAppManifest")
    manifest = page.request.get(found["url"]).json()
    assert (found["errors"], manifest["name"], manifest["start_url"]) == ([], name, "/")
    for icon in manifest["icons"]:
        picture = page.request.get(host.url + icon["src"][1:]).body()
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]


@pytest.mark.soak
def test_it_is_offered_once_after_a_game_that_was_played_out(arrive):
    player = arrive("phone", script=INSTALLABLE).start(A_RUN)
    offer = player.control("install")
    player.stack(0).tap()
    player.control("pause").tap()
    player.give_up()
    player.await_replay()
    expect(offer).to_be_hidden()
    win(player, "play-again")
    expect(offer).to_be_visible()
    await_stored(player.page, "all.includes(true)", "facts")
    for again in (lambda: win(player, "play-again"), lambda: win(player.visit())):
        again().await_replay()
        expect(offer).to_be_hidden()


def test_taking_the_offer_asks_the_browser(arrive):
    player = win(arrive("phone", script=INSTALLABLE))
    player.control("install").tap()
    assert player.page.evaluate("window.prompts") == 1
    expect(player.control("install")).to_be_hidden()


@pytest.mark.soak
def test_an_iphone_is_shown_the_way_unless_the_app_is_installed(arrive):
    player = win(arrive("phone", script=ON_AN_IPHONE))
    player.control("install").tap()
    expect(player.page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    installed = win(arrive("phone", script=ON_AN_IPHONE.replace("false", "true")))
    installed.await_replay()
    expect(installed.control("install")).to_be_hidden()

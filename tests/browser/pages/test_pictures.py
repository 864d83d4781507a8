"""Sharing as a picture. test_sharing.py has the text that goes where pictures cannot."""

import pytest
from playwright.sync_api import expect

from tests.support.dailies import timed_daily
from tests.support.device import WITH_WORKER, await_worker, win
from tests.support.family import add_family
from tests.support.people import both_play, match, sit_down
from tests.support.people import win as beat
from tests.support.pictures import SHARES_FILES, await_picture, send_picture
from tests.support.positions import A_CARD_EACH, WINNING_CARD
from tests.support.practice import begin, sprint

GARLAND_LEAF, OWL, FOX = "56b26e", "cfc6ff", "ffe3a8"


def named(player, name, face="owl"):
    player.page.request.post(f"{player.host.url}me", form={"name": name, "face": face})
    return player.visit()


def open_sheet(player, control="share-result", names=None):
    player.control(control).click()
    sheet = await_picture(player)
    if names is not None:
        sheet.get_by_role("checkbox").set_checked(names)
    return player


def test_a_win_is_drawn_only_when_asked_for_and_has_a_name_only_by_choice(arrive, host):
    player = arrive("phone", path=None, script=SHARES_FILES)
    asked = []
    player.page.on("request", lambda request: asked.append(request.url))
    win(named(player, "Meera")).await_replay()
    assert not [url for url in asked if "/picture." in url]

    sent = send_picture(open_sheet(player))
    assert sent.size == [1080, 1920]
    assert {GARLAND_LEAF, OWL} <= set(sent.colours)
    assert {"I won!", "Dheeru", "Computer · 1"} <= set(sent.words)
    assert "Meera" not in str(sent)
    assert f"{host.url}challenge/" in sent.text
    assert "Meera wins!" in send_picture(open_sheet(player, names=True)).words
    assert "Meera" not in str(send_picture(open_sheet(player))), "each picture is a choice anew"


@pytest.mark.soak
def test_a_loss_has_no_garland_and_a_friend_is_named_only_by_choice(arrive):
    winner = named(arrive("phone", path=None), "W" * 20)
    loser = named(arrive("phone", "hi", path=None, script=SHARES_FILES), "प्रिया", "fox")
    sit_down(winner, loser, A_CARD_EACH)
    both_play(winner, loser)
    beat(winner, loser)
    sent = send_picture(open_sheet(loser))
    assert GARLAND_LEAF not in sent.colours
    assert "WW" not in str(sent)
    assert "प्रिया" not in str(sent)
    words = send_picture(open_sheet(loser, names=True)).words
    assert "प्रिया" in words
    assert [each for each in words if each.startswith("WWW") and each.endswith("…")]


@pytest.mark.soak
def test_a_stranger_has_the_name_that_the_table_showed(arrive):
    first, second = arrive("phone", script=SHARES_FILES), named(arrive(path=None), "Kabir")
    match(first, second)
    shown = first.page.locator('[data-side="theirs"] .who-name').text_content()
    beat(first, second)
    assert shown in send_picture(open_sheet(first)).words


@pytest.mark.soak
def test_a_familys_picture_has_faces_and_no_names_offline_on_a_static_site(arrive, files):
    player = arrive("phone", path=None, script=SHARES_FILES, options=WITH_WORKER)
    await_worker(player.visit(url=files.url).page)
    player.page.context.set_offline(True)
    add_family(player.reload(), "Meera", "Kabir").control("family-done").click()
    player.lay_out(WINNING_CARD).page.locator('[data-seating="facing"]').click()
    player.expect_phase("race")
    player.stack(0).click()
    expect(open_sheet(player).page.locator("#picture label")).to_be_hidden()
    sent = send_picture(player)
    assert {OWL, FOX} <= set(sent.colours)
    assert "Meera" not in str(sent)


@pytest.mark.soak
def test_a_sprint_is_a_picture(arrive, host):
    player = arrive("phone", path="sprint", script=SHARES_FILES)
    sprint(begin(player), 3).wait(60_000)
    sent = send_picture(open_sheet(player, "share-score"))
    assert {"One-minute sprint", "3", "cards"} <= set(sent.words)
    assert sent.text.endswith(f"{host.url}sprint")


@pytest.mark.soak
def test_the_text_goes_instead_if_the_picture_cannot_be_fetched_or_shared(arrive):
    player = win(arrive("phone", script=SHARES_FILES)).await_replay()
    page = player.page
    page.route("**/picture.js*", lambda route: route.abort())
    player.control("share-result").click()
    page.wait_for_function("() => window.sent && !sent.files")

    page.unroute("**/picture.js*")
    open_sheet(player).page.go_back()
    expect(page.locator("#picture")).to_be_hidden()
    page.evaluate("""() => { navigator.share = async (data) => {
      if (data.files) throw new DOMException("", "DataError");
      window.instead = data.text;
    }; }""")
    open_sheet(player).control("share-picture").click()
    expect(page.locator("#picture-failure")).to_contain_text("could not be shared")
    player.control("share-text").click()
    assert "challenge" in page.evaluate("instead")


@pytest.mark.soak
@pytest.mark.parametrize("language", ["hi", "en"])
def test_the_daily_deal_is_a_picture_of_the_time_and_is_sent_once(arrive, host, language):
    player = named(arrive("phone", language, path=None, script=SHARES_FILES), "</script>मीरा")
    game = timed_daily(host, player.secret, 53_200)
    page = player.visit("daily").page
    page.locator("[data-copy]").tap()
    await_picture(player)
    assert page.evaluate("window.sent") is None
    sent = send_picture(player)
    assert "0:53.2" in sent.words
    assert "मीरा" not in str(sent)
    assert sent.text.endswith(f"/daily/{game}")
    page.locator("[data-copy]").tap()
    await_picture(player).get_by_role("checkbox").check()
    assert "</script>मीरा" in send_picture(player).words

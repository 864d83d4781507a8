"""A family at one screen. tests/web/family.test.js has the variations of turns and handicaps."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.device import WITH_WORKER, await_worker
from tests.support.family import add_family, open_member
from tests.support.player import Player
from tests.support.positions import TEN_TO_WIN, TEN_TO_WIN_ORDER, WINNING_CARD


def close_sheets(player):
    for left in reversed(range(player.page.locator("dialog[open]").count())):
        player.page.keyboard.press("Escape")
        expect(player.page.locator("dialog[open]")).to_have_count(left)
    return player


def expect_sitters(player, near, far):
    expect(player.page.locator('[data-side="mine"] .who-name')).to_have_text(near)
    expect(player.page.locator('[data-side="theirs"] .who-name')).to_have_text(far)


def win_at_the_near_seat(player):
    player.share_the_screen("keyboard", WINNING_CARD).stack(0).click()
    expect(player.page.locator("#over-panel")).to_be_visible()
    return player


def expect_tally(player, *rows):
    expect(player.page.locator("#members li")).to_have_text(rows)


def test_the_winner_stays_on_with_their_handicap_and_no_name_is_sent(arrive):
    player = arrive()
    page, sent = player.page, []
    page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
    add_family(player, "Meera", "<b>Kabir", "नानी")
    open_member(player, "नानी").get_by_label("Extra cards").select_option("4")
    win_at_the_near_seat(close_sheets(player)).await_replay()
    expect(page.locator("#over-title")).to_contain_text("Meera")
    expect(page.locator("#family-tally li")).to_have_text(["Meera 1", "<b>Kabir 0", "नानी 0"])

    player.control("play-again").click()
    expect_sitters(player, "Meera", "नानी")
    assert player.game.setup.rules == "spit+extra-cards=1:4"
    expect(page.locator("#terms")).to_contain_text("नानी gets 4")
    expect_sitters(player.reload(), "Meera", "नानी")
    assert any("/api/device/games" in each for each in sent)
    assert not [each for each in sent if "Meera" in each or "sitters" in each]


@pytest.mark.soak
def test_a_game_counts_once_for_its_own_two_through_a_pause_a_reload_and_a_second_tab(arrive, host):
    player = close_sheets(add_family(arrive(), "Meera", "Kabir", "Anu"))
    page = player.page
    page.context.route("**/api/device/games/*", lambda route: route.abort())
    player.share_the_screen("keyboard", TEN_TO_WIN).stack(TEN_TO_WIN_ORDER[0]).click()
    player.control("pause").click()
    player.await_saving().page.go_back()
    page.locator('[data-opens="seating"]').click()
    page.get_by_role("combobox", name="Player 1").select_option(label="Anu")
    win_at_the_near_seat(close_sheets(player))
    player.control("leave").click()

    other = Player(page.context.new_page(), host).visit()
    page.bring_to_front()
    player.control("carry-on").click()
    expect_sitters(player, "Meera", "Kabir")
    player.count_down()
    for stack in TEN_TO_WIN_ORDER[1:]:
        player.stack(stack).click()
        player.catch_up()
    expect(page.locator("#over-title")).to_contain_text("Meera")
    for tab in (other, player.reload(), other.reload()):
        expect_tally(tab, "Meera 1 of 1 won", "Anu 1 of 1 won", "Kabir 0 of 2 won")


@pytest.mark.soak
def test_a_game_given_up_for_a_new_one_counts_and_the_same_two_play_on(arrive):
    player = close_sheets(add_family(arrive(), "Meera", "Kabir", "Anu"))
    player.share_the_screen("keyboard", TEN_TO_WIN)
    for stack in TEN_TO_WIN_ORDER[:5]:
        player.wait(100)
        player.stack(stack).click()
        player.catch_up()
    player.page.locator('.tool[data-action="new-game"]').click()
    player.page.get_by_role("button", name="Meera gives up").click()
    player.expect_phase("ready")
    expect_sitters(player, "Meera", "Kabir")
    expect_tally(player, "Kabir 1 of 1 won", "Meera 0 of 1 won", "Anu Change")


@pytest.mark.soak
def test_people_are_renamed_and_removed_and_the_tally_is_reset(arrive):
    player = close_sheets(add_family(arrive(), "Meera", "Kabir", "Anu"))
    page = win_at_the_near_seat(player).page
    player.control("change-next").click()
    page.locator('[data-opens="family"]').click()
    sheet = open_member(player, "Meera")
    sheet.get_by_label("Name", exact=True).fill("anu")
    sheet.get_by_role("button", name="Done").click()
    expect(sheet.get_by_role("alert")).to_have_text("Someone here has that name already.")
    sheet.get_by_label("Name", exact=True).fill("Mummy")
    sheet.get_by_role("button", name="Done").click()
    expect(page.locator("#over-title")).to_contain_text("Mummy")
    open_member(player, "Kabir").get_by_text("Remove this person").click()
    player.control("remove-member").click()
    expect_tally(player, "Mummy 1 of 1 won", "Anu Change")
    page.get_by_text("Reset the tally").click()
    player.control("reset-tally").click()
    page.locator("#new-member").fill("Jeet")
    player.control("family-done").click()
    expect_tally(player.reload(), "Mummy Change", "Anu Change", "Jeet Change")


@pytest.mark.soak
def test_the_sheets_come_back_after_a_reload_and_names_can_be_left_off(arrive):
    player = add_family(arrive(), "Meera", "Kabir")
    player.page.get_by_role("switch", name="Play with these names").uncheck()
    open_member(player, "Kabir")
    expect(player.reload().page.locator("#member-name")).to_have_value("Kabir")
    player.page.go_back()
    expect(player.page.locator("dialog[open]")).to_have_count(2)
    expect_sitters(close_sheets(player).share_the_screen("keyboard"), "Player 1", "Player 2")


@pytest.mark.soak
def test_a_static_site_remembers_a_family_offline_exports_it_and_clears_it(arrive, files):
    player = arrive(path=None, options=WITH_WORKER).visit(url=files.url)
    page = player.page
    await_worker(page)
    page.context.set_offline(True)
    win_at_the_near_seat(close_sheets(add_family(player.reload(), "Meera", "Kabir")))
    expect_tally(player.visit(url=files.url), "Meera 1 of 1 won", "Kabir 0 of 1 won")

    page.context.set_offline(False)
    player.visit("privacy/", url=files.url)
    with page.expect_download() as download:
        page.locator("#export").click()
    notes = json.loads(download.value.path().read_bytes())["this_device"]["notes"]
    assert "Meera" in notes["spit.family"]
    page.locator("#clear input").check()
    page.locator("#clear button").click()
    expect(page.locator("#cleared")).to_be_visible()
    expect_tally(player.visit(url=files.url))

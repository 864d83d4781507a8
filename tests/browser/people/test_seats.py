import re

import pytest
from playwright.sync_api import expect

from tests.support.hall import make
from tests.support.people import both_play, path_of, says, sit_down, win
from tests.support.player import Player
from tests.support.positions import A_CARD_EACH
from tests.support.soak import soak


@pytest.mark.soak
def test_a_third_person_watches_and_the_host_can_hand_them_the_seat(two, person):
    host, friend = two
    third = person(path=sit_down(host, friend))
    third.control("accept").click()
    says(third, "#status", "you are watching")
    friend.catch_up()
    expect(friend.page.locator(".panel:visible")).to_have_count(0)

    host.press("hand-over")
    says(friend, "#notice-title", "The seat has been handed over")
    third.control("take-seat").click()
    third.expect_phase("ready")
    third.deck.click()
    host.deck.click()
    host.expect_phase("countdown")


@pytest.mark.parametrize("reloads", soak(False, True))
def test_the_host_can_hand_the_seat_to_someone_who_came_by_the_link_to_watch(two, person, reloads):
    host, friend = two
    sit_down(host, friend)
    watcher = person(path=f"watch/{list(host.host.site.tables)[-1].id}")
    says(host, "#status", "can give them the seat")
    expect(watcher.control("take-seat")).to_be_hidden()
    host.press("hand-over")
    expect(watcher.control("take-seat")).to_be_visible()
    expect(watcher.status).not_to_contain_text("taken")
    (watcher.reload().control("accept") if reloads else watcher.control("take-seat")).click()
    for each in (host, watcher):
        each.expect_phase("ready")
        each.deck.click()
    host.expect_phase("countdown")


@pytest.mark.soak
def test_an_invitation_in_mid_game_opens_on_the_game(two, person, host):
    path = sit_down(*two, A_CARD_EACH)
    both_play(*two)
    host.call(lambda: host.site.journal.catch_up_on(list(host.site.tables)[-1].id))
    late = person(path=path)
    says(late, "#status", "The seat was taken")
    late.expect_phase("race")
    two[1].visit(path).expect_phase("countdown")
    expect(two[1].page.locator("body.watching")).to_have_count(0)


@pytest.mark.soak
def test_a_seat_whose_page_is_hidden_can_be_taken_and_its_owner_is_told_so(two, person):
    host, in_a_chat_app = two
    path = sit_down(host, in_a_chat_app)
    in_a_chat_app.hide()
    says(host, "#invite-detail", "isn’t here now")
    person(path=path).control("accept").click()
    host.expect_phase("ready")
    says(in_a_chat_app, "#notice-detail", "accepted in another browser")
    in_a_chat_app.visit().invite()


def test_the_host_gets_the_link_back_when_their_friend_closes_the_tab(two):
    host, friend = two
    path = sit_down(host, friend)
    friend.page.close()
    says(host, "#invite-detail", "The link still works")
    assert path_of(host.page.locator("#invite-link").input_value()) == path


@pytest.mark.soak
def test_two_friends_who_open_each_others_invitations_meet(two):
    paths = [path_of(each.invite()) for each in two]
    for each, path in zip(two, reversed(paths), strict=True):
        each.visit(path)
    for each in two:
        each.control("accept").click()
    for each in two:
        each.expect_phase("ready")
        each.deck.click()
    two[0].expect_phase("countdown")


def test_an_invitation_that_is_cancelled_during_a_drop_is_cancelled(two):
    host, friend = two
    cancelled = path_of(host.invite())
    host.link.cut()
    says(host, '[data-action="acknowledge"]', "Cancel")
    host.control("acknowledge").click()
    expect(host.page.locator("#start-panel")).to_be_visible()
    host.link.mend()
    host.reload()
    assert path_of(host.invite()) != cancelled

    friend.visit(cancelled)
    field = friend.page.get_by_role("textbox")
    expect(field).to_have_accessible_description(re.compile("leads nowhere"))


def test_a_wrong_code_is_said_beside_the_field_and_can_be_put_right(two):
    host, friend = two
    host.invite()
    code = host.page.locator("#invite-code").inner_text().replace(" ", "")
    friend.invite()
    friend.page.locator("#to-code").click()
    field = friend.page.get_by_role("textbox")
    field.fill(f"{(int(code) + 1) % 10**6:06}")
    field.press("Enter")
    expect(field).to_have_accessible_description(re.compile("has this code"))
    field.fill(code)
    field.press("Enter")
    expect(friend.control("accept")).to_be_visible()


def test_an_invitation_outlasts_a_reload_the_other_language_and_a_restart(person, host):
    player = person()
    link = player.invite()
    host.restart()
    for path, shown in (("", link), ("?lang=hi", link.replace("/join", "/hi/join"))):
        expect(player.visit(path).page.locator("#invite-link")).to_have_value(shown)


def test_a_newcomer_has_a_nickname_in_their_language_and_changes_it_where_they_sit(person):
    host = person()
    friend = person("small", "hi", path=path_of(host.invite(A_CARD_EACH)))
    me = friend.page.locator("#accept-panel .me")
    expect(me).to_contain_text(re.compile(r"[ऀ-ॿ]+ [ऀ-ॿ]+ \d+"))
    me.click()
    name, nickname = friend.page.locator("#my-name"), friend.page.locator("#my-name-nickname")
    expect(nickname).to_have_text(first := name.input_value())
    friend.page.locator("#rename .nickname button").click()
    expect(nickname).not_to_have_text(first)
    expect(name).to_have_value(nickname.inner_text())
    name.fill("आप")
    name.press("Enter")
    expect(friend.page.locator("#my-name-refusal")).not_to_be_empty()
    name.fill("W" * 20)
    name.press("Enter")
    expect(me).to_contain_text("W" * 20)

    friend.control("accept").click()
    says(host, '[data-side="theirs"] .who', "W" * 20)
    both_play(host, friend)
    friend.give_up("resign-match")
    host.page.set_viewport_size({"width": 320, "height": 568})
    says(host, "#over-detail", "W" * 20)
    for action in ("play-again", "leave"):
        expect(host.control(action)).to_be_in_viewport(ratio=1)


@pytest.mark.soak
def test_replacing_the_private_link_puts_the_other_device_out_of_its_game(two, person):
    other_device, friend = two
    owner = person(path="me")
    owner.page.get_by_role("button", name="Save").click()
    owner.page.locator('[action="/me/link"] button').click()
    other_device.visit(path_of(owner.page.locator("#private-link").input_value()))
    other_device.page.locator('[action="/carry"] button').click()
    expect(other_device.page).to_have_url(re.compile("stats"))
    sit_down(other_device.visit(), friend, A_CARD_EACH)
    both_play(other_device, friend)

    owner.visit("me/link/replace").page.get_by_role("button", name="Replace it").click()
    says(other_device, "#notice-title", "This device is signed out")
    owner.visit().count_down()
    win(owner, friend)
    says(owner, "#over-title", "You win")


def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(two):
    first, friend = two
    sit_down(first, friend)
    second = Player(first.page.context.new_page(), first.host).visit(url=first.link.url)
    second.expect_phase("ready")
    first.control("acknowledge").click()
    first.expect_phase("ready")
    expect(second.page.locator("#notice-panel")).to_be_visible()


def reload_and_change_language(player):
    """Yields after each step, and ends in the language that it began in."""
    yield player.reload()
    for language in ("hi", "en"):
        player.page.locator(f".languages a[hreflang={language}]").click()
        expect(player.page.locator(f"html[lang={language}]")).to_be_attached()
        player.page.wait_for_load_state()
        yield player


@pytest.mark.soak
def test_a_newcomers_nickname_and_what_they_type_outlast_a_reload_and_the_other_language(two):
    host, friend = two
    page = friend.visit(path_of(host.invite())).page
    name = page.locator("#accept-panel .me bdi")
    expect(name).not_to_be_empty()
    first = name.inner_text()
    for _ in reload_and_change_language(friend):
        expect(name).to_contain_text(first.split()[-1])
    expect(name).to_have_text(first)

    name.click()
    page.locator("#my-name").fill("Asha")
    expect(friend.reload().page.locator("#my-name")).to_have_value("Asha")
    page.keyboard.press("Escape")
    friend.control("accept").click()
    says(host, '[data-side="theirs"] .who', first)


@pytest.mark.soak
def test_a_typed_code_and_an_entrants_typed_name_outlast_them_too(two):
    organiser, pupil = two
    for path, field in (("join", "main .field"), (f"join/{make(organiser)}", "#entry-name")):
        pupil.visit(path).page.locator(field).fill("123")
        for _ in reload_and_change_language(pupil):
            expect(pupil.page.locator(field)).to_have_value("123")

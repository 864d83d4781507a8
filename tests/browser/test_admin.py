"""The host's page, in a browser."""

import pytest
from playwright.sync_api import expect

from spit.lobby.site_words import SiteWords
from tests.support.admin import add_reports, new_link
from tests.support.people import both_play, says, sit_down, win
from tests.support.positions import A_CARD_EACH

RUDE = "<b>Rude</b>"


def let_in(arrive, host, screen="laptop"):
    admin = arrive(screen, path=None)
    admin.page.goto(f"{host.url}admin#{new_link(host.site)}")
    says(admin, "#reports-title", "Open reports")
    return admin


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_a_report_is_followed_from_the_players_tap_to_the_hosts_bar_and_its_undoing(arrive, host):
    player, rude = arrive("phone"), arrive(path=None)
    rude.page.request.post(f"{host.url}api/me", data={"name": RUDE})
    sit_down(player, rude, A_CARD_EACH)
    both_play(player, rude)
    win(player, rude)
    player.page.locator("#score-theirs button").click()
    player.control("report-player").click()
    player.page.get_by_label("A rude name").check()
    press(player.page, "Send the report")
    says(player, "#other-answer", "has been sent")

    admin = let_in(arrive, host)
    page, case = admin.page, admin.page.locator("#open-cases .case")
    assert page.url == f"{host.url}admin"
    expect(case).to_contain_text(RUDE)
    expect(case).to_contain_text("A rude name")
    game = case.get_by_role("link", name="See game").get_attribute("href")
    assert page.request.get(host.url + game[1:]).ok
    player.page.keyboard.press("Escape")
    rude_name = player.page.locator("#score-theirs").get_by_role("button", name=RUDE)
    expect(rude_name).to_have_count(1)
    press(case, "Bar")
    expect(case).to_contain_text("Barred")
    expect(rude_name).to_have_count(0)
    assert rude.page.request.post(f"{host.url}api/games", data={"kind": "friend"}).status == 403
    press(page, "Undo")
    expect(rude_name).to_have_count(1)
    press(case, "Done")
    says(admin, '[data-part="reports"]', "Nothing is waiting")


def test_a_link_opens_over_the_404_and_a_stale_form_undoes_nothing(arrive, host):
    page = arrive("laptop", path=None).page
    assert page.goto(f"{host.url}admin#old").status == 404
    page.goto(f"{host.url}admin#{new_link(host.site)}")
    name, notice = page.locator("#site-name"), page.locator("#site-notice")
    notice.fill("Cup at 8")
    page.get_by_role("link", name="हिन्दी").click()
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    expect(notice).to_have_value("Cup at 8")

    page.request.post(f"{host.url}admin/site", data={"name": "Green Park"})
    page.locator("#site button").click()
    expect(name).to_have_value("Green Park")
    assert host.site.published.words == SiteWords("Green Park", "Cup at 8")
    page.request.post(f"{host.url}admin/site", data={"notice": "Cup at 9"})
    page.reload()
    expect(notice).to_have_value("Cup at 9")


@pytest.mark.soak
def test_a_double_tap_a_lost_answer_and_a_rename_leave_what_is_being_typed(arrive, host):
    add_reports(host.site)
    admin = let_in(arrive, host, "phone")
    page, cases = admin.page, admin.page.locator("#open-cases .case")
    page.get_by_label("Notice on the home screen").fill("Cup at 8")
    cases.first.get_by_role("button", name="Done").click(click_count=2, delay=150)
    expect(cases).to_have_count(3)
    press(page, "Undo")
    expect(cases).to_have_count(4)

    page.route("**/bar", lambda route: route.fetch() and route.abort(), times=1)
    press(cases.first, "Bar")
    says(admin, "#told", "didn’t get through")
    page.locator("#barred summary").click()
    press(page.locator("#barred"), "Lift bar")
    expect(cases.first).not_to_contain_text("Barred")

    press(cases.first, "Rename")
    page.get_by_label("New name").fill("x" * 21)
    page.keyboard.press("Enter")
    says(admin, "#rename .fault", "20 characters")
    page.get_by_label("New name").fill("Ravi")
    page.keyboard.press("Enter")
    expect(cases.first).to_contain_text("Reported as Sabka Baap 99")

    page.get_by_label("Community link").fill("http://chat.example")
    press(page, "Save")
    says(admin, "#site .fault", "https://")
    expect(page.get_by_label("Community link")).to_be_focused()
    page.get_by_label("Community link").fill("chat.example")
    press(page, "Save")
    expect(page.get_by_label("Community link")).to_have_value("https://chat.example")
    assert host.site.published.words.notice == "Cup at 8"


@pytest.mark.soak
def test_the_link_that_the_host_is_shown_gives_a_tournament_back(arrive, host):
    admin, teacher = let_in(arrive, host), arrive(path=None)
    page = admin.page
    made = teacher.page.request.post(f"{host.url}api/tournaments", data={"name": "7B"}).json()
    teacher.page.context.clear_cookies()
    page.get_by_role("searchbox", name="Find a tournament").fill(made["code"])
    press(page, "Give back")
    press(page, "Make a new key")
    expect(page.locator("#organiser-link")).to_be_focused()
    page.keyboard.press("Enter")
    teacher.page.goto(page.locator("#organiser-link").input_value())
    expect(teacher.control("start-tournament")).to_be_visible()


@pytest.mark.soak
def test_a_browser_that_is_shut_out_comes_to_the_door_and_no_address_has_the_secret(arrive, host):
    add_reports(host.site)
    admin, asked = let_in(arrive, host), []
    page, secret = admin.page, new_link(host.site)
    page.on(
        "request", lambda request: asked.append(request.url + request.headers.get("referer", ""))
    )
    press(page.locator(".case").first, "Bar")
    says(admin, "#door", "spit admin")
    page.goto(f"{host.url}admin#{secret}")
    page.get_by_role("link", name="हिन्दी").click()
    says(admin, "#reports-title", "खुली शिकायतें")
    page.locator("#sign-out").click()
    expect(page.locator("#door")).to_be_visible()
    page.go_back()
    expect(page.locator("#door")).to_be_visible()
    assert not [each for each in asked if secret in each]

"""The home screen, and the unfinished games that it offers."""

import re

import pytest
from playwright.sync_api import expect

from spit.bots.levels import rival_at
from spit.language.catalogue import catalogue
from tests.support.device import cards, win
from tests.support.people import seek
from tests.support.player import Player
from tests.support.positions import A_RUN, RACE
from tests.support.visits import DAY_MS


def begin(player, diagram=A_RUN):
    player.start(diagram).stack(0).click()
    player.expect_top(player.pile(0), "7H")
    return player


def put_aside(player):
    player.control("pause").click()
    player.control("put-aside").click()
    expect(player.control("carry-on").first).to_be_visible()
    return player


def minutes(player):
    texts = player.page.locator('[name="length"] ~ small').all_inner_texts()
    return [int(text.split()[1]) for text in texts]


@pytest.mark.parametrize(
    ("length", "rules", "rounds"), [("short", "spit", 3), ("speed", "speed", None)]
)
def test_a_length_is_remembered_and_played(arrive, length, rules, rounds):
    player = arrive("phone").choose_length(length).reload()
    expect(player.page.locator('[name="length"]:checked')).to_have_value(length)
    setup = player.start().game.setup
    assert (setup.rules, setup.rounds) == (rules, rounds)


def test_speed_that_an_earlier_version_chose_is_still_chosen(arrive):
    player = arrive(rules="speed+jokers")
    expect(player.page.locator('[name="length"]:checked')).to_have_value("speed")
    player.level_up()
    assert player.reload().start().game.setup.rules == "speed+jokers"


def test_each_length_says_how_long_it_takes_at_the_level(arrive):
    slow, middling, quick = (minutes(arrive(level=level)) for level in (1, 10, 20))
    assert (slow[1:], middling[1:], quick[1:]) == ([3, 1], [2, 1], [1, 1])
    assert 13 > slow[0] > 9 > 7 > middling[0] > quick[0]


def test_a_game_put_aside_is_offered_and_play_deals_what_was_chosen(arrive):
    player = put_aside(begin(arrive(level=3)))
    expect(player.reload().control("carry-on")).to_contain_text("Level 3 · You’re 3 behind")
    setup = player.choose_level(20).choose_length("speed").start().game.setup
    assert (setup.level, setup.rules) == (20, "speed")
    put_aside(player).carry_on().count_down()
    assert (player.game.setup.level, player.tops("[data-pile]")[0]) == (3, "7H")


@pytest.mark.parametrize("path", ["?speed", "?play"])
def test_a_link_that_starts_a_game_leaves_the_old_one_waiting(arrive, path):
    player = begin(arrive())
    player.control("pause").click()
    player.visit(path).expect_phase("ready")
    assert not player.game.actions
    put_aside(player)


@pytest.mark.soak
def test_every_game_that_was_put_aside_can_be_reached(arrive):
    player = arrive(level=1)
    for _ in range(3):
        put_aside(begin(player)).level_up()
    player.page.get_by_label("2 more unfinished games").click()
    player.control("carry-on").last.click()
    player.count_down()
    assert player.game.setup.level == 1


def test_a_new_tab_opens_at_home_and_leaves_the_game_where_it_is(arrive, host):
    player = begin(arrive())
    player.wait(500)
    other = Player(player.page.context.new_page(), host).visit()
    expect(other.control("carry-on")).to_be_visible()
    player.stack(1).click()
    player.expect_top(player.pile(0), "8H")


@pytest.mark.parametrize("way", ["back", "logo"])
def test_back_and_the_logo_put_a_solo_game_aside(arrive, way):
    player = begin(arrive("phone", path="rules").visit())
    page, before = player.page, cards(player)
    for _ in range(2):
        page.go_back() if way == "back" else page.locator(".brand").tap()
        player.carry_on().count_down()
        assert cards(player) == before
    page.go_back()
    expect(player.control("carry-on")).to_be_visible()
    player.carry_on()
    put_aside(player).page.evaluate("history.back()")
    page.wait_for_url("**/rules")


def test_a_game_on_the_server_is_offered_and_a_reload_returns_to_it(arrive, host):
    player, host.next_start = arrive(), RACE
    player.page.request.post(f"{host.url}api/games", data={})
    player.page.reload()
    expect(player.control("carry-on")).to_be_visible()
    player.carry_on().expect_phase("race")
    player.reload().expect_phase("paused")
    player.control("put-aside").click()
    player.reload().carry_on().count_down()
    assert player.tops()[0] == "7H"


@pytest.mark.soak
def test_the_daily_deal_is_offered_and_its_tile_follows_the_streak(arrive, host):
    player = arrive()
    tile = player.page.locator('[data-tile="daily"] small')
    player.visit("?daily").expect_phase("ready")
    put_aside(player).reload().carry_on().control("resume").click()
    while player.phase != "over":
        player.step(300)
    player.control("leave").click()
    expect(tile).to_have_text("✓ 1 day")
    expect(player.control("carry-on")).to_have_count(0)
    for text in ("Keep 1 day going", "New each day"):
        host.advance(DAY_MS)
        player.reload()
        expect(tile).to_have_text(text)


@pytest.mark.parametrize("level", ["auto", 8])
def test_home_and_the_ladder_agree_on_the_next_rival(arrive, level):
    player = win(arrive(level=level, short=True))
    player.control("leave").click()
    pill = player.page.get_by_role("link", name=re.compile(r"Ladder: level \d+"))
    shown = pill.inner_text().split()[-1]
    assert int(shown) > 1
    expect(player.page.locator(".greeting h2")).to_have_text(
        f"{rival_at(int(shown)).title()} Computer"
    )
    pill.click()
    expect(player.page.locator('[name="rung"]:checked')).to_have_value(shown)


def test_it_shows_how_many_are_waiting_now(arrive):
    player, seeker = arrive(path=None), arrive()
    player.page.clock.install()
    tile = player.visit().control("quick-match")
    seek(seeker)
    player.page.clock.run_for(10_000)
    expect(tile).to_contain_text("1 waiting")
    with seeker.page.expect_response("**/api/waiting"):
        seeker.control("cancel-seeking").click()
    player.page.clock.run_for(10_000)
    expect(tile).to_contain_text("Race a stranger")


@pytest.mark.parametrize("language", ["en", "hi"])
def test_a_double_tap_presses_nothing_that_a_dialog_brings_or_uncovers(arrive, language):
    player = arrive("phone", language)
    page = player.page

    def double_tap(selector):
        spot = player.centre(page.locator(selector))
        page.touchscreen.tap(*spot)
        page.evaluate("new Promise(requestAnimationFrame)")
        page.touchscreen.tap(*spot)
        expect(page.locator(".arriving")).to_have_count(0)

    double_tap('[data-opens="opponent"]')
    expect(page.locator("#auto-level")).to_be_checked()
    double_tap("#opponent .sheet-foot button")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(player.control("play-computer")).to_be_visible()


def scrolls(page):
    return page.locator("#start-panel").evaluate("home => home.scrollHeight > home.clientHeight")


@pytest.mark.parametrize("language", ["hi", "en"])
def test_home_fits_a_phone_with_unfinished_games_and_an_invitation(arrive, language):
    player = arrive("phone", language)
    expect(player.page.locator("#rival-hello")).not_to_be_empty()
    assert not scrolls(player.page)
    put_aside(begin(put_aside(begin(player)))).invite()
    player.page.locator(".brand").click()
    for part in ("#waiting", "#other-games summary", ".small-pages"):
        expect(player.page.locator(part)).to_be_in_viewport(ratio=1)
    assert not scrolls(player.page)


GREETINGS_THAT_SCROLL = """(messages) => Object.keys(messages).filter((key) => {
  const [name, hello] = ["#rival-name", "#rival-hello"].map((id) => document.querySelector(id));
  name.textContent = messages[`rival.${key.split(".")[2]}`];
  hello.textContent = messages[key];
  const home = document.querySelector("#start-panel");
  return key.startsWith("says.hello.") && home.scrollHeight > home.clientHeight;
})"""


@pytest.mark.parametrize("language", ["en", "hi"])
def test_no_rivals_greeting_makes_home_scroll(arrive, language):
    page = arrive("phone", language).page
    expect(page.locator("#rival-hello")).not_to_be_empty()
    said = {key: text for key, text in catalogue(language).items() if re.match("rival|says", key)}
    assert page.evaluate(GREETINGS_THAT_SCROLL, said) == []


NOTE_SHIFTS = """() => {
  window.shifts = [];
  const moved = ({ sources }) => sources.map(({ node }) => node?.outerHTML ?? node?.data);
  new PerformanceObserver((list) => shifts.push(...list.getEntries().flatMap(moved)))
    .observe({ type: "layout-shift" });
}"""


@pytest.mark.parametrize(("level", "rival"), [(8, "nawab"), ("auto", "dheeru")])
def test_a_first_visit_fetches_its_one_rival_and_nothing_moves(arrive, level, rival):
    player, asked, held = arrive("phone", "hi", path=None, level=level), [], []
    page = player.page
    page.on("request", lambda request: asked.extend(re.findall(r"rival-(\w+)", request.url)))
    page.route("**/table.js", lambda route: held.append(route))
    page.goto(player.host.url, wait_until="commit")
    expect(page.locator("#messages")).to_be_attached()
    page.screenshot()
    page.evaluate(NOTE_SHIFTS)
    with page.expect_response("**/rival-*"):
        held[0].continue_()
    page.screenshot()
    assert (asked, page.evaluate("shifts")) == ([rival], [])


def test_the_rule_is_for_a_newcomer_and_the_bar_has_the_player_once_they_have_a_star(arrive):
    player = arrive("phone", level=1, short=True)
    page = player.page
    page.request.post(f"{player.host.url}me", form={"name": "Meera", "face": "owl"})
    expect(player.reload().control("tutorial")).to_be_visible()
    expect(page.locator("#me")).to_be_hidden()
    win(player).control("leave").click()
    expect(player.control("tutorial")).to_be_hidden()
    page.get_by_role("link", name=re.compile(r"Meera \d star")).click()
    page.wait_for_url("**/stats")


def test_a_level_is_fixed_and_given_back_to_auto(arrive):
    player = arrive().choose_level(15)
    expect(player.page.locator("#rival-name")).to_have_text("Rani")
    player.open_opponents().page.get_by_role("switch", name="Auto level").check()
    expect(player.page.locator("#level")).to_have_text("Dheeru · Level 1 / 20")


def test_the_menu_of_a_game_has_only_what_a_game_needs(arrive):
    player = arrive("phone").start()
    player.page.locator(".menu summary").click()
    expect(player.page.locator(".menu li:visible")).to_have_text(
        ["New game", "Home", "Rules and strategy", "Report a problem"]
    )


def test_the_link_to_speed_keeps_the_house_rules(arrive):
    player = arrive(path="rules/speed", rules="spit+jokers")
    player.page.get_by_role("link", name="Play Speed now").click()
    player.expect_phase("ready")
    assert player.game.setup.rules == "speed+jokers"
    player.page.locator(".brand").click()
    assert player.choose_length("whole").start().game.setup.rules == "spit+jokers"


def test_a_double_click_on_play_a_friend_selects_nothing(arrive):
    player = arrive()
    page, spot = player.page, player.centre(player.control("play-friend"))
    player.invite()
    for place in (spot, player.centre(page.locator("#invite-title"))):
        page.mouse.move(*place)
        page.mouse.down(click_count=2)
        page.mouse.move(*player.centre(page.locator("#invite-detail")))
        page.mouse.up(click_count=2)
        assert page.evaluate("String(getSelection())") == ""

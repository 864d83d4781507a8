"""The ladder, the sprint and puzzles."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.device import WITH_WORKER, await_stored, await_worker, reconnect, win
from tests.support.practice import begin, climb, fail, puzzle_on, solve, sprint
from tests.support.uploads import new_id

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}

# The stack that a finger would meet on each of the player's, at the instant that cards are dealt.
AT_THE_DEAL = """() => ({
  found: new Promise((resolve) => new MutationObserver(() => {
    if (!document.body.matches(".playing")) return;
    resolve([...document.querySelectorAll('[data-side="mine"] [data-stack]')].map((stack) => {
      const { x, y, width, height } = stack.getBoundingClientRect();
      const met = document.elementFromPoint(x + width / 2, y + height / 2);
      return met.closest("[data-stack]")?.dataset.stack ?? null;
    }));
  }).observe(document.body, { attributes: true })),
})"""

NEXT = '[data-action="next"]:visible, [data-action="play-again"]:visible'


def expect_the_days_work(player):
    page = player.visit("ladder").page
    expect(page.locator("#rungs label", has=page.locator('[value="1"]'))).to_contain_text("★★★")
    expect(player.visit("sprint").page.locator("#sprint-best")).to_have_text("6")
    expect(player.visit("puzzles").page.locator("#puzzle-solved")).to_have_text("1")


@pytest.mark.soak
def test_all_of_it_is_done_offline_and_then_found_on_a_second_device(arrive, host):
    player = arrive(options=WITH_WORKER)
    page, title = player.page, player.page.locator("#over-title")
    await_worker(page)
    host.go_away()

    climb(player.visit("ladder"))
    expect(title).to_contain_text("You win")
    sprint(begin(player.visit("sprint")), 6).wait(60_000)
    expect(title).to_have_text("6 cards")
    solve(begin(player.visit("puzzles")))
    expect(title).to_have_text("Solved!")
    page.locator(NEXT).click()
    player.expect_phase("race")
    fail(player)
    expect(title).to_contain_text("Not that one")
    expect_the_days_work(player)

    host.come_back()
    reconnect(page)
    await_stored(page, "all.some((fact) => fact?.puzzle?.tries === 2)", "facts")
    await_stored(page, "all.length === 0")
    player.visit("me").page.get_by_role("button", name="Make my private link").click()
    phone = arrive("phone", path=None).visit(url=page.locator("#private-link").input_value())
    phone.page.get_by_role("button", name="Use this browser").click()
    phone.page.wait_for_url("**/stats*")
    expect_the_days_work(phone)


@pytest.mark.soak
def test_a_sprint_is_never_stuck_and_one_key_restarts_it(arrive):
    player = begin(arrive(path="sprint"))
    page = player.page
    sprint(player, 32).wait(60_000)
    expect(page.locator("#over-title")).to_have_text("32 cards")
    page.keyboard.press("r")
    sprint(player, 2)
    expect(page.locator("#drill-note")).to_have_text("Best 32")
    expect(page.locator("#track b")).to_be_visible()
    page.keyboard.press("r")
    sprint(player, 1).wait(60_000)
    expect(page.locator("#over-picture [role=img]")).to_have_attribute(
        "aria-label", "Latest sprints: 32, 1; best 32"
    )


def add_drills(player, kind, scores):
    drills = [
        {"id": new_id(), "kind": kind, "score": score, "ms_ago": 60_000 - at}
        for at, score in enumerate(scores)
    ]
    assert player.page.request.put(
        f"{player.host.url}api/device/drills", data={"drills": drills}
    ).ok
    return player


@pytest.mark.parametrize(
    ("earlier", "news", "detail", "chart"),
    [
        ([2, *[1] * 10], "New best!", "1 more than your old best", f"{'1, ' * 9}3; old best 2"),
        ([], "First score!", "That is the score to beat.", "3"),
        ([3], "", "Level with your best!", "3, 3; best 3"),
        ([8, 5], "", "5 short of your best", "8, 5, 3; best 8"),
    ],
)
def test_a_sprint_ends_beside_the_last_ten_and_can_be_shared(arrive, earlier, news, detail, chart):
    player = win(arrive("phone", options=CLIPBOARD)).await_replay()
    page = add_drills(player, "sprint", earlier).visit("sprint").page
    expect(page.locator("#sprint-tries")).to_have_text(str(len(earlier)))
    sprint(begin(player), 3).wait(60_000)
    expect(page.locator("#over-title")).to_have_text("3 cards")
    expect(page.locator("#over-news")).to_have_text(news)
    expect(page.locator("#over-detail")).to_have_text(detail)
    expect(page.get_by_role("img", name=f"Latest sprints: {chart}", exact=True)).to_be_visible()
    player.control("share-score").click()
    expect(player.control("share-score")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "⏱️ I played 3 cards in one minute of Spit. Can you beat that?",
        f"{player.host.url}sprint",
    ]
    page.locator("#over-panel").get_by_role("link", name="Home").click()
    expect(player.control("play-computer")).to_be_visible()


def test_a_sprint_with_no_card_has_nothing_to_share(arrive):
    player = begin(arrive(path="sprint"))
    player.count_down()
    player.wait(60_000)
    expect(player.page.locator("#over-detail")).to_contain_text("Have another go")
    expect(player.control("share-score")).to_be_hidden()


@pytest.mark.soak
def test_themes_are_offered_once_three_puzzles_are_solved(arrive):
    player = add_drills(win(arrive()).await_replay(), "puzzle", [1, 0, 1]).visit("puzzles")
    themes = player.page.get_by_role("radiogroup", name="Kind of puzzle")
    expect(player.page.locator("#puzzle-solved")).to_have_text("2")
    expect(themes).to_be_hidden()
    solve(begin(player))
    player.page.go_back()
    expect(themes).to_be_visible()


def test_a_sprints_clock_stands_still_in_a_pause(arrive):
    player = sprint(begin(arrive(path="sprint")), 2)
    player.hide()
    player.expect_phase("paused")
    player.wait(120_000)
    player.hide(False)
    player.control("resume").click()
    player.count_down()
    player.wait(55_000)
    player.expect_phase("race")
    player.wait(5000)
    expect(player.page.locator("#over-title")).to_have_text("2 cards")


def test_a_wrong_tap_in_a_sprint_holds_the_player_up(arrive):
    player = sprint(begin(arrive(path="sprint")), 1)
    tops, piles = player.tops(), player.tops("[data-pile]")
    wrong = next(
        at
        for at, card in enumerate(tops)
        if card and [top and top[0] for top in tops].count(card[0]) == 1
        if not any(player.rules.fits(card, top) for top in piles)
    )
    player.drag(player.stack(wrong), player.pile(0))
    player.click(player.stack(player.useful_stack()))
    player.wait(399)
    assert player.page.evaluate("device.room.table.game.score") == 1
    player.wait(1)
    expect(player.page.locator("#drill-score")).to_have_text("2")


@pytest.mark.parametrize("theme", ["wrap", "merge", "both"])
def test_the_task_is_the_most_that_can_be_shed(arrive, theme):
    player = begin(arrive("phone", "hi", path=f"puzzles?theme={theme}"))
    task = player.page.locator("#drill-score").text_content()
    assert re.findall(r"\d+", task) == [str(solve(player))]
    expect(player.page.locator("#over-panel")).to_have_class(re.compile("won"))


def test_puzzles_get_harder_and_a_failure_plays_the_line(arrive):
    player = begin(arrive(path="puzzles"))
    for _ in range(4):
        solve(player)
        player.page.keyboard.press("Enter")
        player.expect_phase("race")
    expect(player.page.locator("#drill-note")).to_have_text("Level 3")
    before = puzzle_on(player)
    fail(player).wait(20_000)
    left = player.page.locator('[data-side="mine"] [data-stack] .card:not(.back)').count()
    assert sum(len(stack) - 1 for stack in before[0]) - left >= 4


@pytest.mark.parametrize("action", ["start", "rush"])
def test_the_second_half_of_a_double_tap_finds_no_card_of_the_puzzle(arrive, action):
    player = arrive("phone", path="puzzles")
    under_the_finger = player.page.evaluate_handle(AT_THE_DEAL)
    begin(player, action)
    assert under_the_finger.evaluate("({ found }) => found") == [None] * 5
    assert solve(player)


def test_a_rush_counts_those_solved_in_three_minutes(arrive):
    player = begin(arrive(path="puzzles"), "rush")
    for play in (solve, fail, solve):
        play(player)
        player.wait(5000)
        player.expect_phase("race")
    player.wait(180_000)
    expect(player.page.locator("#over-title")).to_have_text("2 solved")
    expect(player.reload().page.locator("#puzzle-rush")).to_have_text("2")


def test_puzzles_are_made_away_from_the_page(arrive):
    """So none can hold up a frame. `python -m benchmarks.browser puzzles` times that."""
    player = arrive(path=None)
    player.page.route("**/puzzle-worker.js*", lambda route: route.abort())
    player.visit("puzzles").control("start").click()
    expect(player.page.locator("#notice-panel")).to_be_visible()
    player.page.unroute_all()
    solve(begin(player.reload()))
    assert len(player.page.workers) == 1

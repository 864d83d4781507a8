"""What a player does on the ladder, in a sprint and at puzzles, by what the page shows."""

from playwright.sync_api import expect

from tests.support import brute_force
from tests.support.device import play_ten_to_win
from tests.support.player import ANYTHING
from tests.support.positions import TEN_TO_WIN

_SHOWING = """(stacks) => stacks.map((stack) => [...stack.querySelectorAll(".card:not(.back)")].map(
  (card) => /#rank-(.)/.exec(card.innerHTML)[1] + /suit-(.)/.exec(card.className)[1]))"""


def begin(player, action="start"):
    player.control(action).click()
    expect(player.table).to_have_attribute("data-phase", ANYTHING)
    return player


def climb(player, pace_ms=300):
    """Wins the rung that is offered, by 11 cards. Its game is dealt on the table's page."""
    player.lay_out(TEN_TO_WIN.replace("deck 9S 9D", "deck 9S 9D TS TD"))
    player.page.evaluate("sessionStorage.rungStart = JSON.stringify(device.nextStart)")
    begin(player).page.evaluate("delete sessionStorage.rungStart")
    return play_ten_to_win(player, pace_ms)


def sprint(player, cards):
    """Plays that many cards, with half a second for each tap."""
    score = player.page.locator("#drill-score")
    if player.phase == "countdown":
        player.count_down()
    for _ in range(3 * cards):
        player.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        if score.text_content() == str(cards):
            return player
        player.click(player.stack(player.useful_stack()))
        player.wait(500)
    raise AssertionError(f"the score came to {score.text_content()}")


def puzzle_on(player):
    """The table, as the brute force takes it."""
    player.expect_phase("race")
    expect(player.page.locator(".arriving")).to_have_count(0)
    stacks = player.page.eval_on_selector_all('[data-side="mine"] [data-stack]', _SHOWING)
    return tuple(("?", *cards) for cards in stacks), tuple(player.tops("[data-pile]"))


def solve(player):
    """Plays the puzzle on the table as well as it can be played, and gives how many cards went."""
    most, seen = brute_force.most_shed(puzzle_on(player)), set()
    while player.phase == "race":
        seen.add(table := puzzle_on(player))
        left = brute_force.most_shed(table)
        plays = [
            k for k, t in brute_force.plays(table).items() if brute_force.most_shed(t) == left - 1
        ]
        moves = [
            places
            for places, after in brute_force.moves(table).items()
            if after not in seen and brute_force.most_shed(after) == left
        ]
        stack, to = (plays or moves)[0]
        _drag(player, stack, player.pile(to) if plays else player.stack(to))
    return most


def fail(player):
    """Plays the worst card each time, until the puzzle ends."""
    while player.phase == "race":
        plays = brute_force.plays(puzzle_on(player))
        stack, pile = min(plays, key=lambda play: brute_force.most_shed(plays[play]))
        _drag(player, stack, player.pile(pile))
    return player


def _drag(player, stack, to):
    player.drag(player.stack(stack), to)
    player.wait(500)

"""The same actions give the same positions and the same refusals."""

import pytest

from spit.records.record import Record, Timed
from spit.records.write import record_value
from spit.rules.actions import ForcedSpit, Refusal, Spit
from spit.rules.deal import Deal
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.table.messages import Setup
from tests.support.diagram import position
from tests.support.engine.games import compare_rules, playout, playout_of
from tests.support.engine.port import ask
from tests.support.rule_sets import EVERY_RULE_SET

GAMES, PARTS = 10_000, 20


def play_and_compare(numbers):
    games = [playout(number) for number in numbers]
    compare_rules(games)
    refusals = {each for game in games for each in game.outcomes if isinstance(each, Refusal)}
    assert refusals == set(Refusal)
    assert sum(game.positions[-1].winner is not None for game in games) > 0.97 * len(games)


def test_one_game_for_each_set_of_rules():
    play_and_compare(range(len(EVERY_RULE_SET)))


@pytest.mark.soak
@pytest.mark.parametrize("part", range(PARTS))
def test_ten_thousand_games_over_every_set_of_rules(part):
    play_and_compare(range(part * GAMES // PARTS, (part + 1) * GAMES // PARTS))


@pytest.mark.parametrize(
    ("name", "ending"), [("speed", (2, None)), ("speed+extra-cards=0:1", (1, 1))]
)
def test_a_game_of_speed_that_no_shuffle_can_help(name, ending):
    """Random deals never get there. The hands hold only 7s, 8s and 9s, and the middle has none."""
    rules = rules_named(name)
    middle = [card for card in rules.pack if card[0] in "A23"]
    hands = [card for card in rules.pack if card[0] in "789"][:10]
    draw = [card for card in rules.pack if card not in middle + hands]
    pack = (*middle[:6], *draw[: 15 + rules.extra_cards[0]], *hands[:5])
    pack += (*middle[6:], *draw[15 + rules.extra_cards[0] :], *hands[5:])
    game = playout_of(name, Deal(pack, rules, "5eed"), [ForcedSpit()] * 7)
    assert (game.outcomes[-1].round, game.outcomes[-1].winner) == ending
    compare_rules([game])


def test_a_game_of_speed_with_nothing_in_the_middle():
    start = position(
        """
        seat 0: 7H | - | - | - | -; deck -; draw …
        seat 1: - | - | - | - | -; deck -; draw 2D
        piles: - | -""",
        "speed",
    )
    value = record_value(Record(start, [Timed(0, Spit())]))
    (answer,) = ask("reread", [{"record": value, "setup": Setup()}])
    assert answer["result"]["winner"] == apply(start, Spit()).winner == 1

from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.bots.strategy import thinner_pile
from spit.rules.actions import Move, Play, Turn
from spit.rules.cards import PACK
from spit.rules.judge import apply
from spit.rules.view import view_of
from tests.support.diagram import position


def table(mine, piles="6H | … QS"):
    return position(f"seat 0: {mine}; deck 8S\nseat 1: 5C | - | - | - | -; deck 9S\npiles: {piles}")


def intents(start, level=10, warmed_up=True, count=300):
    for seed in range(count):
        bot = Bot(0, skill_at(level), Random(seed))
        if warmed_up:
            bot.look(view_of(table("3D | - | - | - | -")), 0)
        bot.look(view_of(start), 0)
        yield bot


def mean_delay(start, **how):
    return mean(bot.intent.due for bot in intents(start, **how))


def test_the_ladder_runs_from_3200_to_430_ms():
    assert (skill_at(1).pace_ms, round(skill_at(20).pace_ms)) == (3200, 430)
    assert (skill_at(1).foresight, skill_at(20).foresight) == (0, 1)


@pytest.mark.parametrize(
    ("mine", "expected"),
    [
        ("7H | 2H | 3H | 4H | 9H", Play(0, 0, 0)),
        ("(2S) 9H | 9D | 2H | 3H | 4H", Move(0, 0, 1)),
        ("(2S) 9H | - | 2H | 3H | 4H", Move(0, 0, 1)),
        ("(2S) | 9H | 2H | 3H | 4H", Turn(0, 0)),
    ],
)
def test_it_uses_every_kind_of_move(mine, expected):
    assert {bot.intent.action for bot in intents(table(mine), count=20)} == {expected}


def test_it_is_slower_after_a_spit_and_with_more_to_choose_from():
    one, many = table("7H | - | - | - | -"), table("7H | 5H | JH | KH | -")
    assert mean_delay(one, warmed_up=False) > 1.2 * mean_delay(one)
    assert mean_delay(many) > 1.2 * mean_delay(one)


def test_it_is_quicker_within_a_run():
    start = table("7H | 8H | 2H | - | -")
    delays = []
    for bot in intents(start):
        bot.look(view_of(apply(start, bot.act(view_of(start)))), 0)
        delays.append(bot.intent.due)
    assert mean(delays) < 0.7 * mean_delay(start)


def test_it_looks_again_only_when_the_pile_it_aimed_at_changes():
    for bot in intents(table("7H | - | - | - | -"), count=20):
        intent = bot.intent
        bot.look(view_of(table("7H | - | - | - | -", "6H | … JS")), intent.due - 1)
        assert bot.intent == intent
        bot.look(view_of(table("7H | - | - | - | -", "8H | … JS")), intent.due - 1)
        assert bot.intent.due > intent.due + 100


def test_only_higher_levels_see_the_longer_run():
    start = table("7D | 5H | 4H | 3H | 8H", "6H | … QS")
    assert {bot.intent.action.stack for bot in intents(start, level=20, count=30)} == {1}
    assert {bot.intent.action.stack for bot in intents(start, level=1, count=30)} == {0, 1}


def test_close_piles_are_sometimes_misjudged_and_clear_ones_hardly_ever():
    def mistakes(smaller, larger):
        view = view_of(replace(table("- | - | - | - | -"), piles=(PACK[:smaller], PACK[-larger:])))
        return mean(thinner_pile(view, skill_at(10).eye_error, Random(s)) for s in range(500))

    assert 0.05 < mistakes(15, 18) < 0.45
    assert mistakes(6, 24) < 0.01

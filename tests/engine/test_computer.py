"""The same views give the same legal moves, the same memory and the same scores."""

import msgspec
import pytest

from spit.bots.levels import HIGHEST, LOWEST, skill_at
from spit.rules.judge import apply
from spit.rules.view import covered, piles_covered, view_of
from spit.table.messages import rules_data
from spit.table.room import COMPUTER_SEAT
from tests.support.engine.games import playout
from tests.support.engine.port import ask, compare
from tests.support.engine.sittings import sitting
from tests.support.engine.thoughts import compare_computer
from tests.support.rule_sets import EVERY_RULE_SET


def recalls_a_hidden_card(view, thought):
    return any(
        len(known) > len(stack.up)
        for side, stacks in zip(view.sides, thought["known"], strict=True)
        for stack, known in zip(side.stacks, stacks, strict=True)
    )


@pytest.mark.parametrize("every", [37, pytest.param(5, marks=pytest.mark.soak)])
def test_the_same_views_get_the_same_scores(every):
    cases = compare_computer([playout(n) for n in range(0, len(EVERY_RULE_SET), every)])
    pairs = [pair for asked, answer in cases for pair in zip(asked["views"], answer, strict=True)]
    assert sum(recalls_a_hidden_card(*pair) for pair in pairs) > 100
    for scores in ("play_scores", "move_scores"):
        assert sum(len(set(thought[scores])) > 1 for _, thought in pairs) > 100


def test_every_level_has_the_same_skill():
    def spelt(skill):
        return {"paceMs": skill.pace_ms, "foresight": skill.foresight, "eyeError": skill.eye_error}

    levels = [tenths / 10 for tenths in range(10 * LOWEST, 10 * HIGHEST + 1)]
    compare("call", {at: (("bots/levels", "skillAt", at), spelt(skill_at(at))) for at in levels})


def views_of_the_computer(record):
    """All that its seat may be shown in the course of a game, with the resolved rules."""
    positions = [record.start]
    for _, action in record.actions:
        positions.append(apply(positions[-1], action))
    for view in (view_of(position, COMPUTER_SEAT) for position in positions):
        for shown in (view, covered(view), piles_covered(view)):
            yield msgspec.to_builtins(shown) | {"rules": rules_data(record.rules)}


def test_the_bot_is_handed_nothing_but_its_own_views():
    def spelt(value):
        return msgspec.json.encode(msgspec.to_builtins(value), order="sorted")

    sittings = [sitting("computer", 0, rules) for rules in ("spit", "playground", "speed")]
    answers = ask("handedToTheBot", [each.question for each in sittings])
    for each, handed in zip(sittings, answers, strict=True):
        assert handed
        assert set(map(spelt, handed)) <= set(map(spelt, views_of_the_computer(each.game.record)))


def test_two_of_its_computers_play_a_game_out_and_the_far_better_one_wins():
    duels = ask("duel", [{"seed": "duel", "levels": levels} for levels in ((15, 5), (5, 15))])
    assert [duel["winner"] for duel in duels] == [0, 1]

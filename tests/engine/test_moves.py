"""What the page asks of the engine for its taps and hints."""

from random import Random

import msgspec
import pytest

from spit.rules import legal_moves
from spit.rules.actions import Move, Play
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.rules.position import Position
from spit.rules.race import is_stuck
from spit.rules.view import view_of
from spit.sim.game import play_game
from spit.table.messages import rules_data
from tests.support.diagram import position as drawn
from tests.support.engine.port import ask, call
from tests.support.rule_sets import EVERY_RULE_SET

BURIED_UNDER_ITS_TWIN = """
    seat 0: 7S 7H | KD | KC | 2C | 4D; deck 8S
    seat 1: JC | - | - | - | -; deck 9S
    piles: 6H | … TD"""


def as_the_page_has_it(position):
    """Seat 0's view, with the resolved rules in place of their name."""
    return msgspec.to_builtins(view_of(position, 0)) | {"rules": rules_data(position.rules)}


def test_the_page_knows_what_fits():
    names = [each for each in EVERY_RULE_SET if each.startswith("speed") and "=" not in each]
    cases = [
        (rules, card, top)
        for rules in map(rules_named, names)
        for card in rules.pack
        for top in (*rules.pack, None)
    ]
    data = {name: rules_data(rules_named(name)) for name in names}
    questions = [("rules/cards", "fits", data[rules.name], *pair) for rules, *pair in cases]
    for (rules, card, top), answer in zip(cases, ask("call", questions), strict=True):
        assert answer is rules.fits(card, top), (rules, card, top)


def racing_positions(rules):
    record = play_game("page", (3, 3), rules=rules).record
    position = record.start
    for _, action in record.actions:
        position = apply(position, action)
        if position.racing:
            yield position


@pytest.mark.parametrize(
    "rules", ["spit", "spit+alternate", "spit+doubles+jokers+four-stacks", "speed+no-wrap"]
)
def test_the_pages_moves_agree_with_the_real_ones(rules):
    positions = list(racing_positions(rules))
    positions = Random(0).sample(positions, min(len(positions), 300))
    answers = ask("hintAndShifts", [as_the_page_has_it(each) for each in positions])
    stacks = range(rules_named(rules).stack_count)
    for position, (kind, shifts) in zip(positions, answers, strict=True):
        moves = [apply(position, Move(0, a, b)) for a in stacks for b in stacks]
        assert shifts == [isinstance(result, Position) for result in moves]
        assert (kind is None) == is_stuck(position, 0)
        assert (kind == "play") == bool(legal_moves.plays(view_of(position, 0), 0))


def test_following_the_hints_digs_out_a_card_of_the_right_colour():
    position = drawn(BURIED_UNDER_ITS_TWIN, "spit+alternate")
    for _ in range(2):
        view = as_the_page_has_it(position)
        hint = call("suggestions", "suggestion", view, 0)
        shift = call("suggestions", "uncoveringShift", view, 0, hint["stack"])
        position = apply(position, Move(0, shift["from"], shift["to"]))
    assert legal_moves.plays(view_of(position), 0) == [Play(0, 0, 0)]

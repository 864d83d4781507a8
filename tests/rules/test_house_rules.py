import pytest

from spit.rules import legal_moves
from spit.rules.actions import Choose, Move, Play, Refusal
from spit.rules.cards import PACK, reshuffled
from spit.rules.deal import Deal, deal
from spit.rules.house import RulesError, rules_named
from spit.rules.judge import apply
from spit.rules.race import is_stuck
from spit.rules.ruleset import CLASSIC
from spit.rules.view import view_of
from tests.support.diagram import position
from tests.support.positions import LAST_CARD
from tests.support.rule_sets import EVERY_RULE_SET


@pytest.mark.parametrize(
    ("rules", "top", "taken"),
    [
        ("spit", "KH", "QC QD QH QS AC AD AH AS"),
        ("doubles", "KH", "QC QD QH QS AC AD AH AS KC KD KS"),
        ("jokers", "KH", "QC QD QH QS AC AD AH AS XB XR"),
        ("alternate", "KH", "QC QS AC AS"),
        ("no-wrap", "KH", "QC QD QH QS"),
        ("no-wrap", "AS", "2C 2D 2H 2S"),
        ("doubles+jokers+alternate+no-wrap", "KH", "QC QS KC KS XB XR"),
    ],
)
def test_what_a_pile_takes(rules, top, taken):
    assert rules_named(rules).takes[top] == set(taken.split())


def test_a_joker_on_a_pile_takes_any_card():
    assert rules_named("jokers+alternate").takes["XR"] == {*PACK, "XB"}


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("classic", "spit"),
        ("Playground", "spit+shuffle+slap"),
        ("jokers, playground", "spit+shuffle+slap+jokers"),
        (" no_wrap + SPEED+doubles+doubles", "speed+doubles+no-wrap"),
        ("least-gap=1:0500+extra-cards=1:3", "spit+extra-cards=1:3+least-gap=1:500"),
    ],
)
def test_rules_have_one_name_however_they_are_written(written, name):
    assert rules_named(written).name == name
    assert rules_named(written) == rules_named(name)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("speed+shuffle", "shuffle cannot work in Speed, because it has no rounds"),
        ("speed+slap", "nobody takes a pile"),
        ("speed+four-stacks", "it has a hand, not stacks"),
        ("spit+speed", "not both"),
        ("extra-cards=0:3+least-gap=1:500", "both handicaps must be for one seat"),
        ("extra-cards=0:3+extra-cards=1:3", "extra-cards is given twice"),
        ("extra-cards=0:11", "from 1 to 10"),
        ("extra-cards", "write extra-cards=SEAT:AMOUNT"),
        ("least-gap=2:500", "seat 0 or 1"),
        ("poker", "'poker' is unknown"),
        ("doubles=1", "is unknown"),
        ("", "is unknown"),
        ("spit+" * 100, "longer than 200"),
    ],
)
def test_rules_that_cannot_work_are_refused_with_the_reason(written, reason):
    with pytest.raises(RulesError, match=reason):
        rules_named(written)


def test_all_but_the_refused_combinations_are_allowed():
    assert len(set(EVERY_RULE_SET)) == (2**7 + 2**4) * 4
    assert rules_named("spit") is CLASSIC


@pytest.mark.parametrize(
    ("rules", "stacks", "decks"),
    [
        ("four-stacks", [1, 2, 3, 4], [16, 16]),
        ("jokers", [1, 2, 3, 4, 5], [12, 12]),
        ("extra-cards=1:4", [1, 2, 3, 4, 5], [7, 15]),
        ("extra-cards=0:10", [1, 2, 3, 4, 5], [21, 1]),
    ],
)
def test_the_deal(rules, stacks, decks):
    rules = rules_named(rules)
    players = deal(Deal(rules.pack, rules)).players
    assert [[len(s.down + s.up) for s in p.stacks] for p in players] == [stacks, stacks]
    assert [len(player.deck) for player in players] == decks


def test_with_a_slap_either_player_takes_a_pile():
    slow = Choose(1, 1)
    assert apply(apply(position(LAST_CARD), Play(0, 0, 0)), slow) is Refusal.NOT_YOUR_CHOICE
    ended = apply(position(LAST_CARD, "slap"), Play(0, 0, 0))
    assert legal_moves.may_choose(view_of(ended), 1)
    assert set(ended.piles[1]) < set(apply(ended, slow).players[1].cards)


def test_a_shuffle_changes_the_order_and_not_who_holds_what():
    plain, mixed = (
        apply(apply(position(LAST_CARD, rules), Play(0, 0, 0)), Choose(0, 0))
        for rules in ("spit", "shuffle")
    )
    for before, after in zip(plain.players, mixed.players, strict=True):
        assert sorted(before.cards) == sorted(after.cards)
        assert before.cards != after.cards


def test_a_shuffle_is_the_one_that_the_format_describes():
    """Worked out with sha256sum and sort."""
    assert reshuffled(("AC", "2C", "3C", "4C", "5C"), "abc") == ("AC", "4C", "5C", "3C", "2C")


def test_a_fitting_card_under_its_twin_of_the_other_colour_is_dug_out():
    buried = """
        seat 0: 7S 7H | 9C | 9D | JC | KD; deck -
        seat 1: AC | - | - | - | -; deck -
        piles: 6H | … 3S"""
    now = position(buried, "alternate")
    while not legal_moves.plays(view_of(now), 0):
        assert not is_stuck(now, 0)
        now = apply(now, legal_moves.uncovering_moves(view_of(now), 0)[0])
    assert now.players[0].stacks[0].up == ("7S",)
    no_room = position(buried.replace("9D", "TD"), "alternate")
    assert is_stuck(no_room, 0)
    assert apply(no_room, Move(0, 0, 1)) is Refusal.DOES_NOT_FIT

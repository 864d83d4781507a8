from msgspec.structs import replace

from spit.rules.actions import ForcedSpit, Move, Play, Refusal, Spit, Turn
from spit.rules.cards import PACK
from spit.rules.deal import Deal, deal
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.rules.race import is_stuck
from spit.rules.view import StackView, view_of
from tests.support.diagram import position
from tests.support.positions import SPEED


def speed(diagram):
    return position(diagram, "speed")


def test_the_deal_gives_hands_of_five_draw_piles_of_15_and_side_stacks_of_five():
    opened = apply(deal(Deal(PACK, rules_named("speed"), "1")), Spit())
    for player in opened.players:
        assert (len(player.stacked), len(player.draw), len(player.deck)) == (5, 15, 5)
    assert [len(pile) for pile in opened.piles] == [1, 1]


def test_a_hand_is_seen_by_its_holder_alone():
    view = view_of(speed(SPEED), 0)
    assert view.sides[0].stacks[0] == StackView(0, ("7H",))
    assert view.sides[1].stacks == (StackView(1, ()),) * 5
    assert view_of(speed(SPEED)).sides[0].stacks == (StackView(1, ()),) * 5


def test_a_hand_is_refilled_to_five_and_no_further():
    assert apply(speed(SPEED), Turn(0, 0)) is Refusal.NOTHING_TO_TURN
    played = apply(speed(SPEED), Play(0, 0, 0))
    assert not is_stuck(played, 0)
    drawn = apply(played, Turn(0, 0)).players[0]
    assert (drawn.stacks[0].up, drawn.draw) == (("3S",), ("2S",))


def test_cards_of_a_hand_are_not_piled_up():
    assert apply(speed(SPEED), Move(0, 2, 3)) is Refusal.DOES_NOT_FIT


def test_the_first_with_no_hand_and_no_draw_pile_wins():
    last = """
        seat 0: 7H | - | - | - | -; deck 8S; draw 2S
        seat 1: JC | - | - | - | -; deck 9S
        piles: 6H | … 3D"""
    emptied = apply(speed(last), Play(0, 0, 0))
    assert emptied.winner is None
    assert apply(apply(emptied, Turn(0, 3)), Play(0, 3, 1)).winner == 0


NO_SIDE_STACKS = """
    seat 0: 7H | 7D | - | - | -; deck -
    seat 1: JC | - | - | - | -; deck -
    piles: 2H 3H | … 3D"""


def test_when_the_side_stacks_run_out_the_piles_are_shuffled_into_new_ones():
    before = speed(NO_SIDE_STACKS)
    after = apply(before, Spit())
    assert [len(player.deck) for player in after.players] == [23, 24]
    assert [len(pile) for pile in after.piles] == [1, 1]
    assert [player.stacks for player in after.players] == [p.stacks for p in before.players]
    assert apply(replace(before, seed="other"), Spit()).players != after.players


DEAD = """
    seat 0: 7H | 7D | 7S | 7C | KH; deck -; draw 6C 6D 6H 6S 8C 8D 8H 8S
    seat 1: KC | KD | KS | - | -; deck -
    piles: 2H 3H | … 3D"""
EVEN = DEAD.replace("- | -; deck -", "JC | JD; deck -; draw QC QD QH QS AC AD AH AS")


def test_if_no_shuffle_can_help_the_player_with_fewer_cards_wins():
    dead = EVEN.replace("AH AS", "AH AS TC TD TH TS")
    assert apply(speed(dead), Spit()).winner == 0
    assert apply(speed(DEAD), Spit()).racing


def test_and_on_a_tie_the_cards_are_dealt_again():
    tie = EVEN.replace("AH AS", "AH AS TC TD").replace("8H 8S", "8H 8S TH TS")
    again = apply(speed(tie), Spit())
    assert (again.round, again.winner, again.opened) == (2, None, False)
    assert [len(player.draw) for player in again.players] == [15, 15]


def test_a_forced_spit_does_not_end_the_game_of_a_player_who_can_still_draw():
    can_draw = EVEN.replace("JC | JD", "JC | -").replace("AH AS", "AH AS TC TD TH TS")
    assert apply(speed(can_draw), ForcedSpit()).racing

"""Random games under all the rules, in which legal actions are mixed with arbitrary ones."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from spit.rules import legal_moves
from spit.rules.actions import Choose, ForcedSpit, Move, Play, Refusal, Spit, Turn
from spit.rules.cards import PACK
from spit.rules.deal import deal, shuffled
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.rules.position import Position
from spit.rules.race import is_stuck
from spit.rules.rounds import lay_out, match_winner
from spit.rules.ruleset import CLASSIC
from spit.rules.view import covered, view_of, view_since
from tests.support.rule_sets import EVERY_RULE_SET

seeds = st.integers(0, 2**32)
rule_sets = st.sampled_from(["spit", "speed", "spit+alternate"]) | st.sampled_from(EVERY_RULE_SET)


@cache
def every_action(stack_count):
    seats, stacks = (0, 1), range(stack_count)
    return [
        Spit(),
        *(Choose(seat, pile) for seat in seats for pile in (0, 1)),
        *(Turn(seat, stack) for seat in seats for stack in stacks),
        *(Play(seat, stack, pile) for seat in seats for stack in stacks for pile in (0, 1)),
        *(Move(seat, stack, to) for seat in seats for stack in stacks for to in stacks),
    ]


def useful_actions(position):
    if position.chooser is not None:
        return [Choose(position.chooser, 0), Choose(position.chooser, 1)]
    if not position.opened:
        return [Spit()]
    view = view_of(position, 0, 1)
    finders = (legal_moves.plays, legal_moves.turns, legal_moves.uncovering_moves)
    return [a for seat in (0, 1) for find in finders for a in find(view, seat)] or [Spit()]


def steps(seed, rules, count=400):
    random = Random(seed)
    position = deal(shuffled(random, rules_named(rules)))
    for _ in range(count):
        if position.winner is not None:
            return
        arbitrary = random.random() < 0.4
        action = random.choice(
            [*every_action(position.rules.stack_count), ForcedSpit()]
            if arbitrary
            else useful_actions(position)
        )
        result = apply(position, action)
        assert arbitrary or isinstance(result, Position), (action, result)
        yield position, action, result
        position = result if isinstance(result, Position) else position


@given(seeds, rule_sets)
def test_cards_are_conserved_and_stacks_show_one_rank(seed, rules):
    for _, _, after in steps(seed, rules):
        if isinstance(after, Position):
            assert sorted(after.cards) == sorted(after.rules.pack)
            for player in after.players:
                assert len(player.stacks) == after.rules.stack_count
                assert all(len({card[0] for card in s.up}) <= 1 for s in player.stacks)


@given(seeds, rule_sets)
def test_a_race_action_never_touches_the_other_player(seed, rules):
    for before, action, after in steps(seed, rules):
        same_round = isinstance(after, Position) and after.round == before.round
        if same_round and isinstance(action, Play | Turn | Move):
            assert after.players[1 - action.seat] == before.players[1 - action.seat]


def can_make_progress(position, seat):
    """By brute force: some series of moves leads to a play or a turn."""
    seen, frontier = {position}, [position]
    while frontier:
        current = frontier.pop()
        for action in every_action(position.rules.stack_count):
            if isinstance(action, Play | Turn | Move) and action.seat == seat:
                after = apply(current, action)
                if isinstance(after, Refusal):
                    continue
                if not isinstance(action, Move):
                    return True
                # Which stack holds which cards makes no difference to what can be done.
                stacks = tuple(sorted(after.players[seat].stacks, key=astuple))
                after = after.with_player(seat, replace(after.players[seat], stacks=stacks))
                if after not in seen:
                    seen.add(after)
                    frontier.append(after)
    return False


@given(seeds, rule_sets)
def test_stuck_means_that_no_series_of_moves_helps(seed, rules):
    for position, _, _ in steps(seed, rules, 120):
        if position.racing:
            assert is_stuck(position, 0) == (not can_make_progress(position, 0))
            options = (legal_moves.plays, legal_moves.turns, legal_moves.uncovering_moves)
            view = view_of(position, 1)
            assert is_stuck(position, 1) == (not any(each(view, 1) for each in options))


@given(seeds, rule_sets)
def test_uncovering_moves_never_go_in_circles(seed, rules):
    random = Random(seed)
    for position, _, _ in steps(seed, rules, 150):
        seen = set()
        while position.racing and (moves := legal_moves.uncovering_moves(view_of(position, 0), 0)):
            assert position not in seen
            seen.add(position)
            position = apply(position, random.choice(moves))


@given(seeds, rule_sets.filter(lambda name: name.startswith("spit")), st.integers(1, 9))
def test_a_view_built_from_an_earlier_one_is_the_view_built_afresh(seed, rules, every):
    positions = [position for position, _, _ in steps(seed, rules, 200)][::every]
    view = view_of(positions[0])
    for earlier, position in pairwise(positions):
        view = view_since(position, earlier, view)
        assert view == view_of(position)


@given(seeds, rule_sets)
def test_a_view_names_no_hidden_card(seed, rules):
    for position, _, _ in steps(seed, rules, 100):
        assert_nothing_hidden_is_seen(position)


def assert_nothing_hidden_is_seen(position):
    hidden = {card for pile in position.piles for card in pile[:-1]}
    for player in position.players:
        hidden.update(player.deck, player.draw, *(s.down for s in player.stacks))
    for seat in (0, 1, None):
        hands = [p.stacked for s, p in enumerate(position.players) if s != seat]
        secret = hidden.union(*hands) if position.rules.game == "speed" else hidden
        view = view_of(position, seat)
        assert not secret.intersection(repr(view).split("'"))
        assert not set(position.rules.pack).intersection(repr(covered(view)).split("'"))


@pytest.mark.parametrize("game", ["spit", "speed"])
def test_under_every_allowed_combination_a_game_ends_with_no_card_lost_or_shown(game):
    for rules in (name for name in EVERY_RULE_SET if name.startswith(game)):
        random = Random(rules)
        position = deal(shuffled(random, rules_named(rules)))
        for count in range(20_000):
            if position.winner is not None:
                break
            # One seat is the quicker, or a game of Spit can see-saw for an hour.
            useful = useful_actions(position)
            quicker = [action for action in useful if getattr(action, "seat", 0) == 0]
            action = random.choice(quicker if quicker and random.random() < 0.8 else useful)
            if isinstance(action, Choose):
                action = Choose(action.seat, int(len(position.piles[1]) < len(position.piles[0])))
            position = apply(position, action)
            if count % 40 == 0:
                assert_nothing_hidden_is_seen(position)
        assert position.winner is not None, rules
        assert sorted(position.cards) == sorted(position.rules.pack), rules


def test_each_card_fits_on_eight_others_and_they_on_it():
    fits = CLASSIC.fits
    for card in PACK:
        assert sum(fits(card, top) for top in PACK) == 8
        assert all(fits(card, top) == fits(top, card) for top in PACK)


def test_few_cards_fill_the_stacks_from_the_left():
    sizes = {n: [len(s.down + s.up) for s in lay_out(PACK[:n]).stacks] for n in (1, 12, 15, 16)}
    assert sizes == {
        1: [1, 0, 0, 0, 0],
        12: [1, 2, 3, 4, 2],
        15: [1, 2, 3, 4, 5],
        16: [1, 2, 3, 4, 5],
    }
    assert [len(lay_out(PACK[:n]).deck) for n in (15, 16)] == [0, 1]


def test_a_short_match_goes_to_fewer_cards_after_three_rounds_and_a_tie_plays_on():
    def dealt(round, held):
        return Position(round, (lay_out(PACK[:held]), lay_out(PACK[held:])))

    assert match_winner(dealt(3, 20), 3) is None
    assert match_winner(dealt(4, 20), 3) == 0
    assert match_winner(dealt(4, 26), 3) is None
    assert match_winner(dealt(5, 27), 3) == 1

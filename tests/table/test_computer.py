from random import Random

from spit.rules import actions
from spit.rules.deal import shuffled
from spit.table.flow import OPENING_COUNTDOWN_MS
from spit.table.messages import Options, Pause, Ready, Resume
from tests.support.tables import Sitting

A_RUN_EACH = """
    seat 0: 2H | AH | KH | QH | 5H; deck 8S 8D
    seat 1: (TC) 7C | 8C | 9C | JC | JD; deck 9S 9D
    piles: 6H | … 3H"""


def moves_of_computer(game):
    kinds = actions.Play | actions.Move
    return [a for _, a in game.actions if isinstance(a, kinds) and a.seat == 1]


def test_it_never_acts_in_a_countdown_and_needs_time_to_look_afterwards():
    for seed in range(30):
        game = Sitting(shuffled(Random(seed)), level=20, seed=seed)
        game.ask(0, Ready)
        game.wait(OPENING_COUNTDOWN_MS + 230)
        assert [action for _, action in game.actions] == [actions.Spit()]


def test_it_never_acts_in_a_pause_and_looks_again_afterwards():
    game = Sitting(A_RUN_EACH, level=20)
    game.wait(100)
    game.send(0, Pause())
    game.wait(60_000)
    game.send(0, Resume())
    game.wait(OPENING_COUNTDOWN_MS + 230)
    assert game.actions == []
    game.wait(2000)
    assert moves_of_computer(game)


def test_it_acts_the_same_whatever_the_hidden_cards_are():
    """Up to the moment when it uncovers one."""
    hidden = A_RUN_EACH.replace("7C | 8C | 9C", "9C | 8C | 7C")
    swapped = hidden.replace("(TC)", "(2S)").replace("deck 9S 9D", "deck TC 4D")
    for seed in range(10):
        games = [Sitting(start, level=20, seed=seed) for start in (hidden, swapped)]
        for game in games:
            while len(game.actions) < 3:
                game.wait(10)
        assert games[0].actions[:3] == games[1].actions[:3]


def test_at_the_relaxed_pace_it_answers_one_move_with_one():
    game = Sitting(A_RUN_EACH, level=20)
    game.send(0, Options(relaxed=True))
    game.wait(60_000)
    assert moves_of_computer(game) == []
    game.play(0, 0, "2H", 1)
    game.wait(60_000)
    assert len(moves_of_computer(game)) == 1


def test_at_the_relaxed_pace_it_plays_on_while_the_player_is_stuck():
    game = Sitting(A_RUN_EACH.replace("2H | AH | KH | QH | 5H", "AH | - | - | - | -"), level=20)
    game.send(0, Options(relaxed=True))
    game.wait(60_000)
    assert len(moves_of_computer(game)) >= 4


def test_it_turns_cards_by_hand_when_the_player_does():
    game = Sitting(A_RUN_EACH, level=10)
    game.send(0, Options(turn_by_hand=True))
    game.wait(10_000)
    turn = [action for _, action in game.actions].index(actions.Turn(1, 0))
    assert game.actions[turn].ms > game.actions[turn - 1].ms

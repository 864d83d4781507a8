from random import Random

from spit.records.record import MAX_ACTIONS
from spit.rules import actions
from spit.rules.deal import shuffled
from spit.table.flow import OPENING_COUNTDOWN_MS
from spit.table.messages import (
    Choose,
    Dealt,
    Error,
    Finished,
    Move,
    Options,
    Pause,
    Play,
    Ready,
    Resign,
    Resume,
    Sync,
    Turn,
)
from tests.support.tables import Sitting

RACE = """
    seat 0: (3S) 7H | 8H | KH | - | -; deck 8S 8D
    seat 1: (2D) 7C | (3D) TC | JC | QC | KC; deck 9S 9D
    piles: 6H | … 3H"""
LAST_CARDS = """
    seat 0: 7H | - | - | - | -; deck 8S 8D
    seat 1: 4C | - | - | - | -; deck 9S 9D
    piles: 6H | … 3H"""


def test_a_round_opens_when_both_are_ready_and_the_countdown_has_run():
    game = Sitting(shuffled(Random(1)))
    game.ask(0, Ready)
    game.wait(60_000)
    assert game.phase == "ready"
    assert game.ask(1, Ready).countdown_ms == OPENING_COUNTDOWN_MS
    game.wait(OPENING_COUNTDOWN_MS - 1)
    assert game.play(0, 0, game.position.players[0].stacks[0].up[0], 0).code == "wrong_phase"
    assert not game.position.opened
    game.wait(1)
    assert game.actions == [(0, actions.Spit())]


def test_nobody_can_move_after_the_opening_spit_so_the_table_asks_for_another():
    game = Sitting("""
        seat 0: KH | - | - | - | -; deck QS 8D
        seat 1: KC | - | - | - | -; deck … 8S
        piles: - | -""")
    game.spit()
    assert (game.phase, game.update.stuck) == ("ready", (True, True))
    game.spit()
    assert game.phase == "race"


def test_stuck_is_not_declared_while_a_merge_can_uncover_a_card():
    game = Sitting("""
        seat 0: (2S) KH | KS | 9H | TH | JH; deck 8D
        seat 1: KC | - | - | - | -; deck 8S
        piles: 6H | … 6S""")
    assert (game.phase, game.update.stuck) == ("race", (False, True))
    assert game.ask(0, Ready).code == "wrong_phase"
    assert game.ask(0, Move, 0, "KH", 1).phase == "ready"


def test_an_emptied_stack_keeps_its_place():
    game = Sitting(RACE)
    game.play(0, 0, "7H", 0)
    stacks = game.play(0, 1, "8H", 0).view.sides[0].stacks
    assert [stack.up for stack in stacks] == [("3S",), (), ("KH",), (), ()]


def test_when_both_play_their_last_card_together_only_the_first_finishes():
    game = Sitting(LAST_CARDS)
    assert Finished(1, blocked=False) in game.play(1, 0, "4C", 1).events
    assert game.play(0, 0, "7H", 0).code == "wrong_phase"
    assert game.position.chooser == 1


def test_repeating_a_request_changes_nothing():
    game = Sitting(LAST_CARDS)
    game.play(0, 0, "7H", 0)
    assert game.ask(1, Choose, 0).code == "not_your_choice"
    assert game.ask(0, Choose, 0).events == (Dealt((0, 1)),)
    assert game.ask(0, Choose, 0).code == "wrong_phase"
    game.ask(0, Ready)
    game.ask(0, Ready)
    assert game.phase == "ready"
    game.ask(1, Ready)
    assert game.ask(1, Ready).code == "wrong_phase"
    assert game.send(0, Ready(1)) == Error("repeated", "1 was already received", answers="ready")
    game.wait(60_000)
    assert game.position.round == 2
    assert [len(pile) for pile in game.position.piles] == [0, 1]


def test_a_move_names_its_card():
    assert Sitting(RACE).send(0, Play(1, 0, "7S", 0)).code == "stale_card"


def test_uncovered_cards_turn_up_by_themselves_and_the_turn_is_recorded():
    game = Sitting(RACE)
    game.play(0, 0, "7H", 0)
    assert [action for _, action in game.actions] == [actions.Play(0, 0, 0), actions.Turn(0, 0)]


def test_turning_by_hand():
    game = Sitting(RACE)
    game.send(0, Options(turn_by_hand=True))
    assert game.play(0, 0, "7H", 0).view.sides[0].stacks[0].up == ()
    assert game.ask(0, Turn, 0).view.sides[0].stacks[0].up == ("3S",)


def test_switching_back_from_turning_by_hand_turns_what_is_uncovered():
    game = Sitting(RACE)
    game.send(0, Options(turn_by_hand=True))
    game.play(0, 0, "7H", 0)
    assert game.send(0, Options()).view.sides[0].stacks[0].up == ("3S",)


def test_a_pause_covers_the_cards_and_is_left_out_of_the_games_time():
    game = Sitting(shuffled(Random(3)))
    game.spit()
    game.wait(500)
    view = game.send(0, Pause()).view
    assert not any(stack.up for side in view.sides for stack in side.stacks)
    assert [pile.top for pile in view.piles] == [None, None]
    assert game.send(0, Sync()).view == view
    game.wait(3_600_000)
    resuming = game.send(0, Resume())
    assert (resuming.phase, resuming.view.piles[0].top) == ("countdown", None)
    game.wait(OPENING_COUNTDOWN_MS + 100)
    assert game.phase == "race"
    assert game.send(0, Resign()).result.ms == 600
    assert game.send(0, Pause()) == Error("game_over", answers="pause")


def test_a_pause_during_the_countdown_starts_it_afresh():
    game = Sitting(shuffled(Random(3)))
    game.ask(0, Ready)
    game.ask(1, Ready)
    game.wait(1000)
    game.table.leave(0, game.now)
    game.wait(10_000)
    assert (game.phase, game.actions) == ("paused", [])
    assert game.send(0, Resume()).countdown_ms == OPENING_COUNTDOWN_MS


def test_a_short_match_ends_once_the_third_rounds_piles_are_taken():
    game = Sitting(LAST_CARDS + "\nround 3", rounds=3)
    game.play(0, 0, "7H", 0)
    result = game.ask(0, Choose, 0).result
    assert (result.winner, result.reason, result.rounds) == (0, "rounds", 3)
    assert game.actions[-1].action == actions.End(0, "rounds")


def test_a_blocked_round_is_ended_by_a_click_on_the_empty_decks():
    game = Sitting("""
        seat 0: KH | - | - | - | -; deck -
        seat 1: KC | KD | - | - | -; deck -
        piles: 6H | … 6S""")
    game.spit()
    assert game.update.events == (Finished(0, blocked=True),)
    assert game.phase == "choose"


def test_updates_are_numbered_without_gaps():
    game = Sitting(RACE)
    numbers = [game.play(0, 0, "7H", 0).seq, game.play(0, 1, "8H", 0).seq]
    assert [*numbers, game.send(0, Sync()).seq] == [1, 2, 2]


def test_moving_a_card_to_and_fro_cannot_outgrow_the_record():
    game = Sitting(RACE)
    for _ in range(MAX_ACTIONS - 1000):
        game.table.game.actions.add(0, actions.Spit())
    assert game.ask(0, Move, 2, "KH", 3).result.winner == 1

"""Each kind of moment, in a position small enough to check by eye."""

from dataclasses import replace
from random import Random

import pytest

from spit.coach.findings import Review
from spit.coach.measures import Measures
from spit.coach.review import review
from spit.jobs.showing import Held, playback_of
from spit.records.logged import logged
from spit.records.record import Note, Record, Timed
from spit.records.replay import replay
from spit.rules.actions import Choose, End, Move, Play, Turn
from spit.rules.deal import shuffled
from spit.sim.game import play_game
from tests.support.coaching import measures
from tests.support.diagram import position


def record(mine, *actions, theirs="JC | - | - | - | -", piles="6H | 2S", notes=()):
    start = position(f"seat 0: {mine}; deck …\nseat 1: {theirs}\npiles: {piles}")
    return Record(start, [Timed(*action) for action in actions], notes)


def moments(record):
    return [(m.kind, m.index, m.card, m.amount) for m in review(record, 0).moments]


def choice(first, second, pile):
    start = position(
        "seat 0: - | - | - | - | -; deck …\nseat 1: JC | - | - | - | -\n"
        f"piles: {first} | {second}\nchooser 0"
    )
    return Record(start, [Timed(900, Choose(0, pile))])


def test_a_play_that_stood_open_until_the_opponent_took_the_pile():
    game = record("7H | 9C | - | - | -", (6000, Play(1, 0, 0)), theirs="5C | JC | - | - | -")
    assert moments(game) == [("missed_play", 0, "7H", 6000)]


def test_a_wait_with_a_pause_in_it_is_not_held_against_the_player():
    game = record("7H | 9C | - | - | -", (6000, Play(0, 0, 0)))
    assert moments(game)
    assert not moments(replace(game, notes=[Note(3000, "pause", 0)]))


def test_a_lost_race_opens_before_the_opponents_card_landed():
    game = record("7H | 9C | - | - | -", (500, Play(1, 0, 0)), theirs="5C | JC | - | - | -")
    lost = Note(540, "lost-race", 0, 0, 40)
    assert moments(replace(game, notes=[lost])) == [("lost_race", 0, "7H", 40)]
    assert moments(replace(game, notes=[Note(540, "lost-race", 0)])) == [("lost_race", 0, "7H", 40)]
    for other in (lost._replace(seat=1), lost._replace(stack=1), lost._replace(ms=9000)):
        assert not moments(replace(game, notes=[other]))


def test_a_merge_left_waiting():
    game = record("(4D) 9C | 9H | JD | QD | KD", (8000, Move(0, 0, 1)))
    assert moments(game) == [("unused_merge", 0, "9C", 8000)]


def test_an_empty_stack_left_waiting():
    game = record("(4D) 9C | - | JD | QD | KD", (8000, Move(0, 0, 1)))
    assert moments(game) == [("unused_gap", 0, "9C", 8000)]


def test_the_longer_run_that_was_there():
    mine = "5C | 7H | 8C | 9D | QD"
    assert moments(record(mine, (500, Play(0, 0, 0)))) == [("shorter_run", 0, "7H", 3)]
    assert not moments(record(mine, (500, Play(0, 1, 0))))


def test_a_run_of_face_down_cards_could_not_be_seen():
    assert not moments(record("(KD QD) 5C | (9D 8C) 7H | - | - | -", (500, Play(0, 0, 0))))


def test_a_card_that_opened_a_run_counts_only_if_there_was_another():
    play, theirs = (500, Play(0, 1, 0)), "8C | 9C | TC | - | -"
    assert moments(record("5C | 7H | - | - | -", play, theirs=theirs)) == [
        ("opened_run", 0, "7H", 3)
    ]
    assert not moments(record("QD | 7H | - | - | -", play, theirs=theirs))


def test_the_larger_pile_counts_only_if_it_looked_thicker():
    thick = "2C 3C 4C 5C 6C 7C 8C"
    assert moments(choice(thick, "2H 3H", 0)) == [("larger_pile", 0, None, 5)]
    assert not moments(choice(thick, "2H 3H", 1))
    assert not moments(choice("2C 3C 4C", "2H", 0))


def test_a_whole_game_has_three_moments_that_open_where_they_say():
    game = play_game("moments", (8, 8)).record
    shown = review(game, 0).moments
    assert len({moment.ms for moment in shown}) == 3
    assert [m.cost_ms for m in shown] == sorted((m.cost_ms for m in shown), reverse=True)
    for moment in shown:
        faced = replay(Record(game.opening, game.actions[: moment.index])).position
        assert faced.round == moment.round
        assert moment.card in [None, *(s.up[-1] for s in faced.players[0].stacks if s.up)]


def test_no_better_line_is_shown_twice_in_a_round():
    for seed in range(30):
        game = play_game(f"twice {seed}", (3, 3)).record
        lines = [(m.round, m.line) for m in review(game, 0).moments if m.line]
        assert len(set(lines)) == len(lines)


def test_a_game_with_no_actions():
    empty = Record(shuffled(Random(1)))
    assert review(empty, 0) == Review((), ())
    assert measures(empty, 0) == Measures(0, 0, None, None)
    assert playback_of(logged(empty), is_sealed=False).held == [Held(0, (26, 26), 0, 1)]


def test_nothing_after_a_refused_action_is_read():
    game = record("7H | 9C | - | - | -", (10, Turn(0, 0)), (9000, Play(0, 0, 0)))
    assert not moments(game)
    assert measures(game, 0).cards == 0


def test_the_time_before_resigning_is_no_missed_play():
    assert not moments(record("7H | 9C | - | - | -", (60_000, End(1, "resigned"))))


@pytest.mark.parametrize("clock", [lambda ms: 0, lambda ms: ms // 5000, lambda ms: ms * 10**9])
def test_odd_clocks_lose_no_cards(clock):
    game = play_game("clocks", (8, 8)).record
    odd = Record(game.opening, [Timed(clock(ms), action) for ms, action in game.actions])
    assert measures(odd, 0).cards == measures(game, 0).cards
    assert all(moment.cost_ms >= 0 for moment in review(odd, 0).moments)


@pytest.mark.timeout(60)
def test_a_very_long_record():
    shuffling = [(10 * n + 10, Move(0, n % 2, 1 - n % 2)) for n in range(10_000)]
    game = record("7H | - | - | - | -", *shuffling, (160_000, Play(0, 0, 0)))
    assert moments(game)[0] == ("missed_play", 10_000, "7H", 60_000)

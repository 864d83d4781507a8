"""Places that are given back, and the order of those who never played."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from spit.errors import RequestError
from spit.tournament import door, orders, returns, running
from spit.tournament.standings import standings, winner_of
from spit.tournament.state import Entrant
from tests.support.tournaments import begun, entered, play_out

FORMATS = ("timed", "round-robin", "knockout")


def lower_wins(pair):
    return min(pair), 30_000


def at(tournament, ms, act):
    return lambda: tournament.clock.ms == ms and act()


def hand_over(tournament, number, player):
    returns.ask(tournament, player)
    returns.hand_over(tournament, number, tournament.tags_given, ())


def winner(tournament):
    return winner_of(tournament, standings(tournament))


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
@pytest.mark.parametrize("count", [3, 4, 7])
@pytest.mark.parametrize("removed_at", [1000, 10_000, 40_000])
def test_a_removal_that_is_soon_undone_costs_nobody_a_game(format, count, removed_at):
    tournament = begun(format, count)

    def meddle():
        at(tournament, removed_at, lambda: orders.remove(tournament, 0))()
        if tournament.clock.ms == removed_at + 15_000 or tournament.stage == "over":
            returns.put_back(tournament, 0, ())

    play_out(tournament, lower_wins, each_turn=meddle)
    games = count - 1 if format == "knockout" else count * (count - 1) // 2
    assert [bool(each.game) for each in tournament.new_results] == [True] * games
    assert winner(tournament) == 0


def test_a_knockout_that_has_moved_on_keeps_its_results():
    tournament = begun("knockout", 4)
    orders.remove(tournament, 0)
    play_out(
        tournament,
        lower_wins,
        each_turn=at(tournament, 45_000, lambda: returns.put_back(tournament, 0, ())),
    )
    assert tournament.entrants[0].state == "in"
    assert (winner(tournament), standings(tournament)[-1], tournament.result_count) == (1, 0, 3)


def test_one_that_the_organiser_has_ended_stays_ended():
    orders.remove(tournament := begun("knockout", 4), 0)
    running.advance(tournament, 1000, range(4))
    running.end(tournament)
    returns.put_back(tournament, 0, ())
    assert (tournament.stage, tournament.result_count) == ("over", 1)
    assert door.with_the_same_players(tournament).seated == [0, 1, 2, 3]


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
def test_someone_who_was_removed_before_the_draw_is_fitted_in(format):
    orders.remove(tournament := entered(format, 6), 0)
    orders.start(tournament, Random(1))
    returns.put_back(tournament, 0, ())
    play_out(tournament, lower_wins)
    assert (winner(tournament), tournament.result_count) == (0, 5 if format == "knockout" else 15)


def test_a_round_robin_that_ended_without_someone_goes_on_for_their_new_phone():
    play_out(tournament := begun("round-robin", 4), lower_wins, lambda: (1, 2, 3))
    hand_over(tournament, 0, "new phone")
    play_out(tournament, lower_wins)
    played = sorted(tuple(sorted(each.players)) for each in tournament.new_results if each.game)
    assert (played, tournament.result_count) == ([*combinations(range(4), 2)], 6)
    assert (tournament.number_of("new phone"), tournament.number_of("player 0")) == (0, None)


def test_someone_who_joined_again_on_nothing_has_one_place_afterwards():
    play_out(tournament := begun("timed", 3, minutes=2), lower_wins)
    tournament.stage, points = "running", tournament.entrants[0].score.points
    door.enter(tournament, Entrant("new phone", "Again", "owl", has_own_name=True))
    hand_over(tournament, 0, "new phone")
    assert (tournament.number_of("new phone"), standings(tournament)) == (0, [0, 1, 2])
    assert tournament.entrants[0].score.points == points > 0


def test_who_may_ask_and_how_many():
    orders.remove(tournament := begun("knockout", 4), 0)
    for player, code in (("player 0", "removed"), ("player 1", "started")):
        with pytest.raises(RequestError, match=code):
            returns.ask(tournament, player)
    for player in (*range(100), 99):
        returns.ask(tournament, f"stranger {player}")
    assert [each.tag for each in tournament.askers] == [*range(71, 101)]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", range(20))
def test_whatever_is_undone_it_ends_and_the_standings_equal_the_games(format, seed):
    random = Random(seed)
    tournament = begun(format, count := random.randint(3, 12), seed, minutes=5)
    deeds = (
        lambda number: orders.remove(tournament, number),
        lambda number: returns.put_back(tournament, number, ()),
        lambda number: returns.put_back(tournament, number, ()),
        lambda number: hand_over(tournament, number, str(random.random())),
    )

    def meddle():
        if random.random() < 0.1 and tournament.clock.ms < 400_000:
            random.choice(deeds)(random.randrange(count))
        seated = [number for each in tournament.playing for number in each.players]
        assert len(seated) == len(set(seated))

    play_out(tournament, lambda pair: (random.choice(pair), 30_000), each_turn=meddle)
    results = tournament.new_results
    wins, met = Counter(e.winner for e in results), Counter(frozenset(e.players) for e in results)
    assert [len(each.score.beaten) for each in tournament.entrants] == [
        *map(wins.__getitem__, range(count))
    ]
    if format == "round-robin":
        assert [*met.values()] == [1] * (count * (count - 1) // 2)
    elif format == "knockout":
        assert max(Counter(n for e in results for n in e.players if n != e.winner).values()) == 1


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", range(8))
def test_whoever_never_plays_is_below_everyone_who_did(format, seed):
    tournament = begun(format, 7, seed, minutes=3)
    door.go_out(tournament, 0, is_removed=False)
    door.go_out(tournament, 1, is_removed=False)
    play_out(tournament, lower_wins, lambda: (4, 5, 6))
    assert (sorted(standings(tournament)[:3]), winner(tournament)) == ([4, 5, 6], 4)


def test_a_knockout_that_is_ended_before_its_final_has_no_winner():
    tournament = begun("knockout", 8)
    play_out(
        tournament, lower_wins, each_turn=at(tournament, 40_000, lambda: running.end(tournament))
    )
    assert (tournament.result_count, winner(tournament)) == (4, None)

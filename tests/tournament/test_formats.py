"""Each format's promises, over many sizes."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random
from statistics import median

import pytest

from spit.tournament import door, orders, running
from spit.tournament.knockout import bracket
from spit.tournament.standings import add_result, standings
from spit.tournament.state import Entrant, Pairing
from tests.support.tournaments import begun, entered, play_out

FORMATS = ("timed", "round-robin", "knockout")


def by_chance(seed, least_s=20, most_s=90):
    random = Random(seed)
    return lambda pair: (random.choice(pair), 1000 * random.randint(least_s, most_s))


def lower_wins(pair):
    return min(pair), 30_000


def scores_in_order(tournament):
    return [tournament.entrants[number].score for number in standings(tournament)]


def with_results(format, count, results):
    tournament = begun(format, count)
    for pair in results:
        add_result(tournament, Pairing(pair, "game", pair[0]))
    return tournament


@pytest.mark.parametrize("count", [3, 4, 5, 8, 9])
def test_in_a_round_robin_everyone_meets_everyone_once(count):
    play_out(tournament := begun("round-robin", count), by_chance(count))
    met = sorted(tuple(sorted(each.players)) for each in tournament.new_results)
    assert met == [*combinations(range(count), 2)]


@pytest.mark.parametrize("count", [3, 4, 5, 6, 13, 30, 33, 200])
def test_a_knockout_has_byes_only_in_its_first_round_and_the_best_wins(count):
    play_out(tournament := begun("knockout", count), lower_wins)
    first, *later = bracket(tournament)
    assert len(tournament.new_results) == count - 1
    assert sum(None in tie.players for tie in first) == 2 * len(first) - count
    assert all(None not in tie.players for ties in later for tie in ties)
    assert standings(tournament)[:2] == sorted(later[-1][0].players)
    points = [score.points for score in scores_in_order(tournament)]
    assert (standings(tournament)[0], points) == (0, sorted(points, reverse=True))


@pytest.mark.parametrize("format", ["timed", "round-robin"])
@pytest.mark.parametrize("count", [3, 5, 7, 11])
def test_nobody_sits_out_twice_before_everyone_has_once(format, count):
    play_out(tournament := begun(format, count, minutes=20), by_chance(count, 30, 30))
    at_once, played = count // 2, tournament.new_results
    rounds = [played[at : at + at_once] for at in range(0, at_once * count, at_once)]
    sitters = [{*range(count)} - {n for each in games for n in each.players} for games in rounds]
    assert sorted(number for (number,) in sitters) == [*range(count)]


@pytest.mark.parametrize("count", [3, 5, 12, 30])
def test_nobody_meets_the_same_opponent_twice_running(count):
    play_out(tournament := begun("timed", count), by_chance(count, 30, 70))
    for number in range(count):
        met = [
            sum(each.players) - number for each in tournament.new_results if number in each.players
        ]
        assert len(met) >= 6
        assert sum(first == second for first, second in pairwise(met)) == 0


@pytest.mark.parametrize("count", [4, 6])
def test_in_a_small_one_two_who_are_free_wait_under_ten_seconds(count):
    assert max(play_out(begun("timed", count), by_chance(count))) < 10_000


def test_two_who_are_alone_meet_again_at_once():
    waits = play_out(tournament := begun("timed", 3, minutes=3), lower_wins, lambda: (0, 1))
    assert (len(tournament.new_results), max(waits)) == (6, 3000)


def test_the_free_are_paired_soon_and_near_their_own_place():
    tournament, gaps, chance = begun("timed", 40, minutes=10), [], by_chance(1, 30, 30)

    def play(pair):
        gaps.append(
            abs(standings(tournament).index(pair[0]) - standings(tournament).index(pair[1]))
        )
        return chance(pair)

    assert median(play_out(tournament, play)) <= 3000
    assert median(gaps) <= 3


def test_a_win_is_two_points_and_four_after_two_in_a_row():
    results = [(0, 1), (0, 2), (0, 1), (0, 2), (1, 0), (0, 1)]
    sheets = {
        format: scores_in_order(with_results(format, 3, results))[0].sheet for format in FORMATS[:2]
    }
    assert sheets == {"timed": (2, 2, 4, 4, 0, 2), "round-robin": (2, 2, 2, 2, 0, 2)}


@pytest.mark.parametrize(
    ("results", "order"),
    [
        ([(0, 3), (1, 0)], [1, 0, 3, 2]),
        ([(0, 2), (0, 3), (1, 3), (1, 4), (4, 3)], [1, 0, 4, 2, 3]),
        ([(1, 2), (0, 3)], [1, 0, 2, 3]),
    ],
    ids=["their own game", "whom they beat", "who was first"],
)
def test_ties_are_broken_as_stated(results, order):
    assert standings(with_results("round-robin", len(order), results)) == order


def test_the_last_games_count_and_a_pause_stops_the_clock():
    tournament = begun("timed", 4, minutes=1)
    orders.pause(tournament)
    assert running.advance(tournament, 5000, range(4)) == []
    orders.resume(tournament)
    assert tournament.left_ms == 60_000
    play_out(tournament, lambda pair: (pair[0], 100_000))
    assert len(tournament.new_results) == 2


def test_a_game_that_never_ends_does_not_keep_a_timed_one_open():
    play_out(tournament := begun("timed", 3, minutes=1), lambda pair: (pair[0], 10**9))
    assert (tournament.clock.ms, tournament.new_results) == (60_000 + running.OVERTIME_MS, [])


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
def test_someone_who_never_comes_loses_and_delays_the_end_by_seconds(format):
    play_out(tournament := begun(format, 4), lower_wins, lambda: (1, 2, 3))
    assert {each.winner for each in tournament.new_results if 0 in each.players} <= {1, 2, 3}
    assert standings(tournament)[0] == 1
    assert tournament.clock.ms < 33_000 * sum(bool(e.game) for e in tournament.new_results) + 25_000


def test_in_a_round_robin_someone_who_comes_late_loses_nothing():
    tournament = begun("round-robin", 5)
    play_out(tournament, lower_wins, lambda: range(tournament.clock.ms < 70_000, 5))
    assert all(each.game for each in tournament.new_results)


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
def test_when_everyone_is_cut_off_nobody_forfeits(format):
    tournament = begun(format, 6)
    play_out(tournament, lower_wins, lambda: range(6 * (tournament.clock.ms > 600_000)))
    assert all(each.game for each in tournament.new_results)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", range(15))
def test_with_people_coming_and_going_it_ends_and_the_standings_equal_the_games(format, seed):
    random = Random(seed)
    tournament = begun(format, random.randint(3, 12), seed, minutes=5)
    here = {*range(len(tournament.entrants))}

    def meddle():
        number = random.randrange(1, len(tournament.entrants))
        if random.random() < 0.05:
            here.symmetric_difference_update([number])
        elif random.random() < 0.01:
            door.go_out(tournament, number, is_removed=False)
        elif random.random() < 0.01 and format == "timed" and tournament.stage != "over":
            here.add(door.enter(tournament, Entrant(str(random.random()), "Late", "owl")))
        seated = [number for each in tournament.playing for number in each.players]
        assert len(seated) == len(set(seated))

    play_out(tournament, by_chance(seed), lambda: here, meddle)
    decided = [each for each in tournament.new_results if each.winner is not None]
    wins, games = Counter(e.winner for e in decided), Counter(n for e in decided for n in e.players)
    for number, entrant in enumerate(tournament.entrants):
        assert (len(entrant.score.beaten), entrant.score.games) == (wins[number], games[number])
    assert games.keys() <= set(standings(tournament))


def test_two_with_one_name_are_told_apart():
    tournament = entered("timed", 0)
    for player, name in enumerate(["Asha", "asha", "Asha"], 1):
        door.enter(tournament, Entrant(str(player), name, "owl"))
    assert [each.name for each in tournament.entrants] == ["Asha", "asha 2", "Asha 3"]

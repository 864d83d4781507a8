"""What the standings tell a phone and the projector."""

import pytest

from spit.tournament import orders, running
from spit.tournament.messages import in_brief, standings_of
from tests.support.tournaments import begun, play_out


@pytest.mark.parametrize(("count", "rounds"), [(36, 6), (64, 5), (200, 5)])
def test_a_phone_is_told_the_name_of_everyone_in_its_bracket(count, rounds):
    tournament = begun("knockout", count)

    def check():
        if tournament.clock.ms % 20_000 == 1000 or tournament.stage == "over":
            brief = in_brief(standings_of("id", tournament, ()))
            named = {number for ties in brief.bracket for tie in ties for number in tie.players}
            assert named - {None} <= {row.number for row in brief.players}
            assert (len(brief.bracket), len(brief.players) <= 64) == (rounds, True)

    play_out(tournament, lambda pair: (min(pair), 30_000), lambda: range(0, count, 2), check)


def test_a_round_robin_counts_only_the_games_of_those_who_are_listed():
    tournament = begun("round-robin", 5)
    for pair in ((0, 1), (0, 2), (2, 3), (4, 1)):
        running.seat(tournament, pair, "game")
        running.settle(tournament, tournament.playing[0], pair[0], played=True)
    counts = []
    for number in (0, 1):
        orders.remove(tournament, number)
        fixtures = standings_of("id", tournament, ()).fixtures
        counts.append((fixtures.done, fixtures.total))
    assert counts == [(2, 6), (1, 3)]


def test_those_still_in_a_knockout_that_is_ended_early_share_their_place():
    tournament = begun("knockout", 4)
    for pair in running.advance(tournament, 1000, range(4)):
        running.seat(tournament, pair, "game")
        running.settle(tournament, tournament.playing[0], pair[0], played=True)
    running.end(tournament)
    told = standings_of("id", tournament, ())
    assert ([row.place for row in told.players], told.winner) == ([1, 1, 3, 4], None)

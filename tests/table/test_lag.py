import pytest

from spit.table.lag import MAX_HOLD_MS, STRIKES, Lag, PingSchedule, RoundTrip
from spit.table.messages import Seen, Turn
from tests.support.positions import CONTESTED
from tests.support.tables import Sitting


def timed(lag, *round_trips, times=20):
    for _ in range(times):
        for seat, ms in zip(lag.seats, round_trips, strict=False):
            seat.pong(ms)
    return lag


@pytest.mark.parametrize(
    ("round_trips", "holds"),
    [((20, 120), [100, 0]), ((120, 20), [0, 100]), ((20, 400), [MAX_HOLD_MS, 0]), ((90,), [0, 90])],
    ids=["near first", "near second", "past the cap", "the computer counts as zero"],
)
def test_the_quicker_seat_is_held_by_the_difference(round_trips, holds):
    lag = timed(Lag(), *round_trips)
    assert [lag.hold(0), lag.hold(1)] == holds


def test_one_stall_hardly_moves_the_hold():
    lag = timed(Lag(), 20, 20)
    lag.seats[1].pong(4000)
    assert lag.hold(0) < 15


@pytest.mark.parametrize(("later_ms", "top"), [(99, "5C"), (101, "7H")])
def test_a_race_goes_to_whoever_answered_sooner_whichever_arrived_first(later_ms, top):
    game = Sitting(CONTESTED)
    timed(game.table.lag, 20, 120)
    game.play(0, 0, "7H", 0)
    game.wait(later_ms)
    game.play(1, 0, "5C", 0)
    game.wait(500)
    assert game.position.tops[0] == top


def test_a_shrinking_hold_never_reorders_a_seats_moves():
    game = Sitting(CONTESTED.replace("(2H) 7D", "(2H) 8C"))
    timed(game.table.lag, 20, 170)
    game.play(0, 0, "7H", 0)
    game.table.lag.seats[1].restart()
    timed(game.table.lag, 20, 20)
    game.play(0, 1, "8C", 0)
    game.wait(150)
    assert game.position.piles[0] == ("6H", "7H", "8C")


def answer_in(game, ms, next_pong_ms):
    game.table.lag.sent(1, game.now)
    game.wait(ms)
    game.send(1, Seen(1))
    game.table.lag.seats[1].pong(next_pong_ms)


def test_a_seat_that_keeps_answering_sooner_than_its_pongs_loses_its_allowance():
    game = Sitting(CONTESTED)
    lag = timed(game.table.lag, 20, 170)
    for _ in range(STRIKES):
        assert lag.hold(0) == 150
        answer_in(game, 20, next_pong_ms=170)
    assert lag.hold(0) == 0


def test_a_connection_that_gets_quicker_is_not_taken_for_a_cheat():
    game = Sitting(CONTESTED)
    lag = timed(game.table.lag, 20, 170)
    for _ in range(10):
        answer_in(game, 20, next_pong_ms=20)
    assert not lag.seats[1].distrusted


@pytest.mark.parametrize(
    ("kind", "far_ms", "hold"),
    [
        ("friend", 170, 150),
        ("friend", 300, 280),
        ("friend", 900, 400),
        ("match", 300, 150),
        ("shared", 300, 0),
    ],
)
def test_only_friends_are_held_past_the_usual_cap(kind, far_ms, hold):
    lag = timed(Sitting(CONTESTED, kind=kind).table.lag, 20, far_ms)
    assert [lag.hold(0), lag.hold(1)] == [hold, 0]


def far_friends():
    """A race has begun, and seat 0 is held for as long as can be."""
    race = """
        seat 0: 7H | 8H | KH | 2H | -; deck 8S 8D
        seat 1: 5C | 7C | JC | QC | 4C; deck 9S 9D
        piles: 6H | … 3H"""
    game = Sitting(race, kind="friend")
    game.wait(10_000)
    assert game.phase == "race"
    timed(game.table.lag, 20, 420)
    return game


@pytest.mark.parametrize("loser", [0, 1], ids=["near", "far"])
@pytest.mark.parametrize(("reaction_ms", "note"), [(730, "lost-race"), (731, "wrong-tap")])
def test_far_friends_have_as_long_to_notice_a_lost_race_as_at_the_usual_cap(
    loser, reaction_ms, note
):
    game, cards, holds = far_friends(), ("7H", "5C"), (400, 0)
    game.play(1 - loser, 0, cards[1 - loser], 0)
    game.wait(holds[1 - loser])
    game.wait((20, 420)[loser] + reaction_ms)
    game.play(loser, 0, cards[loser], 0)
    game.wait(holds[loser])
    assert game.table.game.notes[-1].kind == note


def test_the_longest_hold_has_room_for_twenty_five_taps_a_second():
    game = far_friends()
    for _ in range(50):
        game.ask(0, Turn, 0)
        game.wait(40)
    assert "too_fast" not in {getattr(message, "code", None) for message in game.heard}


def pinged_on(round_trips, *, talks=True, answer_ms=None):
    """The beats on which a seat is pinged, if its link takes so long on each beat."""
    seat, beats = RoundTrip(), []
    schedule = PingSchedule(seat)
    for beat, ms in enumerate(round_trips):
        if talks:
            schedule.heard()
        if answer_ms:
            seat.answered(answer_ms[beat])
        if schedule.beat():
            seat.pong(ms)
            beats.append(beat)
    return beats


def test_a_steady_link_is_pinged_less_and_an_uneven_one_is_not():
    assert pinged_on([40, 50] * 10) == [*range(8), 11, 15, 19]
    assert pinged_on([110, 200] * 10) == list(range(20))


def test_a_seat_that_says_nothing_is_pinged_every_other_beat():
    assert pinged_on([40] * 14, talks=False) == [*range(8), 9, 11, 13]


@pytest.mark.parametrize("later_ms", [20, 170], ids=["quicker", "slower"])
def test_a_link_that_changes_is_pinged_on_every_beat_again(later_ms):
    assert pinged_on([100] * 100 + [later_ms] * 30)[-27:] == list(range(103, 130))


def test_a_suspect_answer_is_followed_by_a_ping_on_the_next_beat():
    assert pinged_on([170] * 12, answer_ms=[170] * 9 + [20] * 3) == [*range(8), 9, 10, 11]

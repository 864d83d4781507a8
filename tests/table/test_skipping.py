"""Skipping ahead takes the wait away, and leaves the game as it would have been."""

import pytest

from spit.table import messages
from spit.table.messages import Code, Options
from spit.table.room import SKIPPED_WAIT_MS
from tests.support.positions import LONG_WAIT
from tests.support.real_time import play_in_real_time
from tests.support.tables import Sitting


def waiting(*, skips=True, start=LONG_WAIT, **more):
    sitting = Sitting(start, level=1, **more)
    sitting.send(0, Options(skip_ahead=skips))
    return sitting


def test_each_move_takes_a_moment_until_the_player_has_one():
    skipped, unskipped = waiting(), waiting(skips=False)
    skipped.wait(3 * SKIPPED_WAIT_MS - 1)
    assert skipped.update.stuck[0]
    skipped.wait(1)
    assert not skipped.update.stuck[0]
    while unskipped.update.stuck[0]:
        unskipped.wait(unskipped.room.next_wakeup - unskipped.now)
    assert unskipped.now > 5000
    assert [action for _, action in skipped.actions] == [action for _, action in unskipped.actions]
    assert [ms for ms, _ in skipped.actions] == pytest.approx(
        [ms for ms, _ in unskipped.actions], abs=3
    )


def test_the_player_then_has_all_their_time():
    start = LONG_WAIT.replace("(7S 6S) 5S", "(8S 7S 6S) 5S")
    left = []
    for sitting in (waiting(start=start), waiting(start=start, skips=False)):
        while sitting.update.stuck[0]:
            sitting.wait(sitting.room.next_wakeup - sitting.now)
        left.append(sitting.room.next_wakeup - sitting.now)
    assert left[0] == pytest.approx(left[1])
    assert left[0] > 3 * SKIPPED_WAIT_MS


def test_each_client_has_to_ask():
    sitting = waiting()
    sitting.table.join(0, sitting.now)
    sitting.wait(3 * SKIPPED_WAIT_MS)
    assert not sitting.actions


def test_a_pause_skips_nothing():
    sitting = waiting()
    sitting.wait(SKIPPED_WAIT_MS - 1)
    sitting.send(0, messages.Pause())
    sitting.wait(60_000)
    assert (sitting.actions, sitting.update.ms) == ([], SKIPPED_WAIT_MS - 1)


def test_a_late_tap_is_still_a_lost_race_and_no_wrong_tap():
    start = LONG_WAIT.replace("8H", "3H").replace("3C", "TC").replace("(7S", "(8S 7S")
    sitting = waiting(start=start)
    sitting.wait(sitting.room.next_wakeup)
    sitting.wait(2 * SKIPPED_WAIT_MS)
    assert sitting.update.ms - sitting.actions[0].ms > 2000
    assert sitting.play(0, 0, "3H", 1).code is Code.LOST_RACE


def test_skipped_time_counts_as_served():
    sitting = waiting()
    sitting.wait(3 * SKIPPED_WAIT_MS - 10)
    assert sitting.play(0, 0, "8H", 1).slowed_ms
    sitting.wait(10)
    assert sitting.play(0, 0, "8H", 1).accepted


@pytest.mark.parametrize("round_trip_ms", [0, 120])
def test_a_player_in_real_time_plays_the_same_round(round_trip_ms):
    for seed in range(8):
        skipped, unskipped = (
            play_in_real_time(str(seed), 8, 4, round_trip_ms, skips=skips, kind="daily")
            for skips in (True, False)
        )
        assert skipped.real_ms < unskipped.real_ms
        assert skipped.result.winner == unskipped.result.winner
        assert skipped.result.ms == pytest.approx(unskipped.result.ms, abs=50)

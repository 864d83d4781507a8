"""Between people, nobody can hold the table up."""

from random import Random

from spit.rules import actions
from spit.rules.deal import shuffled
from spit.table import timeouts
from spit.table.flow import OPENING_COUNTDOWN_MS, STUCK_COUNTDOWN_MS
from spit.table.messages import Deadline, Move, Pause, Ready
from tests.support.positions import GAP, LAST_CARD
from tests.support.tables import Sitting


def racing(start=GAP):
    game = Sitting(start, kind="match")
    game.wait(OPENING_COUNTDOWN_MS)
    assert game.phase == "race"
    return game


def drop(game, seat):
    game.table.leave(seat, game.now)
    game.wait(0)


def come_back(game, seat):
    game.table.join(seat, game.now)
    game.wait(0)


def test_a_round_starts_by_itself_for_someone_who_does_not_get_ready():
    game = Sitting(shuffled(Random(1)), kind="friend")
    assert game.ask(0, Ready).deadline == Deadline("ready", 1, timeouts.FIRST_READY_MS)
    game.wait(timeouts.FIRST_READY_MS + OPENING_COUNTDOWN_MS)
    assert game.actions[0].action == actions.Spit()


def test_someone_who_does_not_choose_gets_their_own_pile():
    game = racing(LAST_CARD)
    assert game.play(0, 0, "7H", 0).deadline == Deadline("choose", 0, timeouts.CHOOSE_MS)
    game.wait(timeouts.CHOOSE_MS)
    assert game.actions[-1].action == actions.Choose(0, 0)


def test_a_spit_is_forced_when_one_is_stuck_and_the_other_only_shuffles_cards_about():
    game = racing(GAP.replace("(3S) 7H", "7H"))
    assert game.update.deadline == Deadline("spit", 0, timeouts.FORCED_SPIT_MS)
    for source, target in ((0, 1), (1, 0)):
        game.wait(timeouts.FORCED_SPIT_MS / 2 - 1)
        assert game.ask(0, Move, source, "7H", target).accepted
    game.wait(2 + STUCK_COUNTDOWN_MS)
    assert game.actions[-1].action == actions.ForcedSpit()


def test_uncovering_a_card_puts_the_forced_spit_off():
    game = racing()
    game.wait(timeouts.FORCED_SPIT_MS - 1)
    assert game.ask(0, Move, 2, "KH", 1).deadline.ms == timeouts.FORCED_SPIT_MS


def test_a_table_that_both_walk_away_from_ends():
    game = Sitting(shuffled(Random(1)), kind="match")
    game.wait(3 * timeouts.IDLE_MS)
    assert game.update.result.reason == "left"
    assert game.table.next_wakeup == float("inf")


def test_people_cannot_pause_each_other():
    game = racing()
    assert (game.send(0, Pause()).code, game.phase) == ("wrong_phase", "race")


def test_a_dropped_player_is_waited_for_and_the_game_resumes_with_a_countdown():
    game = racing()
    drop(game, 1)
    assert (game.phase, game.update.deadline) == ("paused", Deadline("away", 1, timeouts.GRACE_MS))
    game.wait(timeouts.GRACE_MS - 1)
    come_back(game, 1)
    assert game.update.countdown_ms == OPENING_COUNTDOWN_MS


def test_staying_away_loses_the_game():
    game = racing()
    drop(game, 1)
    game.wait(timeouts.GRACE_MS)
    assert game.actions[-1].action == actions.End(0, "left")


def test_after_three_drops_the_game_no_longer_stops():
    game = racing()
    for _ in range(timeouts.DROPS):
        drop(game, 1)
        assert game.phase == "paused"
        come_back(game, 1)
        game.wait(OPENING_COUNTDOWN_MS)
    drop(game, 1)
    assert game.play(0, 0, "7H", 0).accepted


def test_friends_may_come_and_go_before_the_first_spit():
    game = Sitting(shuffled(Random(1)), kind="friend")
    for _ in range(2 * timeouts.DROPS):
        drop(game, 0)
        game.wait(600_000)
        assert (game.phase, game.update.deadline) == ("paused", None)
        come_back(game, 0)
    assert game.phase == "ready"


def test_a_one_round_game_ends_with_its_round():
    game = Sitting(LAST_CARD, kind="daily")
    result = game.play(0, 0, "7H", 0).result
    assert (result.winner, result.rounds) == (0, 1)

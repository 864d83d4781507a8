import msgspec
import pytest

from spit.rules.actions import Move, Play
from spit.rules.position import Position
from spit.sim import series
from spit.sim.checks import CheckFailed
from spit.sim.game import play_game
from spit.sim.series import Series, play_series
from spit.table import game as game_module
from spit.table.game import Game
from spit.table.messages import Played
from spit.table.table import Table


@pytest.mark.soak
def test_the_checks_hold_over_a_thousand_games_and_no_seat_is_favoured():
    """Catches a seat that wins 60% of games, 998 times in 1,000. False alarms: 1 in 2,000."""
    outcomes = play_series(Series(1000, seed=1, levels=(10, 10)))
    assert 445 <= sum(outcome.winner for outcome in outcomes) <= 555


@pytest.mark.soak
def test_a_level_beats_the_one_below():
    """It wins 78%. Catches a step that has shrunk to 60%, or doubled to 90%, 998 times in 1,000.

    False alarms: under 1 in 1,000.
    """
    outcomes = play_series(Series(400, seed=1, levels=(13, 14)))
    assert 272 <= sum(outcome.winner for outcome in outcomes) <= 340


def test_the_same_seed_gives_the_same_games_on_any_number_of_cores():
    def games(seed, workers):
        return list(play_series(Series(8, seed, (5, 9)), workers))

    assert games(7, workers=1) == games(7, workers=2) != games(8, workers=1)


def test_a_golden_game():
    """Changes only when the rules, the table or the computer change how games go."""
    game = play_game("golden", (12, 12))
    assert (game.result.winner, game.result.rounds, len(game.actions)) == (1, 7, 368)
    assert {Play, Move} <= {type(action) for _, action in game.actions}


def leak_a_deck_card(monkeypatch):
    def leaky(action, before, after):
        return (Played(0, 0, 0, after.players[0].deck[0]),)

    monkeypatch.setattr(game_module, "events_of", leaky)


def lose_a_card(monkeypatch):
    put = Position.with_card_on
    monkeypatch.setattr(Position, "with_card_on", lambda self, pile, _: put(self, pile, "AS"))


def answer_twice(monkeypatch):
    drain = Table.drain
    monkeypatch.setattr(Table, "drain", lambda self: drain(self) * 2)


def never_answer(monkeypatch):
    update = Table._update
    monkeypatch.setattr(
        Table, "_update", lambda *a, **k: msgspec.structs.replace(update(*a, **k), accepted=None)
    )


def forget_the_last_action(monkeypatch):
    record = Game.record.fget
    shorter = property(lambda self: type(record(self))(record(self).opening, self.actions[:-1]))
    monkeypatch.setattr(Game, "record", shorter)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (leak_a_deck_card, "hidden cards"),
        (lose_a_card, "52 cards"),
        (answer_twice, "second verdict"),
        (never_answer, "did not end"),
        (forget_the_last_action, "does not replay"),
    ],
)
def test_a_planted_fault_is_caught_and_its_seed_printed(monkeypatch, fault, message):
    fault(monkeypatch)
    with pytest.raises(CheckFailed, match=f"game 1 of seed 42: .*{message}"):
        list(series.play_series(Series(1, 42, (10, 10))))

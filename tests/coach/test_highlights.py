from spit.coach.highlights import Highlights, Tip
from spit.records.record import Record
from spit.records.replay import replay
from spit.rules.actions import Play
from spit.sim.game import play_game
from spit.table.game import Game
from spit.table.messages import Setup
from tests.support.coaching import highlights, tip
from tests.support.diagram import position

TWO_RUNS = """
    seat 0: 7H | 8H | TH | 5C | (2C) JH; deck 8S 8D
    seat 1: 9C | KD | 3S | - | -; deck 9S 9D
    piles: 6H | … 4D"""


def record_of(*plays):
    game = Game(Record(position(TWO_RUNS)), Setup())
    for ms, *play in plays:
        assert isinstance(game.act(Play(*play), ms), list | tuple)
    return game.record


def test_a_run_outlasts_a_card_on_the_other_pile_but_not_the_opponents():
    plays = [(1000, 0, 0, 0), (2000, 0, 3, 1), (3000, 0, 1, 0), (4000, 1, 0, 0), (5000, 0, 2, 0)]
    assert highlights(record_of(*plays), 0) == Highlights(4, cards_a_minute=48, longest_run=2)
    assert highlights(record_of(*plays), 1) == Highlights(1, cards_a_minute=20, longest_run=1)
    assert highlights(record_of(), 0) == Highlights(0, None, 0)


def test_the_tip_is_the_card_that_waited_longest_and_a_quick_game_has_none():
    slow = record_of((500, 0, 3, 1), (1000, 0, 0, 0), (7000, 0, 1, 0))
    assert tip(slow, 0) == Tip("play", "8H", "7H", 6000, at=2)
    assert tip(record_of((500, 0, 3, 1), (1000, 0, 0, 0), (2500, 0, 1, 0)), 0) is None


def test_every_tip_shows_cards_that_were_there():
    kinds = set()
    for number in range(40):
        record = play_game(f"tips/{number}", (1, 8), ("spit", "speed")[number % 4 == 0]).record
        if not (found := tip(record, 0)):
            continue
        kinds.add(found.kind)
        then = replay(Record(record.opening, record.actions[: found.at])).position
        showing = [stack.up[-1] if stack.up else None for stack in then.players[0].stacks]
        assert found.card in showing
        assert found.onto in (showing if found.kind in ("merge", "gap") else then.tops)
        if found.kind != "gap":
            apart = (
                "A23456789TJQK".index(found.card[0]) - "A23456789TJQK".index(found.onto[0])
            ) % 13
            assert apart in ((0,) if found.kind == "merge" else (1, 12))
    assert kinds >= {"play", "merge", "gap"}

"""What the table adds to the house rules: time, and who is told what."""

from spit.table.messages import Choose, Code, Move, Reshuffled, Spat, Turned, Update
from tests.rules.test_speed import NO_SIDE_STACKS
from tests.support.positions import A_RUN, LAST_CARD, SPEED
from tests.support.tables import Sitting


def race(diagram, rules, kind="friend", **options):
    game = Sitting(diagram, kind=kind, rules=rules, **options)
    if game.phase == "countdown":
        game.wait(game.table.next_wakeup - game.now)
    return game


def test_the_first_slap_takes_the_pile_and_the_second_is_told_how_late_it_was():
    game = race(LAST_CARD, "slap")
    game.play(0, 0, "7H", 0)
    game.ask(1, Choose, 0)
    game.wait(80)
    late = game.ask(0, Choose, 0)
    assert (late.code, late.late_ms) == (Code.LOST_RACE, 80)
    assert game.update.events[-1].takers == (1, 0)


def test_a_slap_from_far_away_beats_a_later_one_from_nearby():
    game = race(LAST_CARD, "slap")
    game.play(0, 0, "7H", 0)
    game.table.lag.seats[0].pong(20)
    game.table.lag.seats[1].pong(140)
    game.wait(20 + 310)
    game.ask(0, Choose, 0)
    game.wait(140 + 300 - 330)
    game.ask(1, Choose, 0)
    game.wait(200)
    assert game.update.events[-1].takers == (1, 0)


def test_the_stronger_players_cards_keep_the_least_gap():
    game = race(A_RUN, "least-gap=0:1500")
    for stack, card in enumerate(("7H", "8H", "9H")):
        game.play(0, stack, card, 0)
    game.wait(5000)
    first = game.actions[0].ms
    assert [ms - first for ms, _ in game.actions] == [0, 1500, 3000]


def test_the_other_player_has_no_gap():
    game = race(A_RUN, "least-gap=1:1500")
    for stack, card in enumerate(("7H", "8H", "9H")):
        game.play(0, stack, card, 0)
    assert len(game.actions) == 3


def test_the_computer_keeps_its_gap_without_a_slip():
    diagram = A_RUN.replace("seat 0", "seat x").replace("seat 1", "seat 0").replace("x", "1")
    game = race(diagram, "least-gap=1:2000", kind="computer", level=20)
    game.wait(7500)
    times = [ms for ms, _ in game.actions]
    assert len(times) == 4
    assert times[3] - times[0] in (5999, 6000, 6001)
    assert not game.table.game.notes


def test_with_four_stacks_there_is_no_fifth():
    game = race(A_RUN.replace(" | TH", "").replace("KD | - |", "KD |"), "four-stacks")
    assert game.play(0, 4, "7H").code == Code.NO_SUCH_STACK
    assert game.ask(0, Move, 0, "7H", 4).code == Code.NO_SUCH_STACK


def test_in_speed_a_card_is_drawn_at_once_and_shown_to_its_holder_alone():
    game = race(SPEED, "speed")
    game.play(0, 0, "7H", 0)
    updates = dict(zip((0, 1, "watchers"), game.heard[-3:], strict=True))
    assert all(isinstance(u, Update) and u.events[-1] == Turned(0, 0) for u in updates.values())
    assert [seat for seat, update in updates.items() if "3S" in repr(update)] == [0]
    assert [seat for seat, update in updates.items() if "JC" in repr(update)] == [1]


def test_new_side_stacks_are_announced():
    game = race(NO_SIDE_STACKS, "speed")
    game.spit()
    assert game.update.events == (Reshuffled(), Spat((0, 1)))


def test_two_on_one_screen_have_no_computer_no_deadline_and_may_pause():
    game = race(A_RUN, "spit", kind="shared")
    game.wait(3_600_000)
    assert (game.phase, game.update.deadline, game.actions) == ("race", None, [])
    game.table.leave(1, game.now)
    assert game.phase == "paused"

"""The same messages at the same times, with the same chance, get the same messages and record."""

from random import Random

import pytest

from spit.records.record import Note, Record, Timed
from spit.rules import actions
from spit.rules.deal import shuffled
from spit.table import messages
from spit.table.game import MAX_NOTES, OVERLONG_ACTIONS
from spit.table.messages import Code, Error, Refused, Setup, Update
from spit.table.seat import MAX_SLOWDOWN_MS, SLOWDOWN_MS
from tests.support.diagram import position
from tests.support.engine.edges import WAITS, around_the_end_of
from tests.support.engine.sittings import DEVICE_KINDS, Sitting, compare_table, sitting
from tests.support.positions import RACE

SITTINGS = dict.fromkeys(DEVICE_KINDS, 60) | {"tutorial": 30, "computer": 110, "practice": 200}

OF_EVERY_KIND = {
    *("game_over", "wrong_phase", "nothing_to_turn", "no_face_up_card", "no_such_pile"),
    *("does_not_fit", "lost_race", "stale_card", "too_fast"),
    *("error game_over", "error wrong_phase", "error repeated"),
    *(f"slowed {SLOWDOWN_MS}", f"slowed {MAX_SLOWDOWN_MS}", "hammering", "full queue"),
    *("ready", "countdown", "race", "choose", "paused", "over"),
    *("spat", "played", "turned", "moved", "finished", "dealt", "turned by hand"),
    *("note wrong-tap", "note pause", "ends by cards", "ends by resigned", "ends by rounds"),
}
WITH_AN_OPPONENT = {
    *("no_such_stack", "not_your_choice", "late slap", "note lost-race", "least gap"),
    *("reshuffled", "blocked"),
}


def reached(sitting):
    """A word for each thing that happened in a sitting."""
    yield from (f"note {note.kind}" for note in sitting.game.notes)
    yield f"ends by {sitting.game.result.reason}"
    if sitting.room.was_relaxed:
        yield "relaxed"
    has_gap = any(sitting.game.position.rules.least_gap_ms)
    requests, is_slowed = {}, False
    for (_, name, *args), outcome in zip(sitting.calls, sitting.outcomes, strict=True):
        request = args[1] if name == "receive" and isinstance(args[1], messages.Numbered) else None
        sent = [each["message"] for each in outcome["sent"]]
        if request:
            requests.setdefault((args[0], request.n), request)
        if isinstance(request, messages.Play) and has_gap and not is_slowed and not sent:
            yield "least gap"
        for message in sent:
            if isinstance(message, Refused):
                is_slowed |= message.slowed_ms > 0
                yield from _of_refusal(message, request)
            elif isinstance(message, Error):
                yield f"error {message.code}"
            elif isinstance(message, Update):
                yield from _of_update(message, requests.get(message.accepted))


def _of_refusal(refused, request):
    yield from (refused.code.value, f"slowed {refused.slowed_ms}")
    is_own = request is not None and request.n == refused.n
    if refused.code is Code.TOO_FAST:
        yield "full queue" if is_own else "hammering"
    if refused.code is Code.LOST_RACE and is_own and isinstance(request, messages.Choose):
        yield "late slap"


def _of_update(update, accepted):
    yield update.phase
    yield from (event.__struct_config__.tag for event in update.events)
    if any(isinstance(event, messages.Finished) and event.blocked for event in update.events):
        yield "blocked"
    if isinstance(accepted, messages.Turn):
        yield "turned by hand"


@pytest.mark.parametrize("kind", DEVICE_KINDS)
def test_a_few_sittings(kind):
    compare_table([sitting(kind, number) for number in range(5)])


@pytest.mark.soak
@pytest.mark.parametrize("kind", DEVICE_KINDS)
def test_sittings_that_reach_every_verdict(kind):
    sittings = [sitting(kind, number) for number in range(SITTINGS[kind])]
    compare_table(sittings)
    wanted = OF_EVERY_KIND | (set() if kind == "tutorial" else WITH_AN_OPPONENT)
    wanted |= set() if kind == "shared" else {"relaxed"}
    wanted -= {"late slap"} if kind == "practice" else set()  # it is over before anyone slaps
    if kind == "challenge":  # it is one round from a deal, so no pile is ever taken
        wanted -= {"choose", "late slap", "not_your_choice", "no_such_pile"}
    assert wanted - {word for each in sittings for word in reached(each)} == set()


def last_verdict(sitting):
    sent = [each["message"] for each in sitting.outcomes[-1]["sent"]]
    return [
        (each.code, each.slowed_ms) if isinstance(each, Refused) else "accepted" for each in sent
    ]


@pytest.mark.parametrize("wait", WAITS)
def test_a_wait_ends_at_the_same_instant(wait):
    before, at, after = around_the_end_of(wait)
    assert last_verdict(before) != last_verdict(after)
    compare_table([before, at, after])


def test_an_overlong_game_ends():
    to_and_fro = (actions.Move(0, 2, 3), actions.Move(0, 3, 2))
    start = position(RACE.replace("(2C) KH", "KH"))
    log = [Timed(ms, to_and_fro[ms % 2]) for ms in range(OVERLONG_ACTIONS - 2)]
    found = Sitting("overlong", Record(start, log), Setup("shared"))
    found.call("join", 0)
    for n, (stack, to) in enumerate(((2, 3), (3, 2), (2, 3)), 1):
        assert found.game.result is None
        found.call("receive", 0, messages.Move(n, stack, "KH", to))
    assert found.game.result.reason == "left"
    compare_table([found])


def test_the_notes_stop_at_their_limit():
    record = Record(shuffled(Random(0)), notes=[Note(0, "pause", 0)] * (MAX_NOTES - 1))
    found = Sitting("many notes", record, Setup())
    for message in (messages.Pause(), messages.Resume()) * 2:
        found.call("receive", 0, message)
    assert len(found.game.notes) == MAX_NOTES
    compare_table([found])

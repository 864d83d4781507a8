"""The work of storing a game's end, and of taking a stored game up again."""

from typing import NamedTuple

from spit.coach.measures import Measures, measures_in
from spit.coach.timeline import steps_of
from spit.records.logged import Logged, logged
from spit.records.record import Record, RecordError
from spit.records.replay import replay
from spit.rules.position import SEATS, Position
from spit.table.log import ActionLog
from spit.table.messages import Result, Setup
from spit.table.recheck import result_of


class Closing(NamedTuple):
    """What is stored of a finished game, besides its result."""

    log: Logged
    measured: dict[int, Measures]
    """The figures of each seat that a player can have."""


def closing_of(record: Record, setup: Setup) -> Closing:
    steps, with_pace = list(steps_of(record)), setup.traits.sets_level  # only auto level reads it
    seated = SEATS if setup.traits.between_people else SEATS[:1]
    measured = {seat: measures_in(steps, record, seat, with_pace=with_pace) for seat in seated}
    return Closing(logged(record), measured)


def resumed(log: Logged) -> tuple[Record, Position]:
    position, refused = replay(record := log.read())
    if refused:
        raise RecordError(f"it breaks the rules at action {refused.at}")
    return _compact(record), position


def rechecked(log: Logged, setup: Setup) -> tuple[Record, Result, Closing]:
    """Plays a device's finished game again, by the server's own rules."""
    record = log.read()
    if record.rules.name != setup.rules:
        raise RecordError("the record's rules are not the setup's")
    return _compact(record), result_of(record, setup), closing_of(record, setup)


def _compact(record: Record) -> Record:
    return Record(record.opening, ActionLog(record.actions), record.notes)

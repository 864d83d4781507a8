"""What the pages show of a finished game."""

from math import ceil
from typing import NamedTuple

from spit.coach.measures import FirstRound, first_round
from spit.coach.timeline import Step, steps_of
from spit.records.causes import Phrase, Unreadable
from spit.records.logged import Logged
from spit.records.read import read_bytes
from spit.records.record import Record
from spit.records.replay import RefusedAction, replay
from spit.records.write import record_json, record_text
from spit.rules.actions import Play
from spit.rules.deal import Deal
from spit.rules.position import Position
from spit.rules.variants import cards_held

MOST_POINTS_CHARTED = 100


class Held(NamedTuple):
    """The cards that each seat held after so many actions."""

    at: int
    cards: tuple[int, int]
    ms: int
    round: int


class Playback(NamedTuple):
    rules: str
    script: str
    """The record as JSON, which the page's engine plays back."""
    length: int
    """How many of the actions are legal."""
    last_round: int
    winner: int | None
    refused: RefusedAction | None
    held: list[Held]


def playback_of(log: Logged, is_sealed: bool) -> Playback:
    steps = list(steps_of(record := log.read()))
    end = steps[-1].after if steps else record.start
    # The steps stop short only at an action that the rules refuse.
    refused = replay(record).refused if len(steps) < len(record.actions) else None
    # A game may end with the next round dealt, and not begun.
    is_only_dealt = end.winner is not None and end.round > record.start.round and not end.opened
    opening = _stand_in_deal(record, steps) if is_sealed else record.opening
    return Playback(
        record.rules.name,
        record_json(Record(opening, record.actions)).replace("<", "\\u003c"),
        len(steps),
        end.round - is_only_dealt,
        end.winner,
        refused,
        _held(record, steps),
    )


def first_round_of(log: Logged) -> FirstRound:
    return first_round(log.read())


def file_of(log: Logged) -> bytes:
    return record_text(log.read()).encode()


def opened(file: bytes) -> bytes | Phrase:
    """A file's record as plain JSON, or else why it cannot be read."""
    try:
        return record_json(read_bytes(file)).encode()
    except Unreadable as error:
        return error.phrase


def _stand_in_deal(record: Record, steps: list[Step]) -> Deal:
    """A daily deal with the cards that never showed put in sorted order, in the same places.

    It plays back just as the real one does, and tells nothing that watching the game did not.
    That holds because a daily deal has no shuffle after the first.
    """
    assert isinstance(record.opening, Deal)
    shown: set[str | None] = set()
    for position in (record.start, *(step.after for step in steps)):
        shown.update(position.tops, *(s.up for side in position.players for s in side.stacks))
    pack = record.opening.pack
    hidden = iter(sorted(set(pack) - shown))
    return Deal(tuple(card if card in shown else next(hidden) for card in pack), record.rules)


def _held(record: Record, steps: list[Step]) -> list[Held]:
    """At the start, at each new deal and at the end. With no rounds, at each card played."""

    def held(at: int, ms: int, position: Position) -> Held:
        return Held(at, (cards_held(position, 0), cards_held(position, 1)), ms, position.round)

    def is_a_point(step: Step) -> bool:
        if record.rules.in_rounds:
            return step.after.round != step.before.round
        return isinstance(step.action, Play)

    charted = [*filter(is_a_point, steps[:-1]), *steps[-1:]]
    *points, last = held(0, 0, record.start), *(held(s.at + 1, s.ms, s.after) for s in charted)
    return [*points[:: max(ceil(len(points) / MOST_POINTS_CHARTED), 1)], last]

"""A record, and the names and limits of its format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from spit.rules.actions import Action, Choose, End, ForcedSpit, Move, Play, Spit, Turn
from spit.rules.deal import Deal, deal
from spit.rules.position import Position
from spit.rules.ruleset import Rules

FORMAT = 1
MAX_BYTES = 5 * 1024 * 1024
MAX_FORM_BYTES = MAX_BYTES + 65_536
"""The largest record, in the form that uploads it."""
MAX_ACTIONS = 100_000

ACTION_TYPES: dict[str, type[Action]] = {
    "spit": Spit,
    "forced-spit": ForcedSpit,
    "play": Play,
    "turn": Turn,
    "move": Move,
    "choose": Choose,
    "end": End,
}


class RecordError(Exception):
    """A record that cannot be read. The message names the place and the cause."""


class Timed(NamedTuple):
    ms: int
    action: Action


class Note(NamedTuple):
    """Something that happened without changing the position."""

    ms: int
    kind: Literal["lost-race", "wrong-tap", "pause"]
    seat: int
    stack: int | None = None
    late_ms: int | None = None


@dataclass(frozen=True, slots=True)
class Record:
    opening: Deal | Position
    """The shuffled pack, or a position to start from."""
    actions: Sequence[Timed] = ()
    notes: Sequence[Note] = ()

    @property
    def rules(self) -> Rules:
        return self.opening.rules

    @property
    def start(self) -> Position:
        return self.opening if isinstance(self.opening, Position) else deal(self.opening)

"""What can be done to a position, and why it may be refused."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

EndReason: TypeAlias = Literal["resigned", "left", "rounds"]


@dataclass(frozen=True, slots=True)
class Spit:
    pass


@dataclass(frozen=True, slots=True)
class ForcedSpit:
    pass


@dataclass(frozen=True, slots=True)
class Play:
    seat: int
    stack: int
    pile: int


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    stack: int


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    stack: int
    to: int


@dataclass(frozen=True, slots=True)
class Choose:
    seat: int
    pile: int


@dataclass(frozen=True, slots=True)
class End:
    winner: int
    reason: EndReason


RaceAction: TypeAlias = Play | Turn | Move
Action: TypeAlias = Spit | ForcedSpit | Play | Turn | Move | Choose | End


class Refusal(StrEnum):
    """When several apply, the first in this list is given."""

    GAME_OVER = "game_over"
    WRONG_PHASE = "wrong_phase"
    NOT_YOUR_CHOICE = "not_your_choice"
    NOT_STUCK = "not_stuck"
    NOTHING_TO_TURN = "nothing_to_turn"
    NO_FACE_UP_CARD = "no_face_up_card"
    NO_SUCH_PILE = "no_such_pile"
    DOES_NOT_FIT = "does_not_fit"

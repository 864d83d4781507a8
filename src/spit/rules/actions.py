"""What can be done to a position, and why it may be refused."""

from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct

EndReason: TypeAlias = Literal["resigned", "left", "rounds"]


class Spit(Struct, frozen=True, gc=False):
    pass


class ForcedSpit(Struct, frozen=True, gc=False):
    pass


class Play(Struct, frozen=True, gc=False):
    seat: int
    stack: int
    pile: int


class Turn(Struct, frozen=True, gc=False):
    seat: int
    stack: int


class Move(Struct, frozen=True, gc=False):
    seat: int
    stack: int
    to: int


class Choose(Struct, frozen=True, gc=False):
    seat: int
    pile: int


class End(Struct, frozen=True, gc=False):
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

"""What is said to a bot's process, and what it answers: one line of JSON each."""

from typing import TypeAlias

from msgspec import Struct

from spit.arena.faults import FaultKind
from spit.rules.actions import Choose, Move, Play
from spit.rules.view import View


class NewGame(Struct, tag=True):
    seat: int
    seed: str
    limit_s: float


class Decide(Struct, tag=True):
    view: View
    seen: list[View]
    limit_s: float


Question: TypeAlias = NewGame | Decide


class Reply(Struct, omit_defaults=True):
    fault: tuple[FaultKind, str] | None = None
    watches: bool = False
    """Whether the bot has a `see` function."""
    play: Play | None = None
    move: Move | None = None
    choose: Choose | None = None
    cpu_ms: float = 0

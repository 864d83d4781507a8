"""The ways in which a bot loses a game without being outplayed, and how each is told."""

import reprlib
import traceback
from pathlib import Path
from typing import Literal, TypeAlias

from spit import api

FaultKind: TypeAlias = Literal["unloadable", "raised", "exited", "hung", "illegal", "stalled"]

_LONGEST_MESSAGE = 300

_brief = reprlib.Repr()
_brief.maxother = 80


class Fault(Exception):
    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(kind, message)
        self.kind: FaultKind = kind
        self.message = message


def described(error: BaseException, file: Path) -> str:
    """The error, and the last line of the bot's own code that led to it."""
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{type(error).__name__}: {error.msg}{_place(error.filename, error.lineno)}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == file.parent]
    text = " ".join(traceback.format_exception_only(error)[0].split())[:_LONGEST_MESSAGE]
    return text + (_place(own[-1].filename, own[-1].lineno) if own else "")


def legal_action(returned: object, view: api.View) -> api.Action:
    if not isinstance(returned, api.Action):
        wanted = "a Play, Move or Choose from spit.api"
        raise Fault("illegal", f"returned {_brief.repr(returned)}, which is not {wanted}")
    if returned not in view.legal:
        raise Fault(
            "illegal", f"returned {_brief.repr(returned)}, but {_objection(returned, view)}"
        )
    # Our own equal action is returned, because the bot's may hold numbers that are not `int`.
    return view.legal[view.legal.index(returned)]


def _objection(action: api.Action, view: api.View) -> str:
    if isinstance(action, api.Choose):
        return "the piles are 0 and 1" if view.choosing else "the round is not over"
    if view.choosing:
        return "the round is over, and it had to choose a pile"
    stacks = view.me.stacks
    named = (action.stack, action.to) if isinstance(action, api.Move) else (action.stack,)
    if any(stack not in range(len(stacks)) for stack in named):
        return f"the stacks are 0 to {len(stacks) - 1}"
    card = stacks[int(action.stack)].top
    if card is None:
        return "that stack shows no card"
    if isinstance(action, api.Move):
        return f"{card} may not be moved there"
    if action.pile not in (0, 1):
        return "the piles are 0 and 1"
    return f"{card} does not fit on {view.piles[int(action.pile)].top or 'an empty place'}"


def _place(file: str | None, line: int | None) -> str:
    return f" ({Path(file or '').name}, line {line})"

"""The process in which a bot runs: python -m spit.arena.runner FILE. It is only ever sent views."""

import faulthandler
import inspect
import os
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import process_time
from types import CodeType, ModuleType
from typing import BinaryIO, NamedTuple

import msgspec

from spit import api
from spit.api._translation import own_action, public_view
from spit.arena.faults import Fault, described, legal_action
from spit.arena.process import Decide, NewGame, Question, Reply
from spit.records.text import decoded
from spit.rules.actions import Move, Play

LARGEST_FILE_BYTES = 5_000_000

_TIME_TO_EXIT_S = 2
_MODULE = "__bot__"


class Functions(NamedTuple):
    act: Callable[[api.View], object]
    see: Callable[[api.View], object] | None


def compiled(file: Path) -> CodeType:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise Fault("unloadable", f"cannot be read: {error.strerror}") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise Fault("unloadable", "is larger than the limit of 5 MB")
    try:
        return compile(decoded(data), str(file), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Fault("unloadable", f"is not valid Python: {described(error, file)}") from None


def started(code: CodeType, file: Path) -> Functions:
    """Runs the bot's code in a new module, so that its variables last for one game."""
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(file)
    try:
        exec(code, vars(module))
    except BaseException as error:
        raise Fault("unloadable", f"failed to load: {described(error, file)}") from None
    act, see = getattr(module, "act", None), getattr(module, "see", None)
    if not callable(act):
        raise Fault("unloadable", "has no function act(view)")
    if inspect.iscoroutinefunction(act) or inspect.iscoroutinefunction(see):
        raise Fault("unloadable", "must define act and see with def, not async def")
    return Functions(act, see if callable(see) else None)


class Runner:
    _bot: Functions
    _seat: int

    def __init__(self, file: Path) -> None:
        self._file = file
        self._code: CodeType | None = None

    def reply_to(self, question: Question) -> Reply:
        try:
            if isinstance(question, NewGame):
                return self._start(question)
            return self._decide(question)
        except Fault as fault:
            return Reply((fault.kind, fault.message))
        except BaseException as error:
            text = described(error, self._file)
            if isinstance(error, SystemExit):
                return Reply(("exited", f"exited: {text}"))
            return Reply(("raised", f"raised {text}"))

    def _start(self, game: NewGame) -> Reply:
        random.seed(game.seed)
        self._code = self._code or compiled(self._file)
        self._bot, self._seat = started(self._code, self._file), game.seat
        return Reply(watches=self._bot.see is not None)

    def _decide(self, question: Decide) -> Reply:
        (act, see), seat = self._bot, self._seat
        seen = [public_view(view, seat, to_act=False) for view in question.seen]
        view = public_view(question.view, seat, to_act=True)
        began = process_time()
        if see:
            for earlier in seen:
                see(earlier)
        returned = act(view)
        cpu_ms = 1000 * (process_time() - began)
        match own_action(legal_action(returned, view), seat):
            case Play() as play:
                return Reply(play=play, cpu_ms=cpu_ms)
            case Move() as move:
                return Reply(move=move, cpu_ms=cpu_ms)
            case choose:
                return Reply(choose=choose, cpu_ms=cpu_ms)


def main(file: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    questions, replies = _private_pipes()
    # The bot's folder goes last, so that a random.py beside it cannot hide the standard one.
    sys.path.append(str(file.parent))
    sys.argv = [str(file)]
    runner, decode = Runner(file), msgspec.json.Decoder(Question).decode
    with suppress(BrokenPipeError):
        for line in questions:
            question = decode(line)
            # This timer needs nothing of the interpreter, so it also ends a loop inside C code.
            faulthandler.dump_traceback_later(question.limit_s, exit=True, file=replies)
            reply = runner.reply_to(question)
            faulthandler.cancel_dump_traceback_later()
            replies.write(msgspec.json.encode(reply) + b"\n")
    faulthandler.dump_traceback_later(_TIME_TO_EXIT_S, exit=True, file=replies)


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Takes standard input and output for the arena. The bot's prints go to standard error."""
    questions, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if hasattr(os, "register_at_fork"):
        # A child that kept the pipe open would hide this process's death.
        os.register_at_fork(after_in_child=replies.close)
    return questions, replies


if __name__ == "__main__":
    main(Path(sys.argv[1]))

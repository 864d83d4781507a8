"""A bot's file, run in a process of its own, so that nothing it does can stop the arena.

Each question and each reply is one line of JSON. The other end is runner.py.
"""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import msgspec
from msgspec import Struct

from spit.arena.faults import Fault, FaultKind
from spit.rules.actions import Choose, Move, Play
from spit.rules.view import View

LOADING_LIMIT_S = 30

_TIME_TO_EXIT_S = 3
_FRAME = re.compile(r'File "(.*)", line (\d+)')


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


_decode = msgspec.json.Decoder(Reply).decode


class BotProcess:
    """A bot's process. It starts when it is first asked something, and again if it has died."""

    def __init__(self, file: Path, limit_s: float) -> None:
        self._file = file.absolute()
        self._limit_s = limit_s
        self._process: subprocess.Popen[bytes] | None = None

    def new_game(self, seat: int, seed: str) -> Reply:
        return self._ask(NewGame(seat, seed, max(LOADING_LIMIT_S, self._limit_s)))

    def decide(self, view: View, seen: list[View]) -> Reply:
        return self._ask(Decide(view, seen, self._limit_s))

    def close(self) -> bytes:
        """Ends the process, and gives whatever it wrote last."""
        process, self._process = self._process, None
        if process is None:
            return b""
        try:
            return process.communicate(timeout=_TIME_TO_EXIT_S)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            return process.communicate()[0]

    def _ask(self, question: Question) -> Reply:
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.write(msgspec.json.encode(question) + b"\n")
            process.stdin.flush()
        line = process.stdout.readline()
        if line.startswith(b"Timeout"):
            place = self._place_in(process.stdout.read())
            self.close()
            doing = "load" if isinstance(question, NewGame) else "answer"
            raise Fault("hung", f"took over {question.limit_s:g} s to {doing}{place}")
        try:
            reply = _decode(line)
        except msgspec.DecodeError:
            self.close()
            raise Fault("exited", f"ended its process, with code {process.returncode}") from None
        if reply.fault:
            raise Fault(*reply.fault)
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "spit.arena.runner", str(self._file)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A fixed hash seed makes a bot that iterates over a set play the same in every run.
            env={"PYTHONHASHSEED": "0", **os.environ},
        )

    def _place_in(self, traceback: bytes) -> str:
        """The bot's line in a `faulthandler` traceback, which is in ASCII and innermost first."""
        own = str(self._file).encode("ascii", "backslashreplace").decode()
        for file, line in _FRAME.findall(traceback.decode(errors="replace")):
            if file == own:
                return f" ({self._file.name}, line {line})"
        return ""

"""Who can play in the arena: a bot's file, or a built-in player. All keep the same pace."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from spit.arena.faults import Fault
from spit.arena.process import BotProcess, Reply
from spit.bots.bot import Bot
from spit.bots.levels import HIGHEST, LOWEST, PRESETS, Skill, skill_at
from spit.rules.actions import Move, Play
from spit.rules.view import View

ANY_LEGAL_PLAY = "random"
MOST_IDLE_ACTIONS = 500


class Contender(NamedTuple):
    name: str
    source: Path | Skill


class Forfeit(Exception):
    def __init__(self, seat: int, fault: Fault) -> None:
        super().__init__(seat, fault)
        self.seat, self.fault = seat, fault


def contender_named(name: str) -> Contender:
    """The contender for a file, level or preset. Raises `ValueError`, with the reason, if none."""
    if name.lower() == ANY_LEGAL_PLAY:
        return Contender(ANY_LEGAL_PLAY, replace(skill_at(LOWEST), eye_error=0))
    if name.lower() in PRESETS:
        return Contender(name.lower(), skill_at(PRESETS[name.lower()]))
    if name.replace(".", "", 1).isdecimal():
        if not LOWEST <= (level := float(name)) <= HIGHEST:
            raise ValueError(f"{name} is no level: they run from {LOWEST} to {HIGHEST}")
        return Contender(f"level {level:g}", skill_at(level))
    try:
        if Path(name).is_file():
            return Contender(name, Path(name))
    except OSError as error:
        raise ValueError(f"{name}: {error.strerror}") from None
    known = ", ".join((ANY_LEGAL_PLAY, *PRESETS))
    raise ValueError(f"{name} is not a file, a level from {LOWEST} to {HIGHEST}, or one of {known}")


class ReadyContender:
    """A contender that is ready to play game after game. Close it afterwards."""

    def __init__(self, contender: Contender, pace: float, limit_s: float) -> None:
        source = contender.source
        self._skill = skill_at(pace)
        self._process = BotProcess(source, limit_s) if isinstance(source, Path) else None
        if isinstance(source, Skill):
            self._skill = replace(source, pace_ms=self._skill.pace_ms)

    def bot(self, seat: int, seed: str) -> Bot:
        """A bot for one game. A faulty file raises `Forfeit`, here or when the bot next looks."""
        if self._process:
            return FileBot(seat, self._skill, seed, self._process)
        return Bot(seat, self._skill, Random(seed))

    def close(self) -> None:
        if self._process:
            self._process.close()


class FileBot(Bot):
    """A user's bot. Its file says what to do, and the computer's own timing says when."""

    def __init__(self, seat: int, skill: Skill, seed: str, process: BotProcess) -> None:
        super().__init__(seat, skill, Random(seed))
        self.decisions = 0
        self.cpu_ms = 0.0
        self._process = process
        self._seen: list[View] = []
        self._last: View | None = None
        self._idle_actions = 0
        try:
            self._watches = process.new_game(seat, f"{seed}/bot").watches
        except Fault as fault:
            raise Forfeit(seat, fault) from None

    def see(self, view: View) -> None:
        last, self._last = self._last, view
        if last and last.piles != view.piles:
            self._idle_actions = 0
        if self._watches and view != last:
            self._seen.append(view)

    def pick(self, view: View, plays: list[Play], moves: list[Move]) -> Play | Move:
        reply = self._ask(view)
        action = reply.play or reply.move
        assert action is not None
        return action

    def pick_pile(self, view: View) -> int:
        choice = self._ask(view).choose
        assert choice is not None
        return choice.pile

    def _ask(self, view: View) -> Reply:
        self._idle_actions += 1
        if self._idle_actions > MOST_IDLE_ACTIONS:
            message = f"moved cards about {MOST_IDLE_ACTIONS} times without playing one"
            raise Forfeit(self.seat, Fault("stalled", message))
        seen, self._seen = self._seen, []
        try:
            reply = self._process.decide(view, seen)
        except Fault as fault:
            raise Forfeit(self.seat, fault) from None
        self.decisions += 1
        self.cpu_ms += reply.cpu_ms
        return reply

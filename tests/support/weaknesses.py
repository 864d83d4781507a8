"""Simulated players with one planted weakness each, or none, to prove the coach on."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import ClassVar

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.coach.findings import Kind
from spit.coach.lines import TooWide
from spit.coach.runs import prospect
from spit.rules.actions import Move, Play
from spit.rules.view import View


class Sound(Bot):
    """No weakness, but not perfect: it remembers no card, and one choice in ten is at random."""

    weakness: ClassVar[Kind | None] = None
    ranks: ClassVar[str] = ""

    def __init__(self, seat: int, level: float, random: Random) -> None:
        super().__init__(seat, replace(skill_at(level), foresight=0.9, eye_error=0.1), random)

    def look(self, view: View, now: float) -> None:
        earlier = self.intent
        super().look(view, now)
        intent = self.intent
        if intent and intent is not earlier and isinstance(intent.action, Play | Move):
            delay = (intent.due - now) * self.slowness(view, intent.action)
            self.intent = intent._replace(due=now + delay)

    def think_ahead(self, view: View, plays: list[Play], moves: list[Move]) -> Play | Move:
        if plays:
            with suppress(TooWide):
                return max(
                    plays, key=lambda p: prospect(view, p).worth + self._random.random() / 100
                )
            return plays[0]
        stacks = view.sides[self.seat].stacks

        def digs_deepest(move: Move) -> tuple[bool, int, bool, int]:
            source = stacks[move.stack]
            return (source.down > 0, -len(source.up), bool(stacks[move.to].up), source.down)

        return max(moves, key=digs_deepest)

    def slowness(self, view: View, action: Play | Move) -> float:
        """How many times longer than usual `action` takes."""
        return 1

    def _rank(self, view: View, action: Play | Move) -> str:
        return view.sides[self.seat].stacks[action.stack].up[-1][0]


class Uneven(Sound):
    """No weakness either, but its times scatter far more than the computer's."""

    def slowness(self, view: View, action: Play | Move) -> float:
        return self._random.lognormvariate(0, 0.35)


class MissesPlays(Sound):
    weakness = "missed_play"

    def slowness(self, view: View, action: Play | Move) -> float:
        overlooks = isinstance(action, Play) and self._random.random() < 0.2
        return self._random.uniform(3, 6) if overlooks else 1


class LosesRaces(Sound):
    """Once its hand is on the way, it does not see that the pile has changed."""

    weakness = "lost_race"

    def look(self, view: View, now: float) -> None:
        intent = self.intent
        playing = view.chooser is None and intent and isinstance(intent.action, Play)
        if not (intent and playing and intent.due - now < min(self.skill.pace_ms / 2, 800)):
            super().look(view, now)


class OverlooksMerges(Sound):
    weakness: ClassVar[Kind] = "unused_merge"

    def slowness(self, view: View, action: Play | Move) -> float:
        if not isinstance(action, Move):
            return 1
        merges = bool(view.sides[self.seat].stacks[action.to].up)
        return self._random.uniform(1.5, 3.5) if merges == (self.weakness == "unused_merge") else 1


class OverlooksGaps(OverlooksMerges):
    weakness = "unused_gap"


class SlowAtTheWrap(Sound):
    weakness = "slow_rank"
    ranks = "KA2"

    def slowness(self, view: View, action: Play | Move) -> float:
        top = view.piles[action.pile].top if isinstance(action, Play) else None
        return 2.5 if top and "A" in (top[0], self._rank(view, action)) else 1


class SlowAtSevens(Sound):
    weakness = "slow_rank"
    ranks = "7"

    def slowness(self, view: View, action: Play | Move) -> float:
        return 2.5 if isinstance(action, Play) and self._rank(view, action) == "7" else 1


class CutsRunsShort(Sound):
    """Most of the time it gets rid of the card that leads nowhere first."""

    weakness: ClassVar[Kind] = "shorter_run"
    how_often = 0.8

    def pick(self, view: View, plays: list[Play], moves: list[Move]) -> Play | Move:
        if plays and self._random.random() < self.how_often:
            least = min(prospect(view, play).run for play in plays)
            plays = [play for play in plays if prospect(view, play).run == least]
        return super().pick(view, plays, moves)


class FeedsTheOpponent(CutsRunsShort):
    """Among its best runs, it mostly starts with the card that suits the opponent."""

    weakness = "opened_run"

    def pick(self, view: View, plays: list[Play], moves: list[Move]) -> Play | Move:
        if not plays or self._random.random() >= self.how_often:
            return Sound.pick(self, view, plays, moves)
        merits = {play: ((one := prospect(view, play)).run, one.their_run) for play in plays}
        best = max(merits.values())
        return Sound.pick(self, view, [play for play in plays if merits[play] == best], moves)


class AlwaysFeedsTheOpponent(FeedsTheOpponent):
    how_often = 1.0


class TakesTheLargerPile(Sound):
    """It has the rule backwards."""

    weakness = "larger_pile"

    def pick_pile(self, view: View) -> int:
        return 1 - super().pick_pile(view)


WITHOUT_WEAKNESS = (Sound, Uneven)
WITH_WEAKNESS = (
    MissesPlays,
    LosesRaces,
    OverlooksMerges,
    OverlooksGaps,
    CutsRunsShort,
    FeedsTheOpponent,
    AlwaysFeedsTheOpponent,
    SlowAtTheWrap,
    SlowAtSevens,
    TakesTheLargerPile,
)

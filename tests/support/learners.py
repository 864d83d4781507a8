"""Simulated people who play the computer, game after game, at the level that auto level sets."""

from dataclasses import dataclass, replace
from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.coach.auto_level import PastGame, next_level
from spit.records.record import Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.sim.game import run
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table
from tests.support.coaching import measures
from tests.support.weaknesses import Sound

_FORM_IN_LEVELS = 0.3
"""Nobody plays equally fast every game."""


@dataclass(frozen=True, slots=True)
class Learner:
    level: float
    """The level whose pace they have in their first game."""
    gain: float = 0
    """How many levels quicker they get with each game."""
    foresight: float | None = None
    """In place of that level's own."""
    habit: type[Sound] | None = None

    def bot(self, game: int, random: Random) -> Bot:
        level = self.level + self.gain * game + random.gauss(0, _FORM_IN_LEVELS)
        if self.habit:
            return self.habit(0, level, random)
        skill = skill_at(level)
        foresight = skill.foresight if self.foresight is None else self.foresight
        return Bot(0, replace(skill, foresight=foresight), random)


def against_computer(
    player: Bot, level: float, seed: str, rules: str = "spit", rounds: int | None = None
) -> Game:
    setup = Setup(rules=rules, rounds=rounds)
    table = Table(Game(Record(shuffled(Random(seed), rules_named(rules))), setup))
    opponent = Bot(1 - player.seat, skill_at(level), Random(f"{seed}/computer"))
    bots = sorted((player, opponent), key=lambda bot: bot.seat)
    run(table, [Computer(bot.seat, bot) for bot in bots])
    return table.game


def career(learner: Learner, games: int, seed: str) -> list[PastGame]:
    history: list[PastGame] = []
    for index in range(games):
        level = next_level(history)
        player = learner.bot(index, Random(f"{seed}/{index}/player"))
        game = against_computer(player, level, f"{seed}/{index}")
        won, pace_ms = game.position.winner == 0, measures(game.record, 0).pace_ms
        history.append(PastGame(level, won, pace_ms, on_auto=True))
    return history

"""Seeded games with illegal actions mixed in, to compare the rules. games.js is the other half."""

from functools import cache
from hashlib import sha1
from itertools import accumulate
from random import Random
from typing import NamedTuple

from spit.records.record import Record, Timed
from spit.records.write import record_value
from spit.rules.actions import Action, Choose, End, ForcedSpit, Move, Play, Refusal, Spit, Turn
from spit.rules.deal import Deal, deal, shuffled
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.rules.position import PILES, SEATS, Position
from spit.rules.race import is_stuck
from tests.support.engine.port import ENGINE, Mismatch, ask, require_same
from tests.support.rule_sets import EVERY_RULE_SET

MOST_STEPS = 3000
_AT_RANDOM = 0.15
"""The share of actions that are picked with no regard for the position."""
_LEADS = (0.5, 0.8, 0.9, *[1] * 9)
"""How often the quicker seat acts first. Most games are uneven, since those end sooner."""


class Playout(NamedTuple):
    name: str
    deal: Deal
    actions: list[Action]
    outcomes: list[Position | Refusal]

    @property
    def record(self):
        """The record of the actions that were accepted."""
        steps = enumerate(zip(self.actions, self.outcomes, strict=True))
        timed = [Timed(ms, action) for ms, (action, after) in steps if isinstance(after, Position)]
        return Record(self.deal, timed)

    @property
    def positions(self):
        return [each for each in self.outcomes if isinstance(each, Position)]


def playout(number, rules=None):
    """Game `number`. Unless it is given rules, the numbers take turns through every set."""
    rules = rules_named(rules or EVERY_RULE_SET[number % len(EVERY_RULE_SET)])
    random = Random(number)
    game = Playout(f"game {number} ({rules.name})", shuffled(random, rules), [], [])
    position, anything = deal(game.deal), _every_action(rules.stack_count)
    quicker, lead = random.choice(SEATS), random.choice(_LEADS)
    resigns_at = random.randrange(200) if random.random() < 0.03 else None
    for step in range(MOST_STEPS):
        is_over = position.winner is not None
        if step == resigns_at:
            action = End(random.choice(SEATS), "resigned")
        elif is_over or random.random() < _AT_RANDOM:
            action = random.choice(anything)
        else:
            action = _sensible(position, quicker ^ (random.random() > lead), random)
        after = apply(position, action)
        game.actions.append(action)
        game.outcomes.append(after)
        if is_over:
            break
        position = after if isinstance(after, Position) else position
    return game


def playout_of(name, dealt, actions):
    """A game with these actions, all of which are legal."""
    return Playout(name, dealt, actions, list(accumulate(actions, apply, initial=deal(dealt)))[1:])


def compare_rules(games, engine=ENGINE):
    """Compares a digest of each game, and then the steps of one that differs."""
    questions = [
        record_value(Record(game.deal, [Timed(0, action) for action in game.actions]))
        for game in games
    ]
    digests = ask("digestOfSteps", questions, engine)
    for game, question, digest in zip(games, questions, digests, strict=True):
        steps = [_spelt(outcome) for outcome in game.outcomes]
        if digest == sha1("\n".join(steps).encode()).hexdigest():
            continue
        (answer,) = ask("steps", [question], engine)
        for step, (action, *both) in enumerate(zip(game.actions, steps, answer, strict=True)):
            require_same(*both, f"{game.name}, step {step}, {action},")
        raise Mismatch(f"{game.name}: the digests differ, though the steps do not")


@cache
def _every_action(stack_count):
    stacks = range(stack_count)
    return [
        *[Spit()] * 6,
        *[ForcedSpit()] * 2,
        *(Choose(seat, pile) for seat in SEATS for pile in PILES),
        *(Turn(seat, stack) for seat in SEATS for stack in stacks),
        *(Play(seat, stack, pile) for seat in SEATS for stack in stacks for pile in PILES),
        *(Move(seat, stack, to) for seat in SEATS for stack in stacks for to in stacks),
    ]


def _sensible(position, seat, random):
    """An action that gets the game on: this seat's if it has one, or else the other's."""
    if position.chooser is not None:
        thinner = int(len(position.piles[1]) < len(position.piles[0]))
        return Choose(seat, thinner) if random.random() < 0.9 else Choose(1 - seat, thinner)
    if not position.racing:
        return Spit()
    if is_stuck(position, seat):
        seat = 1 - seat
        if is_stuck(position, seat):
            return Spit()
        if random.random() < 0.2:
            return ForcedSpit()
    player, takes = position.players[seat], position.rules.takes
    wanted = [takes[top] if top else () for top in position.tops]
    for index, stack in enumerate(player.stacks):
        if not stack.up and (stack.down or player.draw):
            return Turn(seat, index)
        for pile in PILES:
            if stack.up and stack.up[-1] in wanted[pile]:
                return Play(seat, index, pile)
    return _some_move(player.stacks, seat, random)


def _some_move(stacks, seat, random):
    moves = [
        (index, to)
        for index, stack in enumerate(stacks)
        if (up := stack.up)
        for to, target in enumerate(stacks)
        if to != index and (target.up[-1][0] == up[-1][0] if target.up else not target.down)
    ]
    uncovering = [move for move in moves if stacks[move[0]].down]
    return Move(seat, *random.choice(uncovering if uncovering and random.random() < 0.9 else moves))


def _spelt(outcome):
    """A refusal, or all of a position and who is stuck in it, as one line."""
    if isinstance(outcome, Refusal):
        return outcome.value
    runs = []
    for player in outcome.players:
        for stack in player.stacks:
            runs += (stack.down, stack.up)
        runs += (player.deck, player.draw)
    cards = "|".join(map("".join, (*runs, *outcome.piles)))
    stuck = f"{is_stuck(outcome, 0):d}{is_stuck(outcome, 1):d}"
    facts = f"round {outcome.round} chooser {outcome.chooser} winner {outcome.winner}"
    return f"{facts} stuck {stuck} {cards}"

"""Where every card lies.

Positions, views and actions are msgspec structs, which a move makes and reads faster than it would
named tuples or dataclasses. None can be part of a cycle, so the garbage collector leaves them out.
"""

from msgspec import Struct
from msgspec.structs import replace

from spit.rules.cards import Card, Cards
from spit.rules.ruleset import CLASSIC, Rules

SEATS = (0, 1)
PILES = (0, 1)


class Stack(Struct, frozen=True, gc=False):
    down: Cards = ()
    up: Cards = ()


_EMPTY = Stack()


class Player(Struct, frozen=True, gc=False):
    stacks: tuple[Stack, ...]
    deck: Cards
    """What the player spits from."""
    draw: Cards = ()
    """What refills an empty stack. Only Speed has any."""

    @property
    def stacked(self) -> Cards:
        """The stacks' cards, left to right, each stack from bottom to top."""
        cards: Cards = ()
        for stack in self.stacks:
            cards += stack.down + stack.up
        return cards

    @property
    def to_play(self) -> Cards:
        """What stands between the player and finishing the race."""
        return self.stacked + self.draw

    @property
    def has_finished(self) -> bool:
        """Whether the player has nothing left to play in this round."""
        return self.stacks.count(_EMPTY) == len(self.stacks) and not self.draw

    @property
    def cards(self) -> Cards:
        return self.to_play + self.deck

    def with_stack(self, index: int, stack: Stack) -> "Player":
        stacks = [*self.stacks]
        stacks[index] = stack
        return Player(tuple(stacks), self.deck, self.draw)


class Position(Struct, frozen=True, gc=False):
    round: int
    players: tuple[Player, Player]
    piles: tuple[Cards, Cards] = ((), ())
    chooser: int | None = None
    winner: int | None = None
    rules: Rules = CLASSIC
    seed: str = ""
    """What fixes every later shuffle. It is as secret as a face-down card."""

    @property
    def opened(self) -> bool:
        """Whether the round has had its first spit."""
        return bool(self.piles[0] or self.piles[1])

    @property
    def racing(self) -> bool:
        """Whether cards may be played: the round has opened, and nobody has finished it."""
        return self.chooser is None and self.winner is None and self.piles != ((), ())

    @property
    def has_two_piles(self) -> bool:
        return bool(self.piles[0] and self.piles[1])

    @property
    def decks_are_empty(self) -> bool:
        return not self.players[0].deck and not self.players[1].deck

    @property
    def leader(self) -> int | None:
        """Who counts as having finished if the race is blocked; nobody on a tie."""
        first, second = (len(player.to_play) for player in self.players)
        return None if first == second else int(second < first)

    @property
    def tops(self) -> tuple[Card | None, Card | None]:
        first, second = self.piles
        return (first[-1] if first else None, second[-1] if second else None)

    @property
    def cards(self) -> Cards:
        return self.players[0].cards + self.players[1].cards + self.piles[0] + self.piles[1]

    def next_round(self, players: tuple[Player, Player]) -> "Position":
        """The start of the next round, with these newly dealt players and no piles."""
        return Position(self.round + 1, players, rules=self.rules, seed=self.seed)

    def with_player(self, seat: int, player: Player) -> "Position":
        players = (player, self.players[1]) if seat == 0 else (self.players[0], player)
        return replace(self, players=players)

    def with_card_on(self, pile: int, card: Card) -> "Position":
        first, second = self.piles
        piles = ((*first, card), second) if pile == 0 else (first, (*second, card))
        return replace(self, piles=piles)

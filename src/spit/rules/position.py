"""Where every card lies."""

from typing import NamedTuple

from spit.rules.cards import Card, Cards

SEATS = (0, 1)
PILES = (0, 1)
STACK_COUNT = 5


class Stack(NamedTuple):
    down: Cards = ()
    up: Cards = ()


class Player(NamedTuple):
    stacks: tuple[Stack, ...]
    deck: Cards

    @property
    def stacked(self) -> Cards:
        """The stacks' cards, left to right, each stack from bottom to top."""
        cards: Cards = ()
        for down, up in self.stacks:
            cards += down + up
        return cards

    @property
    def cards(self) -> Cards:
        return self.stacked + self.deck

    def with_stack(self, index: int, stack: Stack) -> "Player":
        return Player((*self.stacks[:index], stack, *self.stacks[index + 1 :]), self.deck)


class Position(NamedTuple):
    round: int
    players: tuple[Player, Player]
    piles: tuple[Cards, Cards] = ((), ())
    chooser: int | None = None
    winner: int | None = None

    @property
    def opened(self) -> bool:
        """Whether the round has had its first spit."""
        return bool(self.piles[0] or self.piles[1])

    @property
    def racing(self) -> bool:
        return self.chooser is None and self.winner is None and self.opened

    @property
    def has_two_piles(self) -> bool:
        return bool(self.piles[0] and self.piles[1])

    @property
    def tops(self) -> tuple[Card | None, Card | None]:
        first, second = self.piles
        return (first[-1] if first else None, second[-1] if second else None)

    @property
    def cards(self) -> Cards:
        return self.players[0].cards + self.players[1].cards + self.piles[0] + self.piles[1]

    def from_the_other_side(self) -> "Position":
        """The same game with the seats, and so their piles, changed over."""
        chooser, winner = (
            None if seat is None else 1 - seat for seat in (self.chooser, self.winner)
        )
        return Position(
            self.round, (self.players[1], self.players[0]), self.piles[::-1], chooser, winner
        )

    def with_player(self, seat: int, player: Player) -> "Position":
        players = (player, self.players[1]) if seat == 0 else (self.players[0], player)
        return Position(self.round, players, self.piles, self.chooser, self.winner)

    def with_card_on(self, pile: int, card: Card) -> "Position":
        first, second = self.piles
        piles = ((*first, card), second) if pile == 0 else (first, (*second, card))
        return Position(self.round, self.players, piles, self.chooser, self.winner)

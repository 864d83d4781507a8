"""The two games, Spit and Speed. Their race is the same; they differ in how it begins and ends."""

from collections.abc import Callable
from typing import NamedTuple

from spit.rules import rounds, speed
from spit.rules.cards import Cards
from spit.rules.position import Player, Position
from spit.rules.ruleset import Rules


class Variant(NamedTuple):
    share_out: Callable[[Cards, Rules], tuple[Player, Player]]
    finish: Callable[[Position, int], Position]
    """What follows when a seat has played the last of its stacks."""
    out_of_decks: Callable[[Position], Position]
    """What follows when a spit is due and both decks are empty."""
    held: Callable[[Player], Cards]
    """What a player has to be rid of to win the game."""


VARIANTS = {
    "spit": Variant(
        rounds.share_out, rounds.finish, rounds.end_blocked, lambda player: player.cards
    ),
    "speed": Variant(
        speed.share_out, speed.finish, speed.renew_decks, lambda player: player.to_play
    ),
}


def cards_held(position: Position, seat: int) -> int:
    return len(VARIANTS[position.rules.game].held(position.players[seat]))

"""Speed. The stacks are the places of a hand, and the decks are the side stacks."""

from msgspec.structs import replace

from spit.rules import race
from spit.rules.cards import Cards, reshuffled
from spit.rules.position import Player, Position, Stack
from spit.rules.ruleset import Rules

SIDE_CARDS = 6
"""A side stack of five, under the single card that starts its pile."""


def share_out(pack: Cards, rules: Rules) -> tuple[Player, Player]:
    first, second = rules.shares(pack)
    return _lay_out(first, rules), _lay_out(second, rules)


def finish(position: Position, seat: int) -> Position:
    return replace(position, winner=seat)


def renew_decks(position: Position) -> Position:
    """The piles are shuffled into two new side stacks, and a card of each is turned."""
    middle = reshuffled(position.piles[0] + position.piles[1], position.seed)
    if _is_dead(position, middle):
        return _end_blocked(position)
    half = len(middle) // 2
    first, second = position.players
    players = (replace(first, deck=middle[:half]), replace(second, deck=middle[half:]))
    return race.spit(replace(position, players=players, piles=((), ())))


def _lay_out(cards: Cards, rules: Rules) -> Player:
    """From the top: the hand, the draw pile, the side stack."""
    hand = cards[-rules.stack_count :][::-1]
    draw = cards[SIDE_CARDS : -rules.stack_count]
    return Player(tuple(Stack(up=(card,)) for card in hand), cards[:SIDE_CARDS], draw)


def _is_dead(position: Position, middle: Cards) -> bool:
    """No card of the middle takes any card in a hand, so no shuffle can help."""
    if not middle:
        return True
    hands = position.players[0].stacked + position.players[1].stacked
    takes = position.rules.takes
    return race.both_stuck(position) and all(takes[card].isdisjoint(hands) for card in middle)


def _end_blocked(position: Position) -> Position:
    if position.leader is not None:
        return finish(position, position.leader)
    pack = reshuffled(position.cards, position.seed)
    return position.next_round(share_out(pack, position.rules))

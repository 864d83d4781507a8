"""How a round opens and how it ends."""

from spit.rules.actions import Choose, Refusal
from spit.rules.cards import Cards
from spit.rules.deal import lay_out
from spit.rules.position import SEATS, Player, Position
from spit.rules.stuck import both_stuck


def spit(position: Position, *, forced: bool) -> Position | Refusal:
    if position.chooser is not None:
        return Refusal.WRONG_PHASE
    if position.opened and not forced and not both_stuck(position):
        return Refusal.NOT_STUCK
    if decks_are_empty(position):
        return _end_blocked(position)
    for seat in SEATS:
        stacks, deck = position.players[seat]
        if deck:
            position = position.with_player(seat, Player(stacks, deck[:-1]))
            position = position.with_card_on(seat, deck[-1])
    return position


def choose(position: Position, action: Choose) -> Position | Refusal:
    if position.chooser is None:
        return Refusal.WRONG_PHASE
    if position.chooser != action.seat:
        return Refusal.NOT_YOUR_CHOICE
    first, second = position.piles
    return _redeal(position, (first, second) if action.pile == action.seat else (second, first))


def finish(position: Position, seat: int) -> Position:
    """End the round because `seat` has emptied their stacks."""
    if not position.has_two_piles and not position.players[seat].deck:
        return position._replace(winner=seat)
    return _share_piles(position, seat)


def decks_are_empty(position: Position) -> bool:
    return not position.players[0].deck and not position.players[1].deck


def blocked_finisher(position: Position) -> int | None:
    """Who counts as having finished a blocked round; nobody on a tie."""
    first, second = (len(player.stacked) for player in position.players)
    return None if first == second else int(second < first)


def _end_blocked(position: Position) -> Position:
    finisher = blocked_finisher(position)
    if finisher is None:
        return _redeal(position, position.piles)
    return _share_piles(position, finisher)


def _share_piles(position: Position, finisher: int) -> Position:
    if position.has_two_piles:
        return position._replace(chooser=finisher)
    only_pile = position.piles[0] + position.piles[1]
    return _redeal(position, ((), only_pile) if finisher == 0 else (only_pile, ()))


def _redeal(position: Position, taken: tuple[Cards, Cards]) -> Position:
    """Nothing is shuffled: the pile taken goes on top, so it is dealt first."""
    first, second = position.players
    return Position(
        position.round + 1, (lay_out(first.cards + taken[0]), lay_out(second.cards + taken[1]))
    )

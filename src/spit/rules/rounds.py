"""Spit's rounds: how one is dealt, how it ends, and who wins a short match of them."""

from msgspec.structs import replace

from spit.rules.actions import Choose, Refusal
from spit.rules.cards import Cards, reshuffled
from spit.rules.position import Player, Position, Stack
from spit.rules.ruleset import CLASSIC, Rules

SHORT_MATCH_ROUNDS = 3


def share_out(pack: Cards, rules: Rules) -> tuple[Player, Player]:
    first, second = rules.shares(pack)
    return lay_out(first, rules), lay_out(second, rules)


def lay_out(cards: Cards, rules: Rules = CLASSIC) -> Player:
    """Deal from the top, one whole stack after another. What is left is the deck."""
    stacks = []
    for size in range(1, rules.stack_count + 1):
        cards, dealt = cards[:-size], cards[-size:][::-1]
        stacks.append(Stack(down=dealt[:-1], up=dealt[-1:]))
    return Player(tuple(stacks), deck=cards)


def choose(position: Position, action: Choose) -> Position | Refusal:
    if position.chooser is None:
        return Refusal.WRONG_PHASE
    if position.chooser != action.seat and not position.rules.either_chooses:
        return Refusal.NOT_YOUR_CHOICE
    first, second = position.piles
    return _redeal(position, (first, second) if action.pile == action.seat else (second, first))


def finish(position: Position, seat: int) -> Position:
    """Ends the round, or the game, for a seat that has emptied its stacks."""
    if not position.has_two_piles and not position.players[seat].deck:
        return replace(position, winner=seat)
    return _share_piles(position, seat)


def end_blocked(position: Position) -> Position:
    """Ends a round in which a spit is due and nobody has a deck."""
    if position.leader is None:
        return _redeal(position, position.piles)
    return _share_piles(position, position.leader)


def _share_piles(position: Position, finisher: int) -> Position:
    if position.has_two_piles:
        return replace(position, chooser=finisher)
    only_pile = position.piles[0] + position.piles[1]
    return _redeal(position, ((), only_pile) if finisher == 0 else (only_pile, ()))


def _redeal(position: Position, taken: tuple[Cards, Cards]) -> Position:
    """Deals the next round. The pile taken goes on top, so without a shuffle it comes first."""
    rules = position.rules
    hands = [player.cards + pile for player, pile in zip(position.players, taken, strict=True)]
    if rules.shuffles:
        hands = [reshuffled(cards, position.seed) for cards in hands]
    return position.next_round((lay_out(hands[0], rules), lay_out(hands[1], rules)))


def match_winner(position: Position, rounds: int) -> int | None:
    """Who has won a match of `rounds` rounds, in a freshly dealt position. A tie plays on."""
    first, second = (len(player.cards) for player in position.players)
    if position.round <= rounds or first == second:
        return None
    return int(second < first)

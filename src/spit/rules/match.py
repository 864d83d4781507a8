"""The short match."""

from spit.rules.position import Position

SHORT_MATCH_ROUNDS = 3


def match_winner(position: Position, rounds: int) -> int | None:
    """Who has won a match of `rounds` rounds, in a freshly dealt position. A tie plays on."""
    first, second = (len(player.cards) for player in position.players)
    if position.round <= rounds or first == second:
        return None
    return int(second < first)

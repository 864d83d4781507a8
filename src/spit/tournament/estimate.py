"""How long a tournament will take. `python -m benchmarks.tournaments` holds this to simulations."""

from math import ceil, log2

from spit.rules.house import rules_named
from spit.tournament.state import FEWEST_PLAYERS, Format, Terms

_GAME_S = {1: 77, 3: 180, None: 77}
"""A game between newcomers, with the pause after it: by its rounds, or Speed."""
_WAITING = 0.1
"""A round lasts longer than a game by this share, for each doubling of the games in it."""


def minutes(terms: Terms, format: Format, players: int) -> int:
    game_s = _GAME_S[terms.rounds if rules_named(terms.rules).in_rounds else None]
    players = max(players, FEWEST_PLAYERS)
    if format == "timed":
        return ceil(terms.minutes + game_s / 60)
    rounds = ceil(log2(players)) if format == "knockout" else players - 1 + players % 2
    at_once = players // 2 if format == "round-robin" else players / rounds
    return ceil(rounds * game_s * (1 + _WAITING * log2(at_once)) / 60)

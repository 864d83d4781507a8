"""Rating a finished quick match, and who is listed on the leaderboard."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from spit.coach.measures import QUICKEST_HUMAN_MS
from spit.lobby.glicko import Rating, aged, updated
from spit.store import players, results
from spit.store.players import Player

LISTED_FOR_S = 90 * 86_400
PERIOD_S = 86_400
FEWEST_CARDS_TO_JUDGE = 20
RATED_A_DAY = 3
"""How many games between the same two are rated in any 24 hours."""
PROVING_GAMES, PROVING_OPPONENTS, PROVING_CARDS = 10, 5, 10
"""The leaderboard asks for so many games, against so many people, with so many cards from each."""
_MOST_GAMES_FORETOLD = 30


class Conduct(NamedTuple):
    """What the table saw of a seat: its kind of input, and whether it faked lag, or ever came."""

    input_kind: str | None
    faked_lag: bool
    arrived: bool = True


def may_be_rated(db: Connection, player: str, other: str, now: int) -> bool:
    return results.rated_between(db, player, other, since=now - PERIOD_S) < RATED_A_DAY


def rate(
    db: Connection,
    game: str,
    seated: dict[int, Player],
    winner: int,
    conduct: Sequence[Conduct],
    now: int,
) -> None:
    """Moves both ratings after a game, and flags a player who faked lag or was inhumanly quick."""
    before = {seat: _current(player, now) for seat, player in seated.items()}
    for seat, player in seated.items():
        is_too_quick = is_inhuman(*results.cards_and_reaction(db, game, seat))
        flag = "lag" if conduct[seat].faked_lag else "speed" if is_too_quick else None
        players.change(
            db,
            player.id,
            flag=player.flag or flag,
            device=conduct[seat].input_kind or player.device,
        )
        if 1 - seat in before:
            after = updated(before[seat], [(before[1 - seat], float(seat == winner))])
            players.change(db, player.id, rated_at=now, **after._asdict())
            results.change_seat(
                db, game, seat, rating_before=player.rating, rating_after=after.rating
            )
            if not player.proven and _has_played_enough(db, player):
                players.change(db, player.id, proven=True)


def leaderboard(db: Connection, now: int) -> list[Player]:
    return players.leaders(db, now - LISTED_FOR_S, limit=100)


def games_to_settle(player: Player) -> int:
    """About how many more rated games the rating needs, if each is against an equal."""
    rating, games = Rating(player.rating, player.deviation, player.volatility), 0
    while rating.deviation >= players.SETTLED_DEVIATION and games < _MOST_GAMES_FORETOLD:
        rating = updated(rating, [(Rating(rating.rating, rating.deviation), 0.5)])
        games += 1
    return games


def _has_played_enough(db: Connection, player: Player) -> bool:
    games, opponents = results.rated_played_out(db, player.id, PROVING_CARDS)
    return games >= PROVING_GAMES and opponents >= PROVING_OPPONENTS


def _current(player: Player, now: int) -> Rating:
    idle_s = max(now - (player.rated_at or now), 0)
    return aged(Rating(player.rating, player.deviation, player.volatility), idle_s / PERIOD_S)


def is_inhuman(cards: int, reaction_ms: int | None) -> bool:
    return cards >= FEWEST_CARDS_TO_JUDGE and (reaction_ms or 0) < QUICKEST_HUMAN_MS

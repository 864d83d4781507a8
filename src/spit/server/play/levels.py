"""The computer's level, where the player does not pick it."""

from sqlalchemy import Connection

from spit.coach.auto_level import PastGame, next_level
from spit.rules.house import rules_named
from spit.store import history
from spit.store.players import Player

DAILY_LEVEL = 4
GAMES_FOR_AUTO_LEVEL = 25


def auto_level(db: Connection, player: Player | None) -> int:
    """The level of the player's next game."""
    return next_level(list(telling_games(db, player).values()))


def telling_games(db: Connection, player: Player | None) -> dict[str, PastGame]:
    """The player's latest games at normal pace and even odds, by their ids, the oldest first."""
    recent = history.finished(db, player.id, 2 * GAMES_FOR_AUTO_LEVEL) if player else []
    telling = [
        past
        for past in recent
        if past.setup.traits.sets_level
        and not past.relaxed
        and rules_named(past.setup.rules).is_even
    ]
    oldest_first = reversed(telling[:GAMES_FOR_AUTO_LEVEL])
    return {
        p.game: PastGame(p.setup.last_level, p.won, p.pace_ms, p.setup.auto_level)
        for p in oldest_first
    }

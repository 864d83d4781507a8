"""The wait before a match, for someone who keeps leaving matches unplayed."""

from sqlalchemy import Connection

from spit.store import players
from spit.store.players import Player

FREE = 2
"""So many cost nothing, since anyone can be called away."""
WAIT_EACH_S = 20
LONGEST_WAIT_S = 120
FORGOTTEN_EACH_S = 3600
"""For each hour since the latest, one is forgotten."""


def note(db: Connection, player: Player, now: int) -> None:
    most = FREE + LONGEST_WAIT_S // WAIT_EACH_S
    players.change(db, player.id, no_shows=min(_count(player, now) + 1, most), no_show_at=now)


def wait_s(player: Player, now: int) -> int:
    return max(_count(player, now) - FREE, 0) * WAIT_EACH_S


def _count(player: Player, now: int) -> int:
    return max(player.no_shows - max(now - player.no_show_at, 0) // FORGOTTEN_EACH_S, 0)

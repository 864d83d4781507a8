"""What the coach has found in each of a player's latest games."""

from collections.abc import Collection, Mapping

import msgspec
from sqlalchemy import Connection, delete, insert, literal, select

from spit.coach.habits import VERSION, Evidence
from spit.store.schema import evidence, seats


def of(db: Connection, player: str) -> dict[str, Evidence]:
    """By each game's id."""
    mine = select(evidence).where(evidence.c.player == player, evidence.c.version == VERSION)
    return {row.game: msgspec.json.decode(row.content, type=Evidence) for row in db.execute(mine)}


def keep(db: Connection, player: str, new: Mapping[str, Evidence], wanted: Collection[str]) -> None:
    """Stores the new, and drops all that is not `wanted`. A game deleted meanwhile is left out."""
    stale = evidence.c.game.not_in(wanted) | evidence.c.game.in_(new)
    db.execute(delete(evidence).where(evidence.c.player == player, stale))
    for game, found in new.items():
        content = literal(msgspec.json.encode(found).decode())
        row = select(seats.c.player, seats.c.game, literal(VERSION), content)
        seat = row.where(seats.c.player == player, seats.c.game == game).limit(1)
        db.execute(insert(evidence).from_select(["player", "game", "version", "content"], seat))

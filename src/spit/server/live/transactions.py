"""The journal's two transactions. Neither touches a game that another table has taken up."""

from typing import NamedTuple

from sqlalchemy import Connection

from spit.lobby.ratings import Conduct, rate
from spit.records.record import Record
from spit.store import games, results
from spit.store.games import Batch, StoredGame
from spit.table.messages import Result


class Entry(NamedTuple):
    batch: Batch
    epoch: int
    relaxed: bool


def append(db: Connection, entries: list[Entry], *, again: bool) -> set[tuple[str, int]]:
    """Gives the game and epoch of each entry that came too late. `again`: the last try failed."""
    lost = games.taken_over(db, [(entry.batch.game, entry.epoch) for entry in entries])
    if lost:
        entries = [entry for entry in entries if (entry.batch.game, entry.epoch) not in lost]
    batches = [entry.batch for entry in entries]
    if again:
        games.take_back(db, batches)
    games.append(db, batches)
    if relaxed := [entry.batch.game for entry in entries if entry.relaxed]:
        games.mark_relaxed(db, relaxed)
    return lost


def finish(
    db: Connection,
    game: StoredGame,
    record: Record,
    result: Result,
    conduct: list[Conduct],
    now: int,
) -> None:
    """One transaction holds the result and both ratings."""
    games.check_owner(db, game)
    never_began = len(record.actions) == 1 and result.reason != "cards"
    traits = game.setup.traits
    if never_began and not (traits.rated or traits.daily):
        games.discard(db, game)
        return
    if game.relaxed:
        games.mark_relaxed(db, [game.id])
    seated = results.finish(db, game.id, game.setup, record, result, now)
    if traits.rated:
        rate(db, game.id, seated, result.winner, conduct, now)

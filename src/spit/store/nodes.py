"""The nodes that share a PostgreSQL database, and which of them owns each game and tournament."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    Table,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from spit.store.postgres import end_sessions_of
from spit.store.schema import games, nodes

# Only the database's clock is compared, so the nodes' own clocks need not agree.
_NOW_MS = cast(func.extract("epoch", func.clock_timestamp()) * 1000, BigInteger)


class Node(NamedTuple):
    id: str
    address: str
    secret: str
    """What another node must show to be believed."""
    room: int = 0
    """How many more tables it would take."""
    silent_ms: int = 0


def report(db: Connection, node: Node) -> bool:
    """Notes a node's heartbeat, and gives whether it was still listed.

    If it was not, it is listed anew, and its games may have been taken meanwhile.
    """
    news = {"room": node.room, "seen_at_ms": _NOW_MS}
    if db.execute(update(nodes).where(nodes.c.id == node.id).values(news)).rowcount:
        return True
    # Whoever had this address has stopped, or this node could not be listening there.
    db.execute(delete(nodes).where(nodes.c.address == node.address))
    db.execute(insert(nodes).values(id=node.id, address=node.address, secret=node.secret, **news))
    return False


def listed(db: Connection) -> list[Node]:
    return [Node(*row) for row in db.execute(_listing())]


def strike_off(db: Connection, id: str, silent_for_ms: int) -> bool:
    """Takes a node off the list if it has been silent for so long, and says whether it did."""
    silent = (nodes.c.id == id, nodes.c.seen_at_ms <= _NOW_MS - silent_for_ms)
    if not db.scalar(select(exists().where(*silent))):
        return False
    end_sessions_of(db, id)
    return db.execute(delete(nodes).where(*silent)).rowcount > 0


def leave(db: Connection, id: str) -> None:
    db.execute(delete(nodes).where(nodes.c.id == id))


def whereabouts(db: Connection, id: str, among: Table = games) -> tuple[bool, Node | None]:
    """Whether the game or tournament is stored, and its owner if that is still listed."""
    owner = _owner_of(db, id, among)
    return bool(owner or db.scalar(select(exists().where(among.c.id == id)))), owner


def _owner_of(db: Connection, id: str, among: Table) -> Node | None:
    query = _listing().join(among, among.c.owner == nodes.c.id).where(among.c.id == id)
    row = db.execute(query).first()
    return Node(*row) if row else None


def claim(db: Connection, id: str, node: str, among: Table = games) -> Node | None:
    """Makes `node` the owner of a game or tournament, or gives the other node that has it.

    A claim raises its epoch, which every write checks.
    """
    db.execute(select(among.c.id).where(among.c.id == id).with_for_update(key_share=True))
    if (owner := _owner_of(db, id, among)) and owner.id != node:
        return owner
    db.execute(update(among).where(among.c.id == id).values(owner=node, epoch=among.c.epoch + 1))
    return None


def is_anothers(node: str | None) -> ColumnElement[bool]:
    """The condition that a game may be in the memory of a node other than this one."""
    return exists().where(nodes.c.id == games.c.owner, nodes.c.id != node).correlate(games)


def _listing() -> Select[str, str, str, int, int]:
    node = nodes.c
    return select(node.id, node.address, node.secret, node.room, _NOW_MS - node.seen_at_ms)

"""What a form sent, held a while for the page that answers it, on whichever node that is."""

import secrets
import zlib

from sqlalchemy import Connection, delete, func, insert, select

from spit.store.schema import held, players

HOURS = 2
MOST_ROWS = 1000
MOST_BYTES = 50_000_000


def packed(content: bytes) -> bytes:
    """Content as `hold` takes it. This is apart so that it can be done outside a transaction."""
    return zlib.compress(content)


def hold(db: Connection, kind: str, content: bytes, player: str | None, now: int) -> str:
    """Gives the id that fetches it, which nobody can guess. The oldest make room if need be."""
    sizes = select(held.c.id, func.length(held.c.content)).order_by(held.c.until.desc())
    total, crowded_out = len(content), []
    for newer, (id, size) in enumerate(db.execute(sizes), 1):
        total += size
        if newer >= MOST_ROWS or total > MOST_BYTES:
            crowded_out.append(id)
    db.execute(delete(held).where(held.c.id.in_(crowded_out)))
    id, owner = secrets.token_urlsafe(16), select(players.c.id).where(players.c.id == player)
    row = {"id": id, "kind": kind, "until": now + HOURS * 3600, "content": content}
    db.execute(insert(held).values(player=owner.scalar_subquery(), **row))
    return id


def fetch(db: Connection, kind: str, id: str, now: int) -> bytes | None:
    here = (held.c.id == id, held.c.kind == kind, held.c.until > now)
    content = db.scalar(select(held.c.content).where(*here))
    return None if content is None else zlib.decompress(content)


def delete_lapsed(db: Connection, now: int) -> None:
    db.execute(delete(held).where(held.c.until <= now))

"""The few things that are kept about the site itself. Each is a text with a name."""

from sqlalchemy import Connection, delete, insert, select

from spit.store.schema import host_notes


def read(db: Connection, name: str) -> str | None:
    return db.scalars(select(host_notes.c.value).where(host_notes.c.name == name)).first()


def write(db: Connection, name: str, value: str | None) -> None:
    """`None` deletes the note."""
    db.execute(delete(host_notes).where(host_notes.c.name == name))
    if value is not None:
        db.execute(insert(host_notes).values(name=name, value=value))

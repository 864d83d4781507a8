"""Where a code leads. Invitations and tournaments share one box, and so one set of codes."""

from sqlalchemy import Connection

from spit.lobby import codes
from spit.store import invitations, tournaments
from spit.store.invitations import Invitation


def what_has(db: Connection, code: str) -> Invitation | str | None:
    """The invitation that has this code, or else the id of the tournament."""
    return invitations.by_code(db, code) or tournaments.by_code(db, code)


def free_code(db: Connection) -> str:
    while what_has(db, code := codes.new_code()):
        pass
    return code

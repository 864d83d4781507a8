"""What to tell the host when the database cannot be used."""

from pathlib import Path

from spit.errors import Failure


class StoreError(Failure):
    """The message names the cause, and what to do."""


class Collision(StoreError):
    """Another node's transaction got in the way, and trying again will do."""


class NotOwner(StoreError):
    """The game has been taken up anew since this table loaded it."""


class Unstorable(StoreError):
    """A request holds text that the database cannot take, such as a NUL."""


class Unreachable(StoreError):
    """The database's server does not answer, or cannot be used yet. Waiting may mend that."""


class Disconnected(Unreachable):
    """An open connection has been lost, or leads to a server that is now read-only."""


class Silent(Unreachable):
    """Work has had no answer in time."""


class DiskFull(StoreError):
    """Nothing more can be written, but what is stored can still be read."""


class DamagedGame(Exception):
    """What is stored of one game cannot be read. The rest of the database is sound."""


_ADVICE = {
    "is full": "cannot be written: the disk is full. Free some space; nothing stored is lost.",
    "readonly": "is read-only. Make it writable, or pick another --data.",
    "unable to open": "cannot be opened. Make its folder writable, or pick another --data.",
    "disk i/o": "cannot be written: the disk is full or failing. Nothing stored is lost.",
    "locked": "is locked by another program.",
    "not a database": "is damaged, and has been left as it is. Restore a backup, or move it away.",
    "malformed": "is damaged, and has been left as it is. Restore a backup, or move it away.",
}


def explain(path: Path, error: BaseException | None) -> StoreError:
    cause = str(error).lower()
    advice = next((text for sign, text in _ADVICE.items() if sign in cause), f"failed: {error}")
    return (DiskFull if "the disk is full" in advice else StoreError)(f"{path} {advice}")

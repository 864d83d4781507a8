"""Keeping a data folder to one server."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import getpid
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from spit.server.config import StartError

_PATIENCE_S = 3
"""How long a server that has only just taken the lock gets to say where it is."""


class Holder(msgspec.Struct):
    """The server that has the folder."""

    address: str
    pid: int


class FolderInUse(StartError):
    def __init__(self, data: Path, holder: Holder | None) -> None:
        where = f", at {holder.address} (process {holder.pid})" if holder else ""
        super().__init__(
            f"Spit is already running on {data}{where}. "
            "To start another, stop that one or pick another --data."
        )
        self.holder = holder


@contextmanager
def locked(data: Path) -> Iterator[Callable[[str], None]]:
    """Holds the folder, and gives a function that notes this server's address for any other.

    The lock is the operating system's, so it goes with the process, however that ends.
    """
    lock, note = FileLock(data / "server.lock"), data / "server.json"
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        _take(lock, note)
        note.unlink(missing_ok=True)  # a killed server leaves its own behind
    except OSError as error:
        raise StartError(
            f"cannot use the data folder {data}: {error.strerror}. Pick another --data."
        ) from None

    def note_address(address: str) -> None:
        with suppress(OSError):  # a full disk must not keep the server from starting
            note.write_bytes(msgspec.json.encode(Holder(address, getpid())))

    try:
        yield note_address
    finally:
        with suppress(OSError):
            note.unlink()
        lock.release()


def _take(lock: BaseFileLock, note: Path) -> None:
    give_up_at = time.monotonic() + _PATIENCE_S
    while True:
        try:
            lock.acquire(timeout=0.1)
        except Timeout:
            if (holder := _holder_in(note)) or time.monotonic() > give_up_at:
                raise FolderInUse(note.parent, holder) from None
        else:
            return


def _holder_in(note: Path) -> Holder | None:
    try:
        return msgspec.json.decode(note.read_bytes(), type=Holder)
    except (OSError, msgspec.DecodeError):
        return None

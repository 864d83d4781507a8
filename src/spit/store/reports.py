"""Problem reports: each is a line of JSON in the database, up to a limit."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from spit.store.errors import StoreError
from spit.store.schema import reports

MAX_WORDS_LENGTH = 2000
MAX_STORED_LENGTH = 5_000_000
_REPEAT_WITHIN = timedelta(hours=1)
_REPEAT_AMONG = 200
_IS_OPEN = reports.c.done_at.is_(None)


Reason: TypeAlias = Literal["name", "cheating", "spoiling", "other"]


class Reported(msgspec.Struct, frozen=True):
    """The player whom a report is about."""

    player: str
    name: str | None
    """The one that they had typed, for the site or for the game's tournament."""
    nickname: str
    reason: Reason
    seen: str | None = None
    """What the game called them for the sender. Older reports do not say."""

    @property
    def was_name_unseen(self) -> bool:
        """Whether they had typed a name, and the sender was shown only the nickname."""
        return bool(self.name) and self.seen == self.nickname


class Report(msgspec.Struct, frozen=True):
    at: str
    version: str
    language: str
    words: str
    automatic: bool = False
    game: str | None = None
    browser: str = ""
    about: Reported | msgspec.UnsetType = msgspec.UNSET


class Filed(NamedTuple):
    number: int
    report: Report
    done_at: int | None


def store_report(db: Connection, report: Report) -> None:
    """Raises if there is no room."""
    if not _is_a_repeat(db, report):
        _add(db, [_line_with_room(db, report)])


def store_about(db: Connection, report: Report, sender: str, about: str) -> None:
    """Stores a report of a player, once for each game and sender. Raises if there is no room."""
    earlier = _read(db, reports.c.sender == sender, reports.c.about == about)
    if all(each.game != report.game for each in earlier):
        _add(db, [_line_with_room(db, report)], sender=sender, about=about)


def sent_by(db: Connection, player: str) -> list[dict[str, object]]:
    """What the player said in their reports of others. The names in those are the host's to see."""
    return [
        {"at": each.at, "game": each.game, "language": each.language, "reason": each.about.reason}
        for each in _read(db, reports.c.sender == player)
        if each.about is not msgspec.UNSET
    ]


def forget(db: Connection, player: str) -> None:
    """Deletes the reports that name a player. Those that they sent stay, from nobody."""
    db.execute(delete(reports).where(reports.c.about == player))
    db.execute(update(reports).where(reports.c.sender == player).values(sender=None))


def stored_lines(db: Connection) -> dict[int, str]:
    """Each line by its number, the oldest first. The database may be of an earlier format."""
    rows = db.execute(select(reports.c.number, reports.c.line).order_by(reports.c.number))
    return {row.number: row.line for row in rows}


def open_lines(db: Connection) -> dict[int, str]:
    """Those that the host has not marked as done."""
    query = select(reports.c.number, reports.c.line).where(_IS_OPEN).order_by(reports.c.number)
    return {row.number: row.line for row in db.execute(query)}


def filed(db: Connection) -> list[Filed]:
    """Every report that can be read, the oldest first."""
    query = select(reports.c.number, reports.c.line, reports.c.done_at).order_by(reports.c.number)
    rows = db.execute(query).all()
    return [Filed(n, report, done_at) for n, line, done_at in rows if (report := read_line(line))]


def names_reported(db: Connection, player: str) -> set[str | None]:
    abouts = (each.about for each in _read(db, reports.c.about == player))
    return {about.name for about in abouts if about is not msgspec.UNSET}


def count_open(db: Connection, players: Collection[str]) -> Counter[str]:
    return Counter(
        db.scalars(select(reports.c.about).where(reports.c.about.in_(players), _IS_OPEN))
    )


def open_length(db: Connection) -> int:
    """How much of the room for reports is used."""
    return db.scalar(select(func.sum(func.length(reports.c.line))).where(_IS_OPEN)) or 0


def set_done(db: Connection, numbers: Sequence[int], at: int | None) -> None:
    if numbers:
        one = update(reports).where(reports.c.number == bindparam("which")).values(done_at=at)
        db.execute(one, [{"which": number} for number in numbers])


def delete_done(db: Connection, before: int) -> None:
    db.execute(delete(reports).where(reports.c.done_at < before))


def read_line(line: str) -> Report | None:
    """Gives `None` if the line is damaged."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(line, type=Report)
    return None


def delete_up_to(db: Connection, number: int) -> None:
    db.execute(delete(reports).where(reports.c.number <= number))


def lines_in_file(data: Path) -> list[str]:
    """The reports in a data folder's `reports.jsonl`, where they were kept up to format 0009."""
    try:
        text = _file(data).read_text("utf-8-sig", errors="replace")
    except FileNotFoundError:
        return []
    except OSError as error:
        raise StoreError(f"cannot read {_file(data)}: {error.strerror}") from None
    text = text.replace("\0", "\ufffd")  # PostgreSQL cannot hold a NUL
    return [line for line in text.split("\n") if line.strip()]


def take_in(db: Connection, lines: Sequence[str]) -> None:
    """Stores those of a file's lines that are not stored yet, so doing it again adds nothing."""
    stored, seen, missing = Counter(stored_lines(db).values()), Counter[str](), []
    for line in lines:
        seen[line] += 1  # two reports can be alike to the second
        if seen[line] > stored[line]:
            missing.append(line)
    if missing:
        _add(db, missing)


def set_file_aside(data: Path, taken: Sequence[str]) -> None:
    """Renames the file. If it has grown or cannot be renamed, it is taken in again next time."""
    if lines_in_file(data) == taken:
        with suppress(OSError):
            _file(data).replace(data / "reports.jsonl.old").chmod(0o600)


def _is_a_repeat(db: Connection, report: Report) -> bool:
    """Whether the same report has just been stored, as when the answer to it was lost."""
    since = (datetime.fromisoformat(report.at) - _REPEAT_WITHIN).isoformat()
    latest = select(reports.c.line).order_by(reports.c.number.desc()).limit(_REPEAT_AMONG)
    return any(
        earlier.at >= since and msgspec.structs.replace(earlier, at=report.at) == report
        for earlier in filter(None, map(read_line, db.scalars(latest).all()))
    )


def _read(db: Connection, *which: ColumnElement[bool]) -> list[Report]:
    lines = db.scalars(select(reports.c.line).where(*which).order_by(reports.c.number))
    return list(filter(None, map(read_line, lines)))


def _line_with_room(db: Connection, report: Report) -> str:
    """Automatic reports get half of the room, so they crowd out nobody's."""
    line = msgspec.json.encode(report).decode()
    if open_length(db) + len(line) > MAX_STORED_LENGTH // (2 if report.automatic else 1):
        raise StoreError("the room for reports is used up. Run: spit reports --clear")
    return line


def _file(data: Path) -> Path:
    return data / "reports.jsonl"


def _add(db: Connection, lines: Sequence[str], **players: str) -> None:
    last = db.scalar(select(func.max(reports.c.number))) or 0
    rows = [{"number": number, "line": line} for number, line in enumerate(lines, last + 1)]
    db.execute(insert(reports).values(**players), rows)

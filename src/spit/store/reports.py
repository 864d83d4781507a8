"""Problem reports: one JSON object a line, up to a limit. In a file, or in a shared database."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
from sqlalchemy import Connection, func, insert, select

from spit.store.schema import reports

MAX_WORDS_LENGTH = 2000
MAX_FILE_BYTES = 5_000_000


class Report(msgspec.Struct, frozen=True):
    at: str
    version: str
    language: str
    words: str
    automatic: bool = False
    game: str | None = None
    browser: str = ""


class ReportsFull(Exception):
    pass


def reports_file(data: Path) -> Path:
    return data / "reports.jsonl"


def file_report(data: Path, report: Report) -> None:
    data.mkdir(parents=True, exist_ok=True)
    line = msgspec.json.encode(report) + b"\n"
    with reports_file(data).open("a+b") as file:
        size = file.tell()
        _check_room(size + len(line), report)
        file.seek(max(size - 1, 0))
        was_cut_short = file.read(1) not in (b"", b"\n")
        file.write(b"\n" + line if was_cut_short else line)


def store_report(db: Connection, report: Report) -> None:
    line = msgspec.json.encode(report)
    size = db.scalar(select(func.sum(func.octet_length(reports.c.line)))) or 0
    _check_room(size + len(line), report)
    add_line(db, line.decode())


def add_line(db: Connection, line: str) -> None:
    last = db.scalar(select(func.max(reports.c.number))) or 0
    db.execute(insert(reports).values(number=last + 1, line=line))


def lines_in_file(data: Path) -> list[str]:
    if not reports_file(data).exists():
        return []
    return reports_file(data).read_text(encoding="utf-8-sig", errors="replace").split("\n")


def lines_in_database(db: Connection) -> list[str]:
    return list(db.scalars(select(reports.c.line).order_by(reports.c.number)))


def read_reports(data: Path) -> Iterator[Report | int]:
    return read_lines(lines_in_file(data))


def read_lines(lines: Iterable[str]) -> Iterator[Report | int]:
    """Oldest first. A damaged line is given as its line number."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield msgspec.json.decode(line, type=Report)
            except (msgspec.DecodeError, RecursionError):
                yield number


def _check_room(size: int, report: Report) -> None:
    """Raises if there is no room. Automatic reports get half, so they crowd out nobody's."""
    if size > MAX_FILE_BYTES // (2 if report.automatic else 1):
        raise ReportsFull

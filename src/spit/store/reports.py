"""Problem reports: one JSON object a line, in a file that only ever grows to its limit."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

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
    """Automatic reports may fill only half the file, so they cannot crowd out people's."""
    data.mkdir(parents=True, exist_ok=True)
    line = msgspec.json.encode(report) + b"\n"
    with reports_file(data).open("a+b") as file:
        size = file.tell()
        if size + len(line) > MAX_FILE_BYTES // (2 if report.automatic else 1):
            raise ReportsFull
        file.seek(max(size - 1, 0))
        was_cut_short = file.read(1) not in (b"", b"\n")
        file.write(b"\n" + line if was_cut_short else line)


def read_reports(data: Path) -> Iterator[Report | int]:
    """Oldest first. A damaged line is given as its line number."""
    if not reports_file(data).exists():
        return
    lines = reports_file(data).read_text(encoding="utf-8-sig", errors="replace").split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield msgspec.json.decode(line, type=Report)
            except msgspec.DecodeError:
                yield number

"""Reports as the host deals with them: all that are about one thing make one case."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from msgspec import UNSET
from sqlalchemy import Connection

from spit.store import reports
from spit.store.reports import Filed, Reason, Report, Reported

UNDOABLE_S = 24 * 3600
"""A report that is done is deleted after so long."""
_MOST_GAMES = 6


class Case(NamedTuple):
    """The reports of one player, or a problem, or all the times that a page sent one failure."""

    reports: list[Report]
    """The oldest first."""
    mark: str
    """Names its latest report, so that what is done about it leaves any later one alone."""

    @property
    def began_at(self) -> int | None:
        """`None` if the time is damaged, as it can be in a line that came from a file."""
        with suppress(ValueError):
            return int(datetime.fromisoformat(self.reports[0].at).timestamp())
        return None

    @property
    def accusations(self) -> list[Reported]:
        return [each.about for each in self.reports if each.about is not UNSET]

    @property
    def player(self) -> str | None:
        return next((each.player for each in self.accusations), None)

    @property
    def reasons(self) -> list[Reason]:
        """The commonest first."""
        return [reason for reason, _ in Counter(e.reason for e in self.accusations).most_common()]

    @property
    def names(self) -> list[str]:
        """What the player was called when they were reported."""
        return [*dict.fromkeys(each.name or each.nickname for each in self.accusations)]

    @property
    def nicknames_seen(self) -> list[str]:
        """What was shown in place of a typed name to those who reported the name as rude."""
        of_name = (each for each in self.accusations if each.reason == "name")
        return [*dict.fromkeys(each.nickname for each in of_name if each.was_name_unseen)]

    @property
    def unseen_count(self) -> int:
        """How many reports of a rude name came from someone who saw only the nickname."""
        return sum(each.reason == "name" and each.was_name_unseen for each in self.accusations)

    @property
    def games(self) -> list[str]:
        """The latest few."""
        return [*dict.fromkeys(each.game for each in self.reports if each.game)][-_MOST_GAMES:]


def listed(db: Connection) -> tuple[list[Case], list[Case]]:
    """The open cases, oldest first but those from people before the rest; and those done."""
    groups = _grouped(reports.filed(db))
    waiting = [group for group in groups if group[0].done_at is None]
    done = [group for group in groups if group[0].done_at is not None]
    waiting.sort(key=lambda group: group[0].report.automatic)
    done.sort(key=lambda group: -(group[0].done_at or 0))
    return [*map(_case_of, waiting)], [*map(_case_of, done)]


def close(db: Connection, mark: str, now: int) -> None:
    """Marks as done what the host had seen of a case. Doing it twice is like doing it once."""
    reports.set_done(db, [each.number for each in _up_to(db, mark) if each.done_at is None], now)


def reopen(db: Connection, mark: str) -> None:
    reports.set_done(db, [each.number for each in _up_to(db, mark)], None)


def _up_to(db: Connection, mark: str) -> list[Filed]:
    """The marked report, and those before it in its case."""
    number = mark.partition("-")[0]
    for group in _grouped(reports.filed(db)):
        for place, each in enumerate(group):
            if str(each.number) == number and _mark_of(each) == mark:
                return group[: place + 1]
    return []


def _grouped(filed: Iterable[Filed]) -> list[list[Filed]]:
    groups: dict[Hashable, list[Filed]] = {}
    for each in filed:
        groups.setdefault((each.done_at, _subject_of(each)), []).append(each)
    return [*groups.values()]


def _subject_of(filed: Filed) -> Hashable:
    report = filed.report
    if report.about is not UNSET:
        return "player", report.about.player
    return ("failure", report.words) if report.automatic else filed.number


def _case_of(group: list[Filed]) -> Case:
    return Case([each.report for each in group], _mark_of(group[-1]))


def _mark_of(filed: Filed) -> str:
    """A number alone would not do, since that of a deleted report is used again."""
    return f"{filed.number}-{hashlib.sha256(repr(filed.report).encode()).hexdigest()[:12]}"

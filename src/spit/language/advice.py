"""The coach's findings as sentences, for the pages and for `spit coach`."""

from typing import NamedTuple

from spit.coach.review import Finding, Moment, review
from spit.language.catalogue import clock_time, say
from spit.records.record import Record

_COUNTED_IN_CARDS = ("shorter_run", "opened_run", "larger_pile")


class Told(NamedTuple):
    """One moment of a game in words. `at` is its place among the record's actions."""

    at: int
    when: str
    text: str


class Advice(NamedTuple):
    findings: list[str]
    moments: list[Told]


def advise(record: Record, seat: int, language: str) -> Advice:
    """Reviews one seat's game, and puts the habits and moments that were found into words."""
    reviewed = review(record, seat)
    findings = [_finding(finding, language) for finding in reviewed.findings]
    moments = [_moment(moment, record, language) for moment in reviewed.moments]
    return Advice(findings, moments)


def _finding(finding: Finding, language: str) -> str:
    ranks = ", ".join(say(language, f"card.{rank}") for rank in finding.ranks)
    habit = say(language, f"coach.habit.{finding.kind}", ranks=ranks)
    cost = say(language, "coach.cost", count=finding.count, seconds=_seconds(finding.cost_ms))
    return f"{habit} {cost}"


def _moment(moment: Moment, record: Record, language: str) -> Told:
    card = say(language, f"card.{moment.card[0]}") if moment.card else ""
    amount = moment.amount if moment.kind in _COUNTED_IN_CARDS else _seconds(moment.amount)
    when = clock_time(moment.ms)
    if record.rules.in_rounds:
        when = say(language, "coach.when", round=moment.round, time=when)
    return Told(moment.index, when, say(language, f"coach.{moment.kind}", card=card, count=amount))


def _seconds(ms: int) -> float:
    return round(ms / 1000, 1) if ms >= 1000 else max(round(ms / 1000, 2), 0.01)

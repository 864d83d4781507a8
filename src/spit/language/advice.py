"""The coach's findings as sentences, for the pages and for `spit coach`."""

from typing import NamedTuple

from spit.coach.findings import Finding, Kind, Moment, Review
from spit.coach.habits import drill_for
from spit.coach.review import review
from spit.language.catalogue import clock_time, say
from spit.records.record import Record
from spit.rules.ruleset import Rules

_COUNTED_IN_CARDS = ("shorter_run", "opened_run", "larger_pile")


class Told(NamedTuple):
    moment: Moment
    when: str
    text: str


class ToldHabit(NamedTuple):
    text: str
    example: Told
    drill: str | None


class Advice(NamedTuple):
    findings: list[ToldHabit]
    moments: list[Told]


def advice_from(review: Review, rules: Rules, language: str, first: Moment | None = None) -> Advice:
    """A review in words. `first` is a further moment, which comes before the review's own."""
    moments = [first] if first else []
    moments += [each for each in review.moments if not first or each.index != first.index]
    findings = [
        ToldHabit(
            _finding(finding, language),
            _told(finding.example, rules, language),
            drill_for(finding.kind, finding.ranks),
        )
        for finding in review.findings
    ]
    return Advice(findings, [_told(moment, rules, language) for moment in moments])


def advise(record: Record, seat: int, language: str) -> Advice:
    return advice_from(review(record, seat), record.rules, language)


def habit_in_words(kind: Kind, ranks: str, language: str) -> str:
    named = ", ".join(say(language, f"card.{rank}") for rank in ranks)
    return say(language, f"coach.habit.{kind}", ranks=named)


def _finding(finding: Finding, language: str) -> str:
    cost = say(language, "coach.cost", count=finding.count, seconds=_seconds(finding.cost_ms))
    return f"{habit_in_words(finding.kind, finding.ranks, language)} {cost}"


def _told(moment: Moment, rules: Rules, language: str) -> Told:
    def name(card: str | None) -> str:
        return say(language, f"card.{card[0]}") if card else ""

    card, played = name(moment.card), name(moment.played.card if moment.played else None)
    amount = moment.amount if moment.kind in _COUNTED_IN_CARDS else _seconds(moment.amount)
    is_wrong_pile = moment.kind == "shorter_run" and card == played
    key = "coach.wrong_pile" if is_wrong_pile else f"coach.{moment.kind}"
    if is_wrong_pile and moment.played and moment.played.pile == moment.line[0].pile:
        key = "coach.wrong_twin"
    text = say(language, key, card=card, count=amount, played=played, instead=moment.instead)
    when = clock_time(moment.ms)
    if rules.in_rounds:
        when = say(language, "coach.when", round=moment.round, time=when)
    return Told(moment, when, text)


def _seconds(ms: int) -> float:
    return round(ms / 1000, 1) if ms >= 1000 else max(round(ms / 1000, 2), 0.01)

"""The coach's findings as sentences, for the pages and for `spit coach`."""

from typing import NamedTuple

from spit.coach.findings import WRAP, Finding, Kind, LineStep, Moment, Review
from spit.coach.habits import drill_for
from spit.coach.review import review
from spit.language.catalogue import clock_time, say
from spit.records.record import Record
from spit.rules.cards import Card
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
    if ranks == WRAP:
        return say(language, "coach.habit.slow_wrap")
    return say(language, f"coach.habit.{kind}", rank=ranks and say(language, f"card.{ranks}"))


def _finding(finding: Finding, language: str) -> str:
    cost = say(language, "coach.cost", count=finding.count, seconds=_seconds(finding.cost_ms))
    return f"{habit_in_words(finding.kind, finding.ranks, language)} {cost}"


def _told(moment: Moment, rules: Rules, language: str) -> Told:
    when = clock_time(moment.ms)
    if rules.in_rounds:
        when = say(language, "coach.when", round=moment.round, time=when)
    return Told(moment, when, _sentence(moment, rules, language))


def _sentence(moment: Moment, rules: Rules, language: str) -> str:
    def name(card: Card | None, form: str = "card") -> str:
        """The rank, with the suit too where two cards of a rank do not play alike."""
        if card is None:
            return ""
        rank = say(language, f"{form}.{card[0]}")
        if not rules.fitting.other_colour_only:
            return rank
        return say(language, f"coach.suit.{card[1]}", rank=rank)

    def pile_of(step: LineStep) -> str:
        assert step.pile is not None
        return name(moment.tops[step.pile], "coach.onto")

    # What is true of one slow play is only that it was open, whichever habit it points to.
    key = "coach.missed_play" if moment.kind == "slow_rank" else f"coach.{moment.kind}"
    count = moment.amount if moment.kind in _COUNTED_IN_CARDS else _seconds(moment.amount)
    values: dict[str, object] = {"card": name(moment.card), "count": count}
    if moment.kind == "shorter_run" and moment.played:
        values["onto"], values["played_onto"] = pile_of(moment.line[0]), pile_of(moment.played)
        values["played"], values["instead"] = name(moment.played.card), moment.instead
    return say(language, key, **values)


def _seconds(ms: int) -> float:
    return round(ms / 1000, 1) if ms >= 1000 else max(round(ms / 1000, 2), 0.01)

"""What the coach makes of one seat in a whole record. The server shares the steps among these."""

from spit.coach.habits import evidence_from
from spit.coach.highlights import highlights_in, tip_among
from spit.coach.measures import measures_in
from spit.coach.review import examine, review
from spit.coach.timeline import steps_of


def measures(record, seat):
    return measures_in(list(steps_of(record)), record, seat, with_pace=True)


def highlights(record, seat):
    return highlights_in(list(steps_of(record)), record, seat)


def tip(record, seat):
    return tip_among(review(record, seat).moments, list(steps_of(record)), seat)


def evidence_in(record, seat):
    steps = list(steps_of(record))
    return evidence_from(examine(steps, record, seat)[0], steps, record, seat)

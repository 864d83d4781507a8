import re
from collections import Counter
from dataclasses import replace

from spit.coach.advice import advise
from spit.jobs.showing import playback_of
from spit.records.causes import Unreadable
from spit.records.logged import logged
from spit.records.read import read_bytes
from spit.records.replay import replay
from spit.records.write import record_text, record_value
from spit.sim.game import play_game
from tests.support.fuzzing import damaged


def samples():
    for rules in ("spit", "speed+jokers", "playground+four-stacks+extra-cards=0:3"):
        record = play_game("fuzz", (9, 9), rules).record
        early = replace(record, actions=record.actions[:25], notes=record.notes[:3])
        later = replace(record, opening=replay(early).position, actions=record.actions[25:40])
        yield from (record_value(early), record_value(replace(later, notes=())))


def test_a_damaged_record_is_refused_with_a_reason_or_works_all_the_way():
    outcomes = Counter()
    for data in damaged(list(samples()), seed=0):
        try:
            record = read_bytes(data)
        except Unreadable as error:
            outcomes["refused"] += 1
            assert 0 < len(str(error).encode()) < 600, data
            assert re.search("[\u0900-\u097f]", error.phrase.in_words("hi")), data
            continue
        outcomes["read"] += 1
        assert read_bytes(record_text(record).encode()) == record, data
        playback_of(logged(record), is_sealed=False)
        advise(record, 0, "en")
    assert min(outcomes["read"], outcomes["refused"]) > outcomes.total() / 10

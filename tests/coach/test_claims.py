"""Everything that the coach says about cards is true, by a search that shares no code with it."""

from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from spit.coach.advice import advise, habit_in_words
from spit.coach.findings import Kind
from spit.coach.lines import TooWide, most_shed, showing
from spit.coach.review import examine, review
from spit.coach.timeline import steps_of
from spit.language.languages import LANGUAGES
from spit.records.record import Note, Record, Timed
from spit.rules.actions import Play, Turn
from spit.rules.view import view_of
from tests.support import brute_force
from tests.support.claims import RULES, claims_in_a_game, is_true
from tests.support.diagram import position
from tests.support.history import played
from tests.support.sentences import Reader

TWO_THREES = """
    seat 0: (5H) 3H 3S | (5S) 2H | (5C) 9H | (5D) KH | (6C) AH; deck 8S 8D
    seat 1: (2D) JC | JD | JH | JS | 6H; deck 9S 9D
    piles: 8H | … 2S"""


def test_only_the_play_that_lost_something_is_blamed_and_the_better_card_is_named():
    three, two, nine = Play(0, 0, 1), Play(0, 1, 1), Play(0, 2, 0)
    actions = (three, two, Turn(0, 1), three, Turn(0, 0), nine)
    times = (1000, 2000, 2000, 3000, 3000, 4000)
    record = Record(position(TWO_THREES), tuple(map(Timed, times, actions)))
    _, moments = examine(list(steps_of(record)), record, 0)
    blamed = [moment for moment in moments if moment.kind == "shorter_run"]
    assert [(m.index, m.card, m.amount, m.instead) for m in blamed] == [(3, "AH", 3, 2)]
    told = [told.text for told in advise(record, 0, "en").moments if told.moment in blamed]
    assert told == [
        "With your ace on the 2 first, 3 of your face-up cards could go. "
        "With your 3 on the 2, only 2 could."
    ]


def five_on_the_six():
    start = position("""
        seat 0: (2H) 7H | (2S) 9H | (2C) 8H | (2D) 8S | (3C) 5H; deck TS TD
        seat 1: JC | JD | JH | JS | KH; deck 9S 9D
        piles: 4D | … 6S""")
    record = Record(start, (Timed(1000, Play(0, 4, 1)),))
    return record, Reader(list(steps_of(record)), (), 0, "spit")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_card_that_fits_both_piles_is_blamed_only_on_the_one_that_it_went_to(language):
    record, reader = five_on_the_six()
    (told,) = [each for each in advise(record, 0, language).moments if each.moment.played]
    assert (told.moment.amount, told.moment.instead) == (5, 1)
    assert reader.believes(told.text, language)


@pytest.mark.parametrize(
    "sentence",
    [
        "With your 7 on the 6 first, 5 of your face-up cards could go. "
        "With your 5 on the 4, only 1 could.",
        "With your 7 on the 4 first, 5 of your face-up cards could go. "
        "With your 5 on the 6, only 1 could.",
        "On your 5, your opponent could play 2 cards in a row.",
        "Your 9 stood playable for 1 s.",
        "Your 7 stood playable for 1.2 s.",
        "Your 7 could merge for 1 s.",
        "An empty stack stood unused for 1 s.",
        "Your 7 lost a race by 0.1 s.",
        "You took the thicker pile: 1 card more.",
    ],
)
def test_the_reader_does_not_believe_what_is_false(sentence):
    assert not five_on_the_six()[1].believes(sentence, "en")


def test_a_lost_race_names_no_card_if_its_note_does_not_say_which():
    start = position("""
        seat 0: 7H | 5H | KH | KD | KS; deck TS TD
        seat 1: 7C | JD | JH | JS | JC; deck 9S 9D
        piles: 2D | … 6S""")
    named = []
    for stack in (1, None):
        notes = (Note(1100, "lost-race", 0, stack),)
        moments = review(Record(start, (Timed(1000, Play(1, 0, 1)),), notes), 0).moments
        named.append([moment.card for moment in moments if moment.kind == "lost_race"])
    assert named == [["5H"], []]


def test_slowness_at_the_wrap_is_not_blamed_on_every_king_and_two():
    assert habit_in_words("slow_rank", "KA2", "en") == (
        "You are slow where an ace meets a king or a 2."
    )
    assert habit_in_words("slow_rank", "7", "en") == "You are slow to play the 7."


def test_no_claim_is_false_under_any_rules():
    claims = Counter(claim for game in range(4 * len(RULES)) for claim in claims_in_a_game(0, game))
    assert {kind for kind, is_right in claims if is_right} == set(get_args(Kind))
    assert [kind for kind, is_right in claims if not is_right] == []


@pytest.mark.parametrize("kind", sorted(set(get_args(Kind)) - {"lost_race"}))
def test_the_check_catches_a_claim_that_is_overstated(kind):
    for record in (played(number).record for number in range(4)):
        steps = list(steps_of(record))
        for seat in (0, 1):
            signs, _ = examine(steps, record, seat)
            for moment in (m for sign in signs for m in sign.moments if m.kind == kind):
                more = 1 if moment.played else 600_000
                assert is_true(moment, steps, seat, "spit")
                assert not is_true(
                    replace(moment, amount=moment.amount + more), steps, seat, "spit"
                )
                return
    pytest.fail("no game had such a moment")


def test_what_lies_face_down_changes_no_advice():
    hidden = TWO_THREES.replace("(6C) AH", "(QC) AH").replace("(5D) KH", "(QD) KH")
    actions = (Timed(1000, Play(0, 0, 1)), Timed(2000, Play(0, 1, 1)))
    reviews = [review(Record(position(each), actions), 0) for each in (TWO_THREES, hidden)]
    assert reviews[0] == reviews[1]


@pytest.mark.parametrize(
    ("stacks", "tops", "rules", "most"),
    [
        ("7H 8H 9H", ("6S", "2S"), "spit", 3),
        ("AH KH 3H", ("2S", "9S"), "spit", 2),
        ("AH KH 3H", ("2S", "2D"), "spit", 3),
        ("AH KH", ("2S", "9S"), "spit+no-wrap", 1),
        ("7H,QH QS", ("6S", "2S"), "spit", 1),
        ("7H,QH KS", ("6S", "2S"), "spit", 0),
        ("7H 7S", ("6S", "2S"), "spit+doubles", 2),
        ("7S 5H", ("6S", "2S"), "spit+alternate", 1),
    ],
)
def test_the_brute_force_itself(stacks, tops, rules, most):
    table = tuple(("?", *stack.split(",")) for stack in stacks.split()), tops
    assert brute_force.most_shed(table, rules) == most


def test_of_a_position_too_wide_to_search_nothing_is_claimed():
    wide = """
        seat 0: 2H 2S 2D | 3H 3S 3D | 9H 9S 9D | XR | (5C) KH KS; deck 8S 8D
        seat 1: JC | - | - | - | -; deck 7S 7D
        piles: 2C | … 3C"""
    start = position(wide, "spit+doubles+jokers+alternate")
    with pytest.raises(TooWide):
        most_shed(showing(view_of(start, 0), 0))
    moments = review(Record(start, (Timed(900, Play(0, 0, 0)),)), 0).moments
    assert [moment for moment in moments if moment.played] == []

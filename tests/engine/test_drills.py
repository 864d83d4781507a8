"""The puzzles, the sprint and the stars, as the page's engine makes them."""

from itertools import product
from random import Random
from statistics import mean

import pytest

from spit.coach.stars import LEAD_FOR_TWO_STARS, SPEED_FOR_THREE_STARS, stars_for_a_win
from spit.records.read import read_file
from spit.records.replay import replay
from spit.rules.house import rules_named
from spit.sim.game import play_game
from tests.release.pinned import RECORDS
from tests.support import brute_force
from tests.support.drills import THEMES, faults_in, luck_of, share_outscored, table_of
from tests.support.engine.histories import compare_missed_runs
from tests.support.engine.port import ask


@pytest.mark.parametrize("theme", THEMES)
def test_a_puzzle_is_what_it_says_and_needs_a_real_choice(theme):
    cases = [
        {"seed": 10 * level + n, "level": level, "theme": theme}
        for level in (3, 6, 9)
        for n in range(4)
    ]
    puzzles = ask("puzzle", cases)
    assert [faults_in(puzzle, theme) for puzzle in puzzles] == [[]] * len(cases)
    assert mean(map(luck_of, puzzles)) < 0.25
    assert len({table_of(puzzle) for puzzle in puzzles}) == len(cases)


def test_puzzles_get_longer_and_less_forgiving():
    easy, hard = (ask("puzzle", [{"seed": n, "level": at} for n in range(1, 9)]) for at in (1, 8))
    assert max(puzzle["shed"] for puzzle in easy) < min(puzzle["shed"] for puzzle in hard)
    assert 1 > mean(map(luck_of, easy)) > 3 * mean(map(luck_of, hard))


@pytest.mark.parametrize("rules", ["spit", "spit+doubles+jokers", "spit+alternate", "spit+no-wrap"])
def test_the_solver_agrees_with_the_brute_force_on_any_cards(rules):
    random, cases = Random(rules), []
    near = [card for card in rules_named(rules).pack if card[0] in "QKA234X"]
    for _ in range(60):
        pack = random.sample(near, len(near))
        stacks = [[pack.pop() for _ in range(random.randint(0, 3))] for _ in range(5)]
        cases.append({"stacks": stacks, "tops": pack[:2], "rules": rules})
    expected = [brute_force.most_shed(table_of(case), rules) for case in cases]
    assert ask("mostShed", cases) == expected
    assert max(expected) >= 5


@pytest.mark.parametrize("level", [1, 10])
def test_a_sprint_measures_the_player_and_not_the_deal(level):
    faster, slower = (
        ask("sprint", [{"seed": first + n, "level": level, "speed": speed} for n in range(100)])
        for first, speed in ((1, 1.2), (1001, 1))
    )
    assert share_outscored(faster, slower) >= 0.8


def test_the_page_gives_the_stars_that_the_server_does():
    leads = (1, LEAD_FOR_TWO_STARS - 1, LEAD_FOR_TWO_STARS)
    cases = [
        (level, lead, SPEED_FOR_THREE_STARS[level - 1] + more)
        for level, lead, more in product((1, 7, 20), leads, (-1, 0))
    ]
    expected = [stars_for_a_win(*case) for case in cases]
    assert ask("call", [("coach/stars", "starsForAWin", *case) for case in cases]) == expected
    assert expected[:6] == [1, 1, 1, 1, 2, 3]


def test_the_page_finds_the_missed_runs_that_the_coach_does_in_the_releases_records():
    records = map(read_file, sorted(RECORDS.glob("*.json")))
    found = compare_missed_runs([record for record in records if not replay(record).refused])
    assert sum(map(bool, found)) >= 4


@pytest.mark.parametrize("games", [6, pytest.param(300, marks=pytest.mark.soak)])
def test_the_page_finds_the_missed_runs_that_the_coach_does_in_any_game(games):
    rules = ("spit", "spit", "speed", "spit", "spit+extra-cards=0:3", "spit+doubles")
    records = [
        play_game(f"missed/{n}", (1 + n % 5, 1 + n % 11), rules[n % 6]).record for n in range(games)
    ]
    assert {len(runs) for runs in compare_missed_runs(records)} >= {0, 3}

from random import Random

import pytest

from spit.lobby.codes import new_code, read_code
from spit.lobby.glicko import Rating, aged, updated
from spit.lobby.matching import Seeker, pairs


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = updated(Rating(1500, 200, 0.06), results)
    assert after.rating == pytest.approx(1464.06, abs=0.015)
    assert after.deviation == pytest.approx(151.52, abs=0.005)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_rating_settles_in_about_fifteen_games_and_unsettles_with_time():
    first = second = Rating(1500, 350)
    for game in range(15):
        first, second = (
            updated(first, [(second, game % 2)]),
            updated(second, [(first, 1 - game % 2)]),
        )
    assert 90 < first.deviation < 110 < aged(first, 90).deviation
    assert aged(first, 10_000).deviation == 350


@pytest.mark.parametrize(
    "typed",
    [
        "401913",
        " 401 913 ",
        "401-913",
        "४०१ ९१३",
        "4O1 9l3",
        "４０１９１３",
        "401\u200b913.",
        "http://x:1/join/401913?a=1",
    ],
)
def test_codes_are_forgiving_to_type(typed):
    assert read_code(typed) == "401913"


@pytest.mark.parametrize("typed", ["", "40191", "4019133", "40x913", "9" * 100_000])
def test_what_is_not_a_code(typed):
    assert read_code(typed) is None
    assert read_code(code := new_code()) == code


def paired(seekers, now):
    return [first.who + second.who for first, second in pairs(seekers, now)]


def test_the_closest_in_rating_and_connection_is_chosen():
    seekers = [
        Seeker("a", 1500, 0, 20),
        Seeker("b", 1620, 1, 20),
        Seeker("c", 1510, 2, 160),
        Seeker("d", 1540, 3, 40),
    ]
    assert paired(seekers, 10) == ["ad", "bc"]


@pytest.mark.parametrize("other", [Seeker("b", 2000, 0, 20), Seeker("b", 1500, 0, 300)])
def test_the_search_widens_as_they_wait(other):
    seekers = [Seeker("a", 1500, 0, 20), other]
    assert (paired(seekers, 5000), paired(seekers, 15_000)) == ([], ["ab"])


def test_nobody_is_paired_with_themselves():
    assert paired([Seeker("a", 1500, 0), Seeker("a", 1500, 0)], 60_000) == []


@pytest.mark.parametrize("spread", [0, 300])
def test_a_crowd_is_paired_once_each_with_a_few_looks_at_a_seeker(spread):
    random, looks = Random(1), []

    class Watched(Seeker):
        def __getattribute__(self, name):
            looks.append(name)
            return super().__getattribute__(name)

    crowd = [Watched(str(n), random.gauss(1500, spread), n % 50) for n in range(1000)]
    found = pairs(crowd, 1000)
    assert len({seeker.who for pair in found for seeker in pair}) == 2 * len(found) > 980
    comparisons = looks.count("round_trip_ms") / 2
    assert 0 < comparisons <= 20 * len(crowd)

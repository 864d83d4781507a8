"""What storage costs as a site grows, on SQLite and on PostgreSQL. Nothing here is timed."""

from collections import Counter
from datetime import UTC, date, datetime
from functools import cache, partial
from random import Random

import pytest
from sqlalchemy import func, insert, select

from spit.jobs.storing import closing_of
from spit.lobby import boards, friendship, tournament_games
from spit.lobby.ratings import Conduct, leaderboard
from spit.records.record import Record, Timed
from spit.rules.actions import Move, Play
from spit.rules.cards import PACK
from spit.server.live import transactions
from spit.server.live.snapshots import Progress
from spit.sim.game import play_game
from spit.store import daily, games, players, privacy, results, schema, tournaments
from spit.store.games import Batch, Occupant, StoredGame
from spit.store.tournaments import Stored
from spit.table.messages import Setup
from spit.tournament import orders, running
from tests.support.costs import bytes_on_disk, effort, statements
from tests.support.history import load_game, played
from tests.support.tournaments import round_robin_after

NOW = datetime(2030, 1, 15, tzinfo=UTC)
TODAY, DAY = daily.Today(NOW.date(), NOW), "2030-01-15"


def add_players(db, ids, **columns):
    counts = {"created_at": 0, "finished": 0, "streak": 0, "best_streak": 0, "barred": False}
    db.execute(
        insert(schema.players), [counts | players.FIRST_RATING | columns | {"id": id} for id in ids]
    )


@cache
def usual_game():
    game = play_game("z/6", (8, 8))
    assert 660 <= len(game.record.actions) <= 700
    return game, closing_of(game.record, Setup())


def test_a_game_of_660_actions_takes_under_4300_bytes_and_opens_whole(db):
    (game, closing), random = usual_game(), Random(1)
    seat = Occupant(players.ensure(db, "device", 0), random.randbytes(32).hex())

    def bytes_after(count):
        for id in (random.randbytes(6).hex() for _ in range(count)):
            games.create(db, StoredGame(id, Setup(), game.record, 0, {0: seat}))
            results.finish(db, id, Setup(), game.record, game.result, 0, closing)
        assert list(load_game(db, id).record.actions) == list(game.record.actions)
        return bytes_on_disk(db)

    first = bytes_after(30)
    assert (bytes_after(80) - first) / 80 < 4300


def add_tries(db, numbers):
    """Each is a finished first try of today. Times repeat after 100, and a tenth have none."""
    times = {str(n): 40_000 + n % 100 * 997 if n % 10 else None for n in numbers}
    add_players(db, times)
    game = {"kind": "daily", "setup": "", "opening": "", "started_at": 0, "relaxed": False}
    db.execute(
        insert(schema.games), [game | {"id": id, "ended_at": 0, "winner": 0} for id in times]
    )
    rows = [{"player": id, "game": id, "day": DAY, "streak": 1, "ms": times[id]} for id in times]
    db.execute(insert(schema.daily_tries), rows)
    for ms, count in Counter(times.values()).items():
        daily.count_time(db, DAY, ms, count)


def test_the_daily_page_reads_as_much_with_ten_times_the_tries(db):
    add_tries(db, range(300))
    few = effort(db, lambda: daily.scoreboard(db, TODAY, "51"))
    add_tries(db, range(300, 3000))
    assert effort(db, lambda: daily.scoreboard(db, TODAY, "51")) < 1.5 * few


def test_the_boards_read_as_much_with_ten_times_the_players(db):
    def add(numbers):
        add_tries(db, numbers)
        row = {"week": boards.week_of(now), "since": 1}
        wins = [row | {"player": str(n), "people": 1 + n % 3} for n in numbers]
        db.execute(insert(schema.weekly_wins), wins)

    def cost_of(board):
        return effort(db, lambda: board(db, "51", TODAY.day, now))

    now, both = int(NOW.timestamp()), (boards.for_everyone, boards.among_friends)
    add(range(600))
    for pair in (("51", "52"), ("52", "51")):
        friendship.give_order(db, *pair, "add", now)
    few = [cost_of(board) for board in both]
    add(range(600, 6000))
    many = [cost_of(board) for board in both]
    assert all(late < 1.5 * early for early, late in zip(few, many, strict=True)), (few, many)


def test_the_daily_counts_are_exact_and_lose_a_player_who_clears_their_data(db):
    add_tries(db, range(200))
    db.execute(schema.daily_tries.update().filter_by(player="151").values(ms=90_848))
    for gone in (None, "151", "10", "99"):
        privacy.forget(db, gone or "nobody")
        times = db.scalars(select(schema.daily_tries.c.ms)).all()
        board = daily.scoreboard(db, TODAY, "51")
        assert (board.mine.ms, board.tries) == (90_847, len(times))
        assert board.place == 1 + sum(ms < 90_847 for ms in times if ms)
        assert board.seconds == Counter(ms // 1000 for ms in times if ms)


def test_a_days_counts_go_once_it_is_nobodys_today(db):
    daily.count_time(db, DAY, 50_000, 1)
    left = []
    for day in (17, 18):
        daily.pack_of(db, date(2030, 1, day), lambda: PACK)
        left.append(db.scalar(select(func.count()).select_from(schema.daily_times)))
    assert left == [1, 0]


def test_an_unfinished_daily_deal_counts_from_its_first_card_and_its_log_is_never_read(db):
    me, opening = players.ensure(db, "device", 0), Record(played(0).record.opening)
    games.create(db, StoredGame("g", Setup("daily"), opening, 0, {0: Occupant(me, "")}, day=DAY))
    daily.enter(db, TODAY, me.id, "g")
    streaks = []
    for number, action in enumerate([Move(0, 1, 2), Play(1, 0, 0), Play(0, 0, 0), Play(0, 1, 0)]):
        batch = Batch("g", number, [Timed(0, action)], ())
        transactions.append(db, [Progress(batch, 0, False, is_daily=True)], again=False)
        with statements() as sent:
            streaks.append(daily.scoreboard(db, TODAY, me.id).streak)
            assert len(daily.days_played(db, TODAY.day, TODAY.day, me.id)) == streaks[-1]
        assert [sql for sql, _ in sent if "batches" in sql] == []
    assert streaks == [0, 0, 1, 1]


@pytest.mark.parametrize("leaders", [30, 300])
def test_the_leaderboard_reads_as_much_with_ten_times_the_players(db, leaders):
    add_players(db, range_of("leader", leaders), proven=True, deviation=60, rated_at=9, rating=1400)
    add_players(db, range_of("early", 500))
    few = effort(db, lambda: leaderboard(db, 9))
    add_players(db, range_of("late", 5000))
    assert effort(db, lambda: leaderboard(db, 9)) < 1.5 * few
    assert len(leaderboard(db, 9)) == min(leaders, 100)


def test_todays_meetings_are_counted_without_reading_earlier_days(db):
    def add_matches(times):
        game = {"kind": "match", "setup": "", "opening": "", "started_at": 0, "relaxed": False}
        db.execute(insert(schema.games), [game | {"id": str(at), "ended_at": at} for at in times])
        for seat, player in enumerate("ab"):
            row = {"seat": seat, "player": player, "key_hash": "", "rating_after": 1500}
            db.execute(
                insert(schema.seats), [row | {"game": str(at), "number": at} for at in times]
            )

    add_players(db, "ab")
    add_matches(range(2000, 2300))
    few = effort(db, lambda: results.rated_between(db, "a", "b", since=2296))
    add_matches(range(1, 2000))
    assert effort(db, lambda: results.rated_between(db, "a", "b", since=2296)) < 1.5 * few
    assert results.rated_between(db, "a", "b", since=2296) == 3


def range_of(name, count):
    return [f"{name} {number}" for number in range(count)]


def round_robin_of(db, count, rounds_played):
    stored = Stored(str(rounds_played), None, 0, round_robin_after(count, rounds_played))
    tournaments.create(db, stored, 0)
    return stored


def test_a_result_costs_the_same_at_the_start_and_the_end_of_a_round_robin_of_200(db):
    add_players(db, ["organiser", *range_of("player", 200)])
    costs, won = [], played(0)
    for rounds, stored in [(rounds, round_robin_of(db, 200, rounds)) for rounds in (0, 198)]:
        game = StoredGame(
            stored.tournament.playing[0].game, Setup(), won.record, 0, tournament=stored.id
        )
        conduct = [Conduct(None, False)] * 2
        score = partial(tournament_games.score, db, game, won.result, conduct, 0, interrupted=False)
        with statements() as sent:
            read = effort(db, score)
        loaded = effort(db, partial(tournaments.load, db, stored.id))
        costs.append((len(sent), read, loaded))
        assert sum(len(str(values)) for _, values in sent) < 8000
        (result,) = tournaments.results(db, stored.id, 100 * rounds, 9)
        assert (result.game, result.winner) == (game.id, result.players[won.result.winner])
    assert all(late <= 1.1 * early for early, late in zip(*costs, strict=True)), costs


@pytest.mark.parametrize("by", ["number", "player"])
def test_an_entrant_who_goes_out_needs_only_their_opponent_loaded(db, by):
    add_players(db, ["organiser", *range_of("player", 6)])
    id = round_robin_of(db, 6, 3).id
    whole = tournaments.load(db, id).tournament
    number, opponent = whole.playing[0].players
    who = number if by == "number" else whole.entrants[number].player
    some = tournaments.load_for_entrant(db, id, who)
    assert set(some.entrant_rows) == {number, opponent}
    for tournament in (whole, some.tournament):
        orders.remove(tournament, number)
    tournaments.save(db, some, 0)
    whole.new_results.clear()
    assert tournaments.load(db, id).tournament == whole
    for nobody in (-1, 6, 2**70, "a stranger", None):
        assert not tournaments.load_for_entrant(db, id, nobody).entrant_rows


def test_saving_writes_only_the_entrants_who_have_changed_and_loses_none(db):
    add_players(db, ["organiser", *range_of("player", 6)])
    id = round_robin_of(db, 6, 3).id
    whole = tournaments.load(db, id)
    some, pairing = tournaments.load_for_game(db, id, whole.tournament.playing[0].game)
    for stored in (whole, some):
        running.settle(stored.tournament, pairing, pairing.players[0], played=True)
    tournaments.save(db, some, 0)
    whole.tournament.new_results.clear()
    assert tournaments.load(db, id).tournament == whole.tournament
    with statements() as sent:
        tournaments.save(db, some, 0)
    assert len(sent) == 1

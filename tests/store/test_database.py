"""Each test runs on SQLite and on PostgreSQL."""

from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import false, func, select, text

from spit.lobby.endings import close_invitation
from spit.lobby.ratings import Conduct, leaderboard, rate
from spit.records.record import Record
from spit.rules.cards import PACK
from spit.server.live import transactions
from spit.server.live.snapshots import Progress
from spit.sim.game import play_game
from spit.store import (
    daily,
    games,
    held,
    history,
    invitations,
    players,
    privacy,
    retention,
    schema,
)
from spit.store.errors import StoreError
from spit.store.games import Batch, Occupant, StoredGame
from spit.store.migrations import migrate
from spit.store.retention import Spared
from spit.table.messages import Setup
from tests.support.history import finish_game, load_game, played, store_game


def begin(db, id, now=0, **fields):
    seated = {0: Occupant(players.ensure(db, f"device of {id}", now), "")}
    game = StoredGame(id, Setup("friend"), Record(played(0).record.opening), now, seated, **fields)
    games.create(db, game)
    return game


def count(db, table):
    return db.scalar(select(func.count()).select_from(table))


def test_a_new_database_and_the_migrations_both_give_exactly_the_schema(db):
    for _ in ("new", "migrated"):
        context = MigrationContext.configure(db)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION
        schema.metadata.drop_all(db)
        db.execute(text("DROP TABLE alembic_version"))
        migrate(db, None, "an empty database")


def test_a_database_from_a_newer_release_is_refused(database, open_database):
    with database.transaction() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="comes from a newer release"):
        open_database()


def test_batches_add_up_to_the_game_and_a_repeated_one_is_stored_once(db):
    actions = played(0).record.actions
    begin(db, "g")
    games.append(db, [Batch("g", 0, actions[:10], ()), Batch("g", 10, actions[10:15], ())])
    again = [Batch("g", 10, actions[10:30], ()), Batch("deleted", 0, actions[:1], ())]
    games.take_back(db, again)
    games.append(db, again)
    assert list(load_game(db, "g").record.actions) == list(actions[:30])


def test_history_is_paged_and_each_family_of_rules_is_counted_apart(db):
    ids = [store_game(db, "device", played(n), now=2**33) for n in range(3)]
    store_game(db, "device", play_game("s", (20, 1), "speed"), 0, Setup(level=8, rules="speed"))
    me = players.by_cookie(db, "device").id
    assert [past.game for past in history.finished(db, me, 2, before=4)] == [ids[2], ids[1]]
    assert [past.number for past in history.finished(db, me, 9, family="speed")] == [4]
    assert {row.family: row.games for row in history.by_level(db, me)} == {"spit": 3, "speed": 1}


def test_names_in_any_script_are_kept_and_found(db):
    player = players.ensure(db, "device", 0)
    players.change(db, player.id, name="प्रिया 100%_🦉", deviation=50, rated_at=5, proven=True)
    assert [found.name for found in players.matching(db, "0%_", 9)] == ["प्रिया 100%_🦉"]
    assert players.matching(db, "1%🦉", 9) == []
    assert [leader.id for leader in leaderboard(db, now=10)] == [player.id]


def test_a_days_pack_is_shuffled_once(db):
    day, game = (
        daily.today(db, None, datetime(2030, 1, 15, tzinfo=UTC)),
        begin(db, "g", day="2030-01-15"),
    )
    assert [daily.pack_of(db, day.day, lambda p=pack: p) for pack in (PACK, PACK[::-1])] == [
        PACK
    ] * 2
    daily.enter(db, day, game.occupants[0].player.id, "g")
    assert daily.scoreboard(db, day, game.occupants[0].player.id).streak == 0
    opening = Batch("g", 0, played(0).record.actions[:30], ())
    transactions.append(db, [Progress(opening, 0, False, is_daily=True)], again=False)
    assert daily.scoreboard(db, day, game.occupants[0].player.id).streak == 1


def test_a_player_can_have_everything_and_leave_nothing(db):
    store_game(db, "device", played(0), 0)
    me = players.by_cookie(db, "device").id
    assert len(history.finished(db, me, 20)) == 1
    privacy.forget(db, me)
    assert sum(count(db, table) for table in schema.metadata.sorted_tables) == 0


def test_retention_deletes_the_old_and_spares_the_new_the_barred_and_what_is_in_play(db):
    old, new = (store_game(db, f"device {now}", played(0), now) for now in (10, 90))
    begin(db, "at a table")
    players.change(db, players.ensure(db, "barred", 0).id, barred=True)
    spared = Spared(None, ["at a table"])
    assert retention.delete_old_games(db, 50, spared) == 1
    assert [load_game(db, id) is None for id in (old, new, "at a table")] == [True, False, False]
    assert history.by_level(db, players.by_cookie(db, "device 10").id)[0].games == 1
    assert retention.forget_idle_guests(db, 50, spared) == 1
    assert (players.by_cookie(db, "device 10"), count(db, schema.players)) == (None, 3)


def test_only_an_open_invitation_counts_and_an_old_one_lapses(db):
    taken, _ = begin(db, "taken", 90, code="111111"), begin(db, "open", 10, code="222222")
    invitations.fill_seat(db, taken, Occupant(players.ensure(db, "friend", 0), ""))
    assert invitations.count_unanswered(db) == 1
    assert invitations.open_since(db, 50, false(), 9) == ["open"]
    close_invitation(db, "open", "lapsed", 50)
    assert invitations.by_code(db, "111111").game == "taken"
    assert invitations.by_code(db, "222222") is None


def test_a_result_and_both_ratings_are_stored_together_and_only_once(database):
    game, setup = played(0), Setup("match")
    with database.transaction() as db:
        seated = {
            seat: games.Occupant(players.ensure(db, f"device {seat}", 0), "") for seat in (0, 1)
        }
        games.create(db, games.StoredGame("g", setup, game.record, 0, seated))

    def finish(conduct):
        with database.transaction() as db:
            before = finish_game(db, "g", setup, game.record, game.result, 5)
            rate(db, "g", before, game.result.winner, conduct, 5)

    def standing():
        with database.transaction() as db:
            found = [players.by_cookie(db, f"device {seat}") for seat in (0, 1)]
        return sorted((player.finished, round(player.rating)) for player in found)

    with pytest.raises(IndexError):
        finish([Conduct("keys", False)])  # fails between the first rating and the second
    assert standing() == [(0, 1500), (0, 1500)]
    for _ in range(2):
        finish([Conduct("keys", False)] * 2)
        assert standing() == [(1, 1338), (1, 1662)]


def test_what_is_held_lapses_and_is_bounded_in_rows_and_bytes(db, monkeypatch):
    def hold(now):
        return held.hold(db, "record", content, "a player who has gone", now)

    def left(ids, now=9):
        return [held.fetch(db, "record", id, now) == b"cards" for id in ids]

    content = held.packed(b"cards")
    monkeypatch.setattr(held, "MOST_ROWS", 3)
    ids = [hold(now) for now in range(4)]
    assert left(ids) == [False, True, True, True]
    assert held.fetch(db, "report", ids[3], 9) is None
    monkeypatch.setattr(held, "MOST_BYTES", 2 * len(content))
    ids.append(hold(4))
    assert left(ids[2:]) == [False, True, True]
    later = 3 + held.HOURS * 3600
    assert left(ids[3:], later) == [False, True]
    held.delete_lapsed(db, later)
    assert count(db, schema.held) == 1

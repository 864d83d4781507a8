"""Solo games that never began go in time, and so do guests who own nothing."""

from sqlalchemy import false, select

from spit.lobby import friendship
from spit.records.record import Record
from spit.store import (
    challenges,
    copies,
    drills,
    games,
    held,
    invitations,
    players,
    retention,
    schema,
    tournaments,
)
from spit.store.games import Batch, Occupant, StoredGame
from spit.store.retention import Spared
from spit.table.messages import Setup
from spit.tournament.state import Terms, Tournament
from tests.support.costs import effort
from tests.support.history import played, store_game

NOBODY = Spared(None, [])


def deal(db, id, kind="computer", at=0, actions=0):
    player, record = players.ensure(db, id, at), played(0).record
    games.create(
        db, StoredGame(id, Setup(kind), Record(record.opening), at, {0: Occupant(player, "")})
    )
    games.append(db, [Batch(id, 0, record.actions[:actions], ())])
    return player.id


def ids_in(db, table):
    return set(db.scalars(select(table.c.id)))


def test_only_old_solo_games_with_no_action_go(db):
    deal(db, "unbegun")
    deal(db, "unbegun daily", "daily")
    deal(db, "new", at=90)
    deal(db, "begun", actions=1)
    deal(db, "invitation", "friend")
    player = deal(db, "at a table")
    for actions in (0, 1):
        copies.keep(db, player, copies.Copy(str(actions), actions, 0, 0, "{}"))
    finished = store_game(db, "device", played(0), 0)
    assert retention.delete_unbegun(db, 50, Spared(None, ["at a table"])) == 2
    assert ids_in(db, schema.games) == {"new", "begun", "invitation", "at a table", finished}
    assert copies.lengths(db, player) == {"1": 1}


def test_a_guest_who_owns_anything_stays(db):
    def guest(cookie, **columns):
        id = players.ensure(db, cookie, 0).id
        players.change(db, id, **{"played_at": 0} | columns)
        return id

    own = {"name": "Asha", "face": "owl", "link_hash": "h", "rated_at": 1, "flag": "lag"}
    for column, value in (own | {"barred": True, "finished": 1, "played_at": 90}).items():
        guest(column, **{column: value})
    drills.add(db, guest("drill"), [drills.Drill("d", "sprint", 1, None, None, 0)])
    friendship.give_order(db, guest("one"), guest("other"), "add", 0)
    copies.keep(db, guest("copy"), copies.Copy("c", 5, 0, 0, "{}"))
    organised = Tournament(Terms(), [guest("organiser")])
    tournaments.create(db, tournaments.Stored("t", None, 0, organised), 0)
    challenges.answer(db, "g", guest("challenger"), deal(db, "g"), "g", 0)
    owners = ids_in(db, schema.players)

    guest("nothing")
    held.hold(db, "record", b"", guest("only a form"), 0)
    assert retention.forget_empty_guests(db, 50, NOBODY) == 2
    assert ids_in(db, schema.players) == owners


def test_looking_for_them_passes_over_finished_games_and_their_players(db):
    def add(numbers):
        player = {"created_at": 0, "finished": 1, "streak": 0, "best_streak": 0, "barred": False}
        game = {"kind": "computer", "setup": "", "opening": "", "started_at": 0, "ended_at": 0}
        for table, row in (
            (schema.players, player | players.FIRST_RATING),
            (schema.games, game | {"relaxed": False}),
        ):
            db.execute(table.insert(), [row | {"id": str(number)} for number in numbers])

    def look():
        retention.delete_unbegun(db, 50, NOBODY)
        retention.forget_empty_guests(db, 50, NOBODY)
        retention.delete_called_off(db, 50, NOBODY)
        invitations.drop_old_codes(db, 50)
        invitations.open_since(db, 50, false(), 50)

    add(range(200))
    few = effort(db, look)
    add(range(200, 2000))
    assert effort(db, look) <= few

"""Format 0011 stores logs, daily times and tournaments anew, on SQLite and on PostgreSQL."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest
from sqlalchemy import insert, select

from spit.records.logged import logged
from spit.records.record import Note, Record, RecordError
from spit.records.write import record_json
from spit.store import daily, games, migrations, players, schema, tournaments
from spit.store.games import Batch
from spit.tournament.standings import count_anew
from spit.tournament.state import Pairing
from tests.support.formats import back_to
from tests.support.history import played
from tests.support.tournaments import begun, play_out

NOW = datetime(2030, 1, 15, tzinfo=UTC)


def add_game(db, tables, id, record, **ending):
    """Stores it in two batches, as the journal does. Its player has the same id."""
    counts = {"created_at": 0, "finished": 0, "streak": 0, "best_streak": 0, "barred": False}
    db.execute(insert(tables["players"]), {"id": id, **counts, **players.FIRST_RATING})
    game = {"id": id, "kind": "computer", "setup": "{}", "started_at": 0, "relaxed": False}
    db.execute(insert(tables["games"]), game | {"opening": record_json(Record(record.opening))})
    db.execute(insert(tables["seats"]), {"game": id, "seat": 0, "player": id, "key_hash": ""})
    actions = record.actions
    games.append(db, [Batch(id, 0, actions[:9], ()), Batch(id, 9, actions[9:], record.notes)])
    if ending:
        games.change(db, id, ended_at=0, winner=0, **ending)
    return id


def test_finished_logs_are_packed_as_new_ones_are_and_the_others_stay(db):
    tables = back_to(db, "0010")
    record = replace(played(0).record, notes=(Note(5, "pause", 0),))
    add_game(db, tables, "in play", record)
    add_game(db, tables, "finished", record, reason="cards")
    add_game(db, tables, "damaged", record, reason="cards")
    db.execute(schema.batches.update().filter_by(game="damaged", number=9).values(actions="[[0,"))
    migrations.bring_up_to_date(db, "the old database")
    assert sorted(db.scalars(select(schema.batches.c.game))) == ["damaged"] * 2 + ["in play"] * 2
    assert games.load_unread(db, "finished").log == logged(record)
    for id in ("finished", "in play"):
        read = games.load_unread(db, id).log.read()
        assert (list(read.actions), list(read.notes)) == (list(record.actions), list(record.notes))
    with pytest.raises(RecordError):
        games.load_unread(db, "damaged").log.read()


def test_todays_times_are_counted_and_a_try_with_no_card_is_in_no_streak(db):
    tables = back_to(db, "0010")
    whole, day = played(0).record, {"day": "2030-01-15"}
    db.execute(insert(schema.daily_deals).values(**day, pack=""))
    ids = {}
    for id, actions, ms, ending in (
        ("no card", whole.actions[:1], None, {}),
        ("a card", whole.actions[:30], None, {}),
        ("quick", whole.actions, 41_900, {"reason": "rounds"}),
        ("beaten", whole.actions, None, {"reason": "rounds"}),
    ):
        ids[id] = add_game(db, tables, id, Record(whole.opening, actions), **ending)
        db.execute(
            insert(tables["daily_tries"]).values(**day, player=ids[id], game=id, streak=3, ms=ms)
        )
    migrations.bring_up_to_date(db, "the old database")
    found = {id: daily.scoreboard(db, daily.Today(NOW.date(), NOW), ids[id]) for id in ids}
    assert [each.streak for each in found.values()] == [0, 3, 3, 3]
    assert (found["quick"].tries, found["quick"].seconds, found["quick"].place) == (2, {41: 1}, 1)


def test_a_tournament_of_each_format_has_the_scores_that_playing_it_gives(db):
    back_to(db, "0010")
    random, ended = Random(1), {}
    for format in ("timed", "round-robin", "knockout"):
        tournament = ended[format] = begun(format, 7)
        play_out(tournament, lambda pair: (random.choice(pair), 30_000), lambda: range(5))
        # That format kept no reasons.
        count_anew(
            tournament, [Pairing(e.players, e.game, e.winner) for e in tournament.new_results]
        )
        old = msgspec.to_builtins(tournament)
        old["played"] = [result[:3] for result in old.pop("new_results")]
        del old["result_count"]
        for entrant in old["entrants"]:
            del entrant["score"]
        row = {"changed_at": 0, "epoch": 0, "name": "", "stage": "over", "runs_unattended": False}
        db.execute(insert(schema.tournaments).values(**row, id=format, content=json.dumps(old)))
    migrations.bring_up_to_date(db, "the old database")
    for format, tournament in ended.items():
        loaded = tournaments.load(db, format).tournament
        loaded.new_results = tournaments.results(db, format, 0, 1000)
        assert loaded == tournament

"""format-0001.sqlite3 is in the first format. Every release must open it, whole."""

import shutil
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from spit.lobby.secret import hashed
from spit.records.replay import replay
from spit.store import daily, games, history, players
from spit.store.database import Database, database_file
from tests.support.history import load_game


def test_a_database_of_the_first_format_opens_whole(tmp_path):
    shutil.copy(Path(__file__).with_name("format-0001.sqlite3"), database_file(tmp_path))
    with closing(Database(tmp_path)) as database, database.transaction() as db:
        player = players.by_cookie(db, hashed("first device"))
        assert (player.name, player.face, round(player.rating)) == ("प्रिया", "owl", 1662)
        assert players.follow_link(db, hashed("first link"), hashed("another device"))

        finished = history.finished(db, player.id, 10)
        assert [(past.setup.kind, past.won) for past in finished] == [
            ("daily", True),
            ("match", True),
            ("computer", False),
        ]
        for past in finished:
            position, refused = replay(load_game(db, past.game).record)
            assert (position.winner == 0, refused) == (past.won, None)
        assert [(row.level, row.games, row.wins) for row in history.by_level(db, player.id)] == [
            (0, 1, 1),
            (8, 1, 0),
        ]

        counted = [past for past in finished if past.setup.kind != "daily" and past.cards >= 10]
        best = max(row.best_speed for row in history.by_level(db, player.id))
        assert best == round(max(past.cards_a_minute_with_waits for past in counted))

        ((unfinished, _),) = games.in_progress(db, player.id)
        record = load_game(db, unfinished).record
        assert (len(record.actions), len(record.notes), replay(record).refused) == (30, 1, None)
        assert (
            daily.scoreboard(
                db, daily.today(db, None, datetime(2030, 1, 15, tzinfo=UTC)), player.id
            ).streak
            == 1
        )

"""The host's link, and a site that gives the host something to look at."""

import secrets
from datetime import timedelta

from sqlalchemy import insert

from spit.clock import seconds
from spit.lobby import admin_link
from spit.store import players, reports, schema
from spit.store.reports import Report, Reported

DAY_S = 24 * 3600
ADMIN_ORDERS = {
    "sign-in": {"secret": "wrong"},
    **{
        f"players/{{asha}}/{order}": {"name": "X"} for order in ("rename", "bar", "unbar", "unflag")
    },
    **{f"reports/1-0/{order}": {} for order in ("done", "reopen")},
    "tournaments/{tournament}/key": {},
    "site": {"name": "Taken over"},
    "sign-out": {},
}
"""Each path under /admin that takes a POST, with its JSON."""


def new_link(site):
    """Gives its secret."""
    with site.database.transaction() as db:
        return admin_link.make(db)


async def sign_in(http, site):
    assert (await http.post("/admin/sign-in", json={"secret": new_link(site)})).status == 200
    return http


def add_player(db, name, now, **values):
    id = players.ensure(db, secrets.token_hex(8), now).id
    players.change(db, id, name=name, **values)
    return id


def add_bare_game(db, started_at, *seated, **values):
    """Only what is counted of a finished game."""
    id, blank = secrets.token_urlsafe(9), {"setup": "", "opening": "", "relaxed": False}
    row = {"id": id, "kind": "friend", "started_at": started_at, "ended_at": started_at + 60}
    db.execute(insert(schema.games), row | blank | values)
    for seat, player in enumerate(seated):
        db.execute(
            insert(schema.seats), {"game": id, "seat": seat, "player": player, "key_hash": ""}
        )
    return id


def add_busy_days(site):
    now = seconds(site.clock)
    with site.database.transaction() as db:
        crowd = [add_player(db, None, now) for _ in range(16)]
        for ago, count in enumerate((16, 12, 11, 12, 13, 10, 11, 14, 13, 8, 7, 8, 6, 9)):
            for player in crowd[:count] + crowd[: ago % 4]:
                add_bare_game(db, now - ago * DAY_S - 60, player)


def report_of(db, at, player, reason, name=None, game=None):
    about = Reported(player, name, "Brave Fox 27", reason)
    made = Report(at.isoformat(timespec="seconds"), "1.0", "en", "", game=game, about=about)
    reports.store_about(db, made, secrets.token_hex(6), player)


def add_reports(site):
    at, now = site.clock.date_time(), seconds(site.clock)
    with site.database.transaction() as db:
        kabir = add_player(db, "Kabir", now, face="quiff", rating=1290, rated_at=now, finished=31)
        for name, face, reason, count in (
            ("Sabka Baap 99", "curls", "name", 3),
            ("टर्बो ताऊ", "moustache", "cheating", 1),
            ("W" * 20, "plaits", "spoiling", 1),
        ):
            id = add_player(db, name, now - DAY_S, face=face, finished=14)
            for _ in range(count):
                game = add_bare_game(db, now - 20 * DAY_S, id, kabir)
                report_of(db, at - timedelta(hours=2 * count), id, reason, name, game)
        words = "The cards froze after the second spit.\nI was on the train."
        browser = "Mozilla/5.0 (Linux; Android 10; K) Chrome/131.0.0.0 Mobile Safari/537.36"
        when = (at - timedelta(minutes=20)).isoformat()
        reports.store_report(db, Report(when, "1.0", "en", words, game=game, browser=browser))

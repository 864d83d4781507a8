"""The problem reports in a data folder's database, read without the store's code."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace


def read_reports(data):
    with closing(sqlite3.connect(data / "spit.sqlite3")) as database:
        rows = database.execute("SELECT line FROM reports ORDER BY number").fetchall()
    return [SimpleNamespace(**json.loads(line)) for (line,) in rows]

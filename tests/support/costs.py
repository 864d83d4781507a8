"""Counting what the database is made to do, where timing it would fail by chance."""

from contextlib import contextmanager
from types import SimpleNamespace

from sqlalchemy import Engine, event


@contextmanager
def _before_each_statement(listener):
    event.listen(Engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", listener)


@contextmanager
def counting_steps():
    """Counts the steps of SQLite's virtual machine, on every connection."""
    steps, connections = SimpleNamespace(count=0, is_on=True), set()

    def step():
        steps.count += steps.is_on

    def watch(_, cursor, *__):
        if cursor.connection not in connections:
            connections.add(cursor.connection)
            cursor.connection.set_progress_handler(step, 1)

    with _before_each_statement(watch):
        yield steps
    steps.is_on = False


@contextmanager
def statements():
    """Lists each statement with its parameters."""
    sent = []
    with _before_each_statement(lambda _, __, sql, values, *___: sent.append((sql, values))):
        yield sent


def bytes_on_disk(db):
    if db.dialect.name == "sqlite":
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    else:
        query = """SELECT sum(pg_total_relation_size(oid)) FROM pg_class
            WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace"""
    return int(db.exec_driver_sql(query).scalar())


def effort(db, work):
    """What work costs: steps on SQLite, and on PostgreSQL the rows and index entries read."""
    if db.dialect.name == "sqlite":
        with counting_steps() as steps:
            work()
        return steps.count
    read = """SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
        WHERE relnamespace = 'public'::regnamespace"""
    db.exec_driver_sql("ANALYZE")  # as its autovacuum would have by now
    before = db.exec_driver_sql(read).scalar()
    work()
    return int(db.exec_driver_sql(read).scalar() - before)

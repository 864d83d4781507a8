"""A PostgreSQL standby that follows a primary, and can be promoted."""

import shutil
import subprocess

import psycopg

from tests.support.services import Postgres


class Standby(Postgres):
    def __init__(self, primary):
        super().__init__()
        shutil.rmtree(self.folder / "data")
        copy = [self.program.resolve().with_name("pg_basebackup"), "-D", "data", "-R", "-N"]
        source = ["--checkpoint", "fast", "-d", primary.url("postgres")]
        subprocess.run([*copy, *source], check=True, **self.options)

    def promote(self):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute("SELECT pg_promote()")

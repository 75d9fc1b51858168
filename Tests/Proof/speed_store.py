"""An installation whose tables a measurement can fill and count, on either database."""

import contextlib
import sqlite3
import time

from harness import PROGRAMS, Installation, cerca_json
from speed_servers import psql

PERIOD = 7200
DAY = 86_400


def numbers(count):
    """A table whose column n runs from 1."""
    steps = f"SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM n WHERE n < {count}"
    return f"(WITH RECURSIVE n (n) AS ({steps}) SELECT n FROM n) AS n"


class Store(Installation):
    def __init__(self, folder, postgres, clock_library):
        folder.mkdir()
        self.postgres = postgres
        self.database_url = postgres.new_database() if postgres else None
        self.engine = "PostgreSQL" if postgres else "SQLite"
        super().__init__(folder, self.database_url, clock_library)

    def command(self, service, *arguments, **options):
        return cerca_json(*arguments, *self.flags, program=f"cerca-{service}", **options)

    def start(self, service, *flags, at=None):
        """`at` sets its clock, which is `now` of the result."""
        ahead = int(at - time.time()) if at else 0
        process = self.serve(*flags, ahead=ahead, command=(PROGRAMS / f"cerca-{service}", "serve"))
        process.now = lambda: time.time() + ahead
        return process

    def sql(self, service, script):
        """Gives the result as text. A script for SQLite that gives one has a single statement."""
        if self.postgres:
            return psql(self.database_url, f"SET search_path = {service}; {script}")
        with contextlib.closing(sqlite3.connect(self.folder / "data" / f"{service}.sqlite", timeout=120)) as file:
            if script.startswith("SELECT"):
                return str(file.execute(script).fetchone()[0])
            file.executescript(f"PRAGMA cache_size = -200000; BEGIN IMMEDIATE; {script}; COMMIT")
            return ""

    def count(self, service, table):
        return int(self.sql(service, f"SELECT count(*) FROM {table}"))

    def random_bytes(self, length):
        """An SQL expression, for up to 32."""
        return f"substr(sha256(float8send(random())), 1, {length})" if self.postgres else f"randomblob({length})"

    def settle(self):
        """Does now what PostgreSQL would otherwise do during a measurement."""
        if self.postgres:
            psql(self.database_url, "VACUUM ANALYZE; CHECKPOINT")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def period_start():
    """A little into the present period. A service whose clock starts here seals nothing during a measurement."""
    return int(time.time()) // PERIOD * PERIOD + 60

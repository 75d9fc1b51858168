"""Reads an installation's stores with other tools than Cerca's."""

import contextlib
import json
import secrets
import sqlite3
import subprocess

from harness import Installation

STORES = ["exposure", "campus", "tracking", "portal", "accounts"]


def psql(url, statement):
    command = ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", url, "-c", statement]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def database_url(installation):
    return installation.flags[3] if len(installation.flags) > 2 else None


def beside(installation, server=None):
    """Another installation, which is on PostgreSQL if a server's folder is given."""
    name = "other_" + secrets.token_hex(8)
    folder = installation.folder / name
    folder.mkdir()
    if server:
        psql(f"postgresql://cerca@/postgres?host={server}", f"CREATE DATABASE {name}")
    other = Installation(folder, server and f"postgresql://cerca@/{name}?host={server}", installation.clock_library)
    # Closing the first stops these too.
    other.processes, other.environment = installation.processes, installation.environment
    other.clock_start = installation.clock_start
    return other


def dump(installation):
    """Every row by store and table, sorted, and spelled alike for both databases."""
    url = database_url(installation)
    tables = _postgres_tables(url) if url else _sqlite_tables(installation.folder / "data")
    return {
        name: sorted(
            json.dumps({column: _plain(value) for column, value in row.items()}, sort_keys=True) for row in rows
        )
        for name, rows in tables
        if not name.endswith(".schema_migrations")
    }


def _plain(value):
    if isinstance(value, bytes):
        return "\\x" + value.hex()
    return int(value) if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()) else value


def _postgres_tables(url):
    names = psql(url, "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname !~ '^(pg_|information)'")
    selects = [f"SELECT jsonb_build_array('{name}', coalesce(jsonb_agg(t), '[]')) FROM {name} t" for name in names]
    return [json.loads(line) for line in psql(url, " UNION ALL ".join(selects))] if names else []


def _sqlite_tables(folder):
    for path in sorted(folder.glob("*.sqlite")):
        with contextlib.closing(sqlite3.connect(path)) as store:
            store.row_factory = sqlite3.Row
            names = store.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
            for (name,) in names.fetchall():
                yield f"{path.stem}.{name}", [dict(row) for row in store.execute(f'SELECT * FROM "{name}"')]


def stop(service):
    service.terminate()
    assert service.wait(120) == 0, service.log.read_text()

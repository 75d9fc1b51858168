"""A PostgreSQL server of one test's own, for those that change its settings or read its log."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

BINARIES = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
# PostgreSQL refuses to run as root.
OWNER = {"user": "postgres", "group": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}


class Postgres:
    """Use it in a `with`. It listens only on a socket in `folder`."""

    def __init__(self, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="cerca-postgres."))
        self.url = f"postgresql://cerca@/postgres?host={self.folder}"
        self.log = self.folder / "log"
        self._settings = {"listen_addresses": "", "unix_socket_directories": self.folder, **settings}

    def __enter__(self):
        if OWNER:
            shutil.chown(self.folder, OWNER["user"])
        self._run("initdb", "--auth=trust", "--username=cerca", "--encoding=UTF8", "--locale=C", "--no-sync")
        with (self.folder / "data/postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())
        self._run("pg_ctl", "start", "--timeout=300", "--log", self.log)
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--mode=immediate")
        shutil.rmtree(self.folder)

    def crash_and_restart(self):
        self._run("pg_ctl", "restart", "--mode=immediate", "--timeout=300", "--log", self.log)

    def query(self, *statements):
        """Gives the rows as lines, with `|` between the columns."""
        command = ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", self.url, *(f"--command={each}" for each in statements)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()

    def _run(self, program, *arguments):
        command = [BINARIES / program, *arguments, "--pgdata", self.folder / "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **OWNER)

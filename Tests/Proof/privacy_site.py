"""The four services apart, behind the installers' nginx, and everything that they leave for others to read."""

import http.client
import json
import re
import sqlite3
import ssl
import subprocess
from contextlib import closing

import dp3t_client as client
from harness import PROGRAMS, ROOT, cerca_json, reserve_port, wait_for

SERVICES = ["exposure", "campus", "tracking", "portal"]
STORES = [*SERVICES, "accounts"]
PHONE_ADDRESS = "127.77.88.99"


class Site:
    def __init__(self, installation, postgres, *flags):
        self.installation, self.postgres, self.folder = installation, postgres, installation.folder
        self.clock = installation.share_clock()
        self.port = reserve_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.refusals, self.services = [], {}
        self._flags = [*flags, "--public-url", self.url, "--trusted-proxies", "127.0.0.1"]

    def run(self, *arguments, **options):
        return cerca_json(*arguments, *self.installation.flags, env=self.installation.environment, **options)

    def start(self):
        """With standard output going where the log does, as under systemd."""
        key = self.run("exposure", "add-api-key", "--role", "admin")["key"]
        for name in SERVICES:
            flags = [*self._flags, "--metrics-listen", "127.0.0.1:0"]
            if name == "campus":
                flags += ["--campus-exposure-url", self.services["exposure"].url, "--campus-exposure-key", key]
            command = ["sh", "-c", 'JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/1) exec "$@"', "-"]
            self.services[name] = self.installation.serve(
                *flags, command=[*command, PROGRAMS / f"cerca-{name}", "serve"]
            )

    def stop(self):
        for service in self.services.values():
            service.terminate()
            service.wait(120)

    def start_nginx(self):
        certificate, key = self.folder / "site.pem", self.folder / "site.key"
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
            + ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
            check=True,
            capture_output=True,
        )
        self._trust = ssl.create_default_context(cafile=certificate)
        command = [ROOT / "deploy/common/nginx-site.sh", "--host-name", f"127.0.0.1:{self.port}"]
        command += ["--certificate", certificate, "--private-key", key, "--https-listen", f"127.0.0.1:{self.port}"]
        command += ["--access-log", self.folder / "nginx-access.log"]
        command += [f"{name}={service.url.removeprefix('http://')}" for name, service in self.services.items()]
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ {folders} {subprocess.check_output(command, text=True)} }}"
        )
        nginx = [ROOT / ".build/peers/usr/sbin/nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "nginx-error.log"]
        self.installation.processes.append(subprocess.Popen(nginx))
        wait_for((self.folder / "nginx.pid").exists)

    def send(self, path, body=None, token=None, **headers):
        """A phone's request through nginx. It gives the status and the text."""
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.port, timeout=120, source_address=(PHONE_ADDRESS, 0), context=self._trust
        )
        headers |= {"Content-Type": "application/json", "Accept": "application/json", "User-Agent": "a;1;Android;29"}
        if token:
            headers |= {"Authorization": f"Bearer {token}", "X-API-Key": token}
        with closing(connection):
            connection.request(*(("GET", path) if body is None else ("POST", path, json.dumps(body))), headers=headers)
            reply = connection.getresponse()
            text = reply.read().decode(errors="replace")
        if reply.status >= 400:
            self.refusals.append(text)
        return reply.status, text

    def call(self, path, body=None, token=None):
        status, text = self.send(path, body, token)
        assert status < 300, (path, status, text)
        return json.loads(text) if text.startswith(("{", "[")) else text

    def break_stores(self):
        """From now on every new or changed row is refused, which is when a database is apt to quote it."""
        if self.postgres:
            tables = self.postgres.query(
                f"SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname IN {tuple(STORES)}"
            )
            self._undo = [f"ALTER TABLE {table} DROP CONSTRAINT broken" for table in tables]
            self.postgres.query(
                *(f"ALTER TABLE {each} ADD CONSTRAINT broken CHECK (false) NOT VALID" for each in tables)
            )
            return
        for store in STORES:
            with self._sqlite(store) as file:
                for (table,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                    if not table.startswith("sqlite_"):
                        refuse = "BEGIN SELECT RAISE(ABORT, 'broken'); END"
                        file.execute(f"CREATE TRIGGER broken_{table} BEFORE INSERT ON {table} {refuse}")

    def mend_stores(self):
        if self.postgres:
            self.postgres.query(*self._undo)
            return
        for store in STORES:
            with self._sqlite(store) as file:
                for (name,) in file.execute("SELECT name FROM sqlite_master WHERE name LIKE 'broken_%'").fetchall():
                    file.execute(f"DROP TRIGGER {name}")

    def dumps(self):
        if self.postgres:
            dump = ["pg_dump", "--data-only", self.postgres.url, "--schema"]
            return {store: subprocess.run([*dump, store], capture_output=True, text=True).stdout for store in STORES}
        dumps = {}
        for store in STORES:
            with self._sqlite(store) as file:
                dumps[store] = "\n".join(file.iterdump())
        return dumps

    def metrics(self):
        urls = {
            name: re.search(r'http://[^"]*/metrics', each.log.read_text())[0] for name, each in self.services.items()
        }
        return {f"{name}'s metrics": client.call(url)[2].decode() for name, url in urls.items()}

    def logs(self):
        files = [*self.folder.glob("*.log"), *([self.postgres.log] if self.postgres else [])]
        return {file.name: file.read_text() for file in files}

    def _sqlite(self, store):
        return closing(sqlite3.connect(self.folder / f"data/{store}.sqlite", timeout=120, isolation_level=None))

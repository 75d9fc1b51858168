"""What the measurements run beside the services: a PostgreSQL that nobody else uses, and nginx."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, reserve_port, wait_for
from speed_meters import family_seconds


class Postgres:
    """With Debian's defaults, so every commit is flushed. It listens only on a socket in its own folder."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cerca-speed."))
        self.log = self.folder / "log"
        self.programs = max(Path("/usr/lib/postgresql").iterdir(), key=lambda path: float(path.name)) / "bin"
        # PostgreSQL refuses to run as root.
        owner = {"user": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(self.folder, "postgres")
        data = self.folder / "data"
        options = ["--auth=trust", "--username=cerca", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self.programs / "initdb", *options, data], check=True, stdout=subprocess.DEVNULL, **owner)
        settings = ["--listen_addresses=", "--max_connections=400", "--log_line_prefix="]
        with self.log.open("a") as log:
            command = [self.programs / "postgres", "-D", data, "-k", self.folder, *settings]
            self.process = subprocess.Popen(command, stderr=log, **owner)
        wait_for(lambda: subprocess.run([self.programs / "pg_isready", "-q", "-h", self.folder]).returncode == 0)

    def url(self, database):
        return f"postgresql://cerca@/{database}?host={self.folder}"

    def new_database(self):
        name = "speed_" + secrets.token_hex(6)
        psql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def seconds(self):
        return family_seconds(self.process.pid)

    def close(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self.folder)


def psql(url, script):
    command = ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", url]
    result = subprocess.run(command, input=script, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


class Nginx:
    """One worker with Debian's sendfile settings, no access log, and `server` as the body of its only server."""

    def __init__(self, folder, server, http="", tls=False):
        folder.mkdir()
        self.port = reserve_port()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        temporary = [f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]]
        (folder / "nginx.conf").write_text(f"""
            {"user root;" if os.geteuid() == 0 else ""}
            daemon off; worker_processes 1; pid nginx.pid;
            events {{ worker_connections 500; }}
            http {{
                sendfile on; tcp_nopush on; access_log off; keepalive_requests 100000000;
                {" ".join(temporary)}
                {http}
                server {{ listen 127.0.0.1:{self.port} {"ssl" if tls else ""}; {server} }}
            }}""")
        program = ROOT / ".build/peers/usr/sbin/nginx"
        self.process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        wait_for(self._is_listening)

    def seconds(self):
        return family_seconds(self.process.pid)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def _is_listening(self):
        assert self.process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

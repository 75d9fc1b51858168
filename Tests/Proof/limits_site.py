"""A site under the cap, on its own copy of a SQLite store in which Ada holds every role and is signed in."""

import hashlib
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from browser import PASSWORD
from harness import PROGRAMS, Clock, Installation
from limits_cap import USUAL_CAP, Cap
from limits_table import DAY
from web_visitor import Visitor

ADA = "ada@example.org"


class Site:
    def __init__(self, cap, clock_library, headers=None):
        self.cap, self.headers, self.process = cap, headers, None
        self.installation = Installation(cap.folder, None, clock_library)
        self.clock = self.installation.share_clock()
        cap.environment = self.clock.environment

    def start(self, *flags, prefix=()):
        self.stop()
        self.process = self.installation.serve(*flags, command=(*self.cap.prefix, *prefix, PROGRAMS / "cerca", "up"))
        self.url = self.process.url
        self.ada, self.anyone = Visitor(self.url, self.headers), Visitor(self.url)
        return self

    def stop(self):
        process, self.process = self.process, None
        try:
            if process:
                assert process.poll() is None, process.log.read_text()[:2000]
                self.cap.measure(process)
        finally:
            self.installation.close()

    def run(self, *arguments, **options):
        return self.cap.run(*arguments, "--json", *self.installation.flags, **options)

    def stranger(self, number):
        return Visitor(self.url, address=f"127.1.{number // 250}.{number % 250 + 1}")

    @property
    def now(self):
        return self.clock.now

    def move_to(self, moment):
        self.clock.move(moment - self.now)

    def instant(self, seconds=0):
        return iso(self.now + seconds)

    def day(self, days=0):
        return self.instant(days * DAY)[:10]

    def sql(self, store, statement):
        with closing(sqlite3.connect(self.cap.folder / f"data/{store}.sqlite", timeout=120)) as connection, connection:
            return connection.execute(statement).fetchall()

    def held(self, store, table):
        """A reader of the table's contents."""

        def read():
            digest = hashlib.sha256()
            with closing(sqlite3.connect(self.cap.folder / f"data/{store}.sqlite", timeout=120)) as connection:
                for row in connection.execute(f"SELECT * FROM {table}"):
                    digest.update(repr(row).encode())
            return digest.digest()

        return read

    def count(self, store, table):
        return self.sql(store, f"SELECT count(*) FROM {table}")[0][0]

    def with_timers(self, library):
        """From now on its programs' deadlines follow the clock that this gives."""
        link = self.cap.folder / "timers.clock"
        environment = self.installation.environment
        preloaded = f"{library} {environment['LD_PRELOAD']}"
        self.installation.environment = environment | {"LD_PRELOAD": preloaded, "TIMER_SHIFT_LINK": str(link)}
        return Clock(link, library)


def iso(moment):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))


@contextmanager
def peer(answer):
    """A server on loopback. `answer` takes a path, and gives a status, headers, and bytes or pieces of them."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self.path)
            with suppress(ConnectionError):
                self.send_response_only(status)
                for name, value in ({"Date": self.date_time_string()} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.writelines([body] if isinstance(body, bytes) else body)

    class Server(ThreadingHTTPServer):
        request_queue_size = 1024

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def mebibytes():
    return USUAL_CAP


@pytest.fixture
def cap(tmp_path_factory, mebibytes, full):
    cap = Cap(tmp_path_factory.mktemp("limit"), mebibytes)
    yield cap
    if full:
        print(f" [{cap.peak} MiB resident, under a cap of {cap.mebibytes}]", end="")
    shutil.rmtree(cap.folder)


@pytest.fixture(scope="session")
def timer_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("timers") / "timers.so"
    subprocess.run(["clang", "-shared", "-fPIC", "-o", library, Path(__file__).parent / "limits_timers.c"], check=True)
    return library


@pytest.fixture(scope="session")
def first_site(tmp_path_factory, clock_library):
    site = Site(Cap(tmp_path_factory.mktemp("first")), clock_library)
    roles = [role for role in site.run("accounts", "roles").value["roles"] if not role.startswith("tracking:")]
    assert site.run("accounts", "invite", ADA, "--name", "Ada", "--roles", ",".join(roles)).works
    assert site.run("accounts", "set-password", ADA, input=PASSWORD).works
    code = site.run("tracking", "add-admin", ADA).value["code"]
    try:
        ada = site.start().ada.sign_in(ADA, PASSWORD)
        assert ada.post("/tracking/api/activate", {"code": code}).works
        assert ada.post("/tracking/api/me/sharing", {"isOn": True}).works
        assert ada.post("/campus/api/me/consent").works
    finally:
        site.stop()
    return site.cap.folder / "data", ada.headers


@pytest.fixture
def store(cap, first_site, clock_library):
    """The site before it is started."""
    folder, headers = first_site
    shutil.copytree(folder, cap.folder / "data")
    site = Site(cap, clock_library, headers)
    yield site
    site.stop()


@pytest.fixture
def site(store):
    return store.start()

"""The limits of the daemon and the terminal client, and those that only a Swift test can reach."""

import base64
import hashlib
import io
import json
import re
import shutil
import socket
import subprocess
import time
import zipfile
from contextlib import contextmanager

import jwt
import pytest

from exposure_reports import publication
from harness import PROGRAMS, ROOT, wait_for
from limits_edges import edge, letters, refused, taken
from limits_exposure import callers
from limits_files import batch, key_pair
from limits_http import head, reply_on
from limits_site import ADA, iso, peer
from limits_table import DAY, HOUR, QUOTES, long, tries

FIELDS = "In the client: a field; a paste; text from elsewhere"
# By the test's file and name: the row, and the figures that it tries.
SWIFT_TESTS = {
    "Core/Storage/BacklogLimitTests/past ten thousand waiting transactions one is refused, and the others commit": (
        "Transactions that wait for the database",
        "10,000",
    ),
    "Core/LiveEvents/LiveEventLimitTests/an event may be as large as its limit": ("Event streams", "64 KiB"),
    "Core/Push/PushLimitTests/a title and a text are cut at their limits": ("A push", "200 bytes", "1,000"),
    "Core/Push/PushLimitTests/of too many that wait, the least urgent go": ("A push", "100 waiting"),
    "Clients/ExposureKit/FloodTests/a quarter of an hour keeps a limited number of sightings, the strongest": (
        "Sightings in a quarter of an hour",
        "4,000",
    ),
    "Clients/ExposureKit/FloodTests/a long flood pushes out its own rows, and not a quiet time's": (
        "Sightings kept; DP-3T contacts kept",
        "400,000",
    ),
    "Clients/ExposureKit/ContactLimitTests/contacts are thinned once they pass their limit": (
        "Sightings kept; DP-3T contacts kept",
        "200,000",
    ),
    "Clients/Terminal/TextLimitTests/the smallest window is thirty by eight": ("The client's window", "30×8"),
    "Clients/Terminal/TextLimitTests/a field takes a thousand characters": (FIELDS, "1,000 characters"),
    "Clients/Terminal/TextLimitTests/a paste is cut at its limit": (FIELDS, "4,096 bytes"),
    "Clients/Terminal/TextLimitTests/a text from elsewhere is cut at its limit": (FIELDS, "2,000 characters"),
}
QUOTES.extend((row, quote) for row, *quotes in SWIFT_TESTS.values() for quote in quotes)


def test_swift_tests_exist():
    for path in SWIFT_TESTS:
        file, name = path.rsplit("/", 1)
        assert f"func `{name}`" in (ROOT / f"Tests/{file}.swift").read_text()


@long
@pytest.mark.parametrize("path", SWIFT_TESTS, ids=lambda path: path.rsplit("/", 1)[1])
def test_in_swift(cap, path):
    if not (PROGRAMS / "CercaPackageTests.xctest").exists():
        pytest.skip("needs the Swift tests, which Tests/run.sh builds")
    pattern = "/`".join(map(re.escape, path.split("/")[-2:]))
    run = cap.run("--testing-library", "swift-testing", "--filter", pattern, program="CercaPackageTests.xctest")
    assert "Test run with 1 test in 1 suite passed" in taken(run).text


@contextmanager
def daemon(store, *arguments):
    folder = store.cap.folder
    buses = {f"DBUS_{bus}_BUS_ADDRESS": f"unix:path={folder}/absent" for bus in ["SESSION", "SYSTEM"]}
    command = [*store.cap.prefix, PROGRAMS / "cercad", *arguments, "--data", folder / "device"]
    with subprocess.Popen(command, env=store.installation.environment | buses) as process:
        try:
            yield
            store.cap.measure(process)
        finally:
            process.kill()


def cercad(store, *arguments):
    return store.cap.run(*arguments, "--json", "--data", store.cap.folder / "device", program="cercad")


@contextmanager
def serving(store):
    """Gives a way to connect to a daemon that has no adapter."""

    def connect():
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(120)
        if connection.connect_ex(str(store.cap.folder / "device/cercad.sock")) == 0:
            return connection
        return connection.close()

    with daemon(store, "serve", "--radio", f"hci:{store.cap.folder}/absent"):
        wait_for(connect).close()
        yield connect


@tries("A request to the daemon", size="16 KiB", minutes="30 minutes")
def test_requests(store, timer_library, size, minutes):
    timers, body = store.with_timers(timer_library), b'{"on": false}'

    def post(size):
        with connect() as connection:
            connection.sendall(head("POST /v1/consent", {"Content-Length": size}) + body.ljust(size))
            return reply_on(connection)

    with serving(store) as connect, connect() as prompt, connect() as late:
        edge(size, post)
        for connection in [prompt, late]:
            connection.sendall(head("POST /v1/consent", {"Content-Length": 1000}))
        # A byte each minute, since a silent connection would be closed.
        for _ in range(minutes - 1):
            prompt.sendall(b" "), late.sendall(b" ")
            taken(post(100))
            timers.move(60)
        late.sendall(b" ")
        prompt.sendall(body.ljust(1000 - minutes + 1))
        taken(reply_on(prompt))
        timers.move(61)
        refused(reply_on(late), f"{minutes}m")


@tries("A line typed in the terminal client", limit="1,000 characters")
def test_typed_line(store, limit):
    with serving(store):
        # The first screens lead to the server's address, which is offered again after it is refused.
        script = "\n" * 5 + letters(limit - 1) + "yz\n\n\n"
        flags = ["--data", store.cap.folder / "device", "--language", "en"]
        store.cap.environment = store.cap.environment | {"LC_ALL": "C.UTF-8", "HOME": str(store.cap.folder)}
        shown = re.sub(r"\s", "", store.cap.run(*flags, program="cerca-tui", input=script).output)
    assert f"[{letters(limit - 1)}y]" in shown


@tries("The Linux client", line="64 KiB", queue="200,000 positions")
def test_location(store, line, queue):
    site = store.start()
    token = site.run("tracking", "add-device", ADA).value["token"]
    taken(cercad(site, "location", "join", f"{site.url}/tracking/in/cerca/{token}?interval=1"))
    site.stop()
    # All but one place in the queue is filled directly.
    start = int(site.now)
    numbers = f"WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {queue - 1})"
    columns = "queue (queued_at, taken_at, latitude, longitude)"
    site.sql("../device/location/queue", f"INSERT INTO {columns} {numbers} SELECT {start}000, n, 1, 1 FROM numbers")

    def report(number, size=0):
        fields = {"class": "TPV", "mode": 2, "time": iso(start + 100 * number), "lat": number, "lon": 2}
        return json.dumps(fields).encode().rjust(size) + b"\n"

    with socket.create_server(("127.0.0.1", 0)) as gpsd:
        gpsd.settimeout(120)
        with daemon(site, "location", "run", "--gpsd", f"127.0.0.1:{gpsd.getsockname()[1]}"), gpsd.accept()[0] as feed:
            feed.sendall(report(2, line) + report(3, line + 1) + report(4))
            wait_for(lambda: site.count("../device/location/queue", "queue WHERE latitude = 4"))
    status = cercad(site, "location", "status").value
    assert (status["queued"], status["dropped"]) == (queue, 1)
    assert site.sql("../device/location/queue", "SELECT latitude FROM queue WHERE longitude = 2") == [(2,), (4,)]


def sync_afresh(store, url, *trust):
    shutil.rmtree(store.cap.folder / "device", ignore_errors=True)
    taken(cercad(store, "join", url, *trust, "--consent"))
    return cercad(store, "sync")


@long
@tries("A DP-3T batch, on disk or downloaded", limit="64 MiB")
def test_downloaded_batch(store, limit):
    (key, public), sizes = key_pair(store.cap), []

    def answer(path):
        now = int(store.now)
        headers = {"Date": time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(now))}
        claims, body = {"iss": "dp3t", "iat": now, "exp": now + DAY, "hash-alg": "sha-256"}, b"Hello"
        if release := re.fullmatch(r"/v1/exposed/(\d+)", path):
            claims["batch-release-time"], seconds = release[1], int(release[1]) // 1000
            body = b"".join(batch(sizes[-1] if seconds > now - 2 * HOUR else 20, seconds))
        elif path != "/v1":
            return 404, headers, b""
        claims["content-hash"] = base64.b64encode(hashlib.sha256(body).digest()).decode()
        return 200, headers | {"Signature": jwt.encode(claims, key, "ES256")}, body

    def sync(size):
        sizes.append(size)
        return sync_afresh(store, url, "--public-key", public)

    with peer(answer) as url:
        assert edge(limit, sync).value["keysChecked"] > 1_500_000


@long
@tries("An export zip, or its `export.bin` once inflated", export="64 MiB as a download")
@tries("A downloaded `index.txt`", index="4 MiB")
def test_downloaded_export(store, export, index):
    site, sizes = store.start("--protocol", "gaen"), {}
    spans = [(int(site.now) // DAY * 144 - 144 * age, 144) for age in range(2, 12)]
    taken(site.anyone.post("/v1/publish", publication(*callers(site), site.day(-2), spans)))
    site.move_to(site.now + 5 * HOUR)
    public = site.cap.file(site.cap.run("exposure", "public-key", *site.installation.flags).output, "key.pem")

    real = "/" + wait_for(lambda: site.anyone.get("/exports/index.txt").text)

    def with_spare(archive, length):
        saved = io.BytesIO(archive)
        with zipfile.ZipFile(saved, "a") as contents:
            contents.writestr("spare", bytes(length))
        return saved.getvalue()

    def answer(path):
        """What the real service says, brought to a size."""
        reply = site.anyone.get(real if path.endswith(".zip") else path)
        body = reply.body
        if path.endswith(".txt"):
            # A device with no sightings would skip a file whose name has a time in it.
            body = b"exports/newest.zip".ljust(sizes.get("index", 0), b"\n")
        elif path.endswith(".zip") and "export" in sizes:
            body = with_spare(body, sizes["export"] - len(with_spare(body, 0)))
        return (
            reply.status,
            {name: reply.headers[name] for name in ["Date", "Signature"] if name in reply.headers},
            body,
        )

    def sync(**wanted):
        sizes.clear(), sizes.update(wanted)
        return sync_afresh(site, url, "--public-key", public)

    with peer(answer) as url:
        assert edge(index, lambda size: sync(index=size)).value["files"] == 1
        assert edge(export, lambda size: sync(export=size)).value["files"] == 1

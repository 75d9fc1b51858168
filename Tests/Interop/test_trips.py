"""Track files against GPSBabel, the Linux client against gpsd, and the pages of trips in a browser."""

import calendar
import contextlib
import csv
import fcntl
import functools
import io
import json
import operator
import os
import re
import signal
import sqlite3
import subprocess
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from browser import PASSWORD, serve_site
from harness import ENVIRONMENT, PROGRAMS, cerca, cerca_json, reserve_address, reserve_port, wait_for

ADA = "ada@example.org"


def tracking(installation, *arguments):
    return cerca_json("tracking", *arguments, *installation.flags)


def export(installation, kind):
    result = cerca("tracking", "export", ADA, "--format", kind, *installation.flags)
    assert result.returncode == 0, result.stderr
    return result.stdout


def nmea(start, count, every=1, spike=None):
    """A drive north-east from Quito at about 10 metres a second."""
    lines = []
    for step in range(count):
        moment = time.gmtime(start + step * every)
        clock, date = time.strftime("%H%M%S.00", moment), time.strftime("%d%m%y", moment)
        north, east = step * every * 0.005, (step * every) ** 1.5 * 0.00007 + (2 if step == spike else 0)
        place = f"00{13.79 - north:07.4f},S,078{31.497 - east:07.4f},W"
        for body in [
            f"GPGGA,{clock},{place},1,08,1.2,2850.0,M,26.0,M,,",
            f"GPRMC,{clock},A,{place},19.44,10.0,{date},,",
        ]:
            lines.append(f"${body}*{functools.reduce(operator.xor, body.encode()):02X}\r\n")
    return "".join(lines)


def babel(kind, text):
    command = ["gpsbabel", "-t", "-i", kind, "-f", "-", "-o", "unicsv,utc=0", "-F", "-"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    rows = csv.DictReader(io.StringIO(output))
    return [
        (row["Date"], row["Time"], float(row["Latitude"]), float(row["Longitude"]), row["Altitude"]) for row in rows
    ]


def test_analyze_gives_the_points_and_lengths_of_real_recordings(corpus):
    for name, expected in json.loads((corpus / "tracks/expected.json").read_text()).items():
        found = cerca_json("tracking", "analyze", corpus / "tracks" / name)
        assert found["points"] == expected["points"]
        assert found["metres"] == pytest.approx(expected["length_m"], rel=0.006)
        assert sum(trip["metres"] for trip in found["trips"]) <= found["metres"]
        assert bool(found["trips"]) == (expected["farthest_from_start_m"] > 200 and expected["span_s"] > 0)


def test_gpsbabel_reads_our_gpx_as_it_reads_the_log_that_we_imported(sqlite_installation, tmp_path):
    log = tmp_path / "drive.nmea"
    log.write_text(nmea(1_700_000_000, 40) + nmea(1_700_007_200, 20))
    tracking(sqlite_installation, "add-admin", ADA)
    for flags, accepted in [(["--dry-run"], 60), ([], 60), ([], 0)]:
        counts = tracking(sqlite_installation, "import-track", log, "--member", ADA, *flags)
        assert [counts[key] for key in ("read", "accepted", "duplicate", "rejected")] == [
            60,
            accepted,
            60 - accepted,
            0,
        ]
    points = babel("gpx", export(sqlite_installation, "gpx"))
    assert len(points) == 60 and points == babel("nmea", log.read_text())
    rows = list(csv.DictReader(io.StringIO(export(sqlite_installation, "csv").removeprefix("\ufeff"))))
    assert [float(row["latitude"]) for row in rows] == pytest.approx([point[2] for point in points], abs=1e-6)


@contextlib.contextmanager
def running(*command):
    """In a process group of its own, since gpsfake starts a gpsd."""
    arguments = list(map(str, command))
    process = subprocess.Popen(
        arguments, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.log = process.communicate()[1]


def test_gpsfake_drives_the_linux_client_through_an_outage(sqlite_installation, tmp_path):
    def status():
        return cerca_json("location", "status", *data, program="cercad")

    def faults():
        findings = json.loads(cerca("doctor", "--json", *data, program="cercad").stdout)["findings"]
        return [finding["subject"] for finding in findings if not finding["isHealthy"]]

    def stored():
        return [each["properties"] for each in json.loads(export(sqlite_installation, "geojson"))["features"]]

    def second(point):
        return calendar.timegm(time.strptime(point["time"], "%Y-%m-%dT%H:%M:%SZ"))

    port = reserve_port()
    data, gpsd = ["--data", tmp_path / "client"], ["--gpsd", f"127.0.0.1:{port}"]
    log = tmp_path / "drive.nmea"
    log.write_text(nmea(int(time.time()) - 3 * 3600, 500, every=5))
    tracking(sqlite_installation, "add-admin", ADA)
    token = tracking(sqlite_installation, "add-device", ADA)["token"]
    serve = functools.partial(sqlite_installation.serve, command=(PROGRAMS / "cerca", "tracking", "serve"))
    service = serve(listen=reserve_address())
    link = f"{service.url}/tracking/in/cerca/{token}"
    assert "does not know this device" in cerca("location", "join", link + "x", *data, program="cercad").stderr

    with running(PROGRAMS / "cercad", "serve", "--radio", f"hci:{tmp_path}/none", *data, *gpsd) as daemon:
        interval = cerca_json("location", "join", "-", *data, program="cercad", input=link)["intervalSeconds"]
        wait_for(lambda: "cannot reach gpsd" in status().get("receiverProblem", ""))
        assert faults() == ["gpsd"]
        with running("gpsfake", "-1", "-q", "-n", "-c", "0.02", "-P", port, log):
            wait_for(lambda: status().get("lastSent"))
            assert faults() == []
            service.kill()
            wait_for(lambda: status()["queued"] >= 5)
            assert "tracking service" in faults()
    assert not status()["running"] and token not in daemon.log
    # Another command that asks at the same moment is not taken for the sender.
    other = os.open(data[1] / "location", os.O_RDONLY)
    fcntl.flock(other, fcntl.LOCK_SH)
    assert not status()["running"]
    os.close(other)
    # A batch whose reply the kill cut off is both stored and queued.
    before = set(map(second, stored()))
    with contextlib.closing(sqlite3.connect(data[1] / "location/queue.sqlite")) as queue:
        waiting = {taken // 1000 for (taken,) in queue.execute("SELECT taken_at FROM queue")}

    # The daemon was killed, and its queue outlives it.
    serve(listen=urlsplit(service.url).netloc)
    with running(PROGRAMS / "cercad", "location", "run", *data, *gpsd) as foreground:
        wait_for(lambda: status()["queued"] == 0)
        assert cerca_json("status", *data, program="cercad")["location"]["running"]
        foreground.terminate()
        assert foreground.wait(timeout=60) == 0
    points = stored()
    seconds = list(map(second, points))
    assert seconds == sorted(before | waiting) and len(waiting) >= 5
    assert {later - earlier for earlier, later in zip(seconds, seconds[1:], strict=False)} == {interval}
    assert (points[-1]["speed"], points[-1]["altitude"]) == (10, 2850)

    cerca_json("location", "leave", *data, program="cercad")
    assert "location" not in cerca_json("status", *data, program="cercad")
    assert not any(token.encode() in file.read_bytes() for file in data[1].rglob("*") if file.is_file())


def test_from_a_file_to_a_trip_on_the_map(browse, sqlite_installation, tmp_path):
    log = tmp_path / "drive.nmea"
    log.write_text(nmea(1_700_000_000, 138, every=15, spike=60) + nmea(1_699_990_000, 20, every=15))
    site = serve_site(sqlite_installation)
    code = tracking(sqlite_installation, "add-admin", ADA, "--name", "Ada Admin")["code"]
    tab = browse(site)
    tab.goto("/tracking/activate")
    tab.locator("input[name=code]").fill(code)
    tab.get_by_label("Choose a password").fill(PASSWORD)
    with tab.expect_navigation():
        tab.locator("main form button").click()

    tab.goto("/tracking/me/files")
    tab.get_by_label("GPX or NMEA file").set_input_files(log)
    tab.get_by_role("button", name="Import").click()
    expect(tab.locator("main")).to_contain_text("Added: 158.")
    tab.check_page("trip-files")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download").click()
    assert download.value.path().read_text().count("<trkpt") == 158

    tab.get_by_role("link", name="See my trips").click()
    expect(tab.locator("tbody tr")).to_have_count(2)
    tab.check_page("trips")
    tab.get_by_role("link", name="The network's trips").click()
    expect(tab.get_by_role("heading", name="Ada Admin")).to_be_visible()
    tab.check_page("trips-network")

    tab.locator(".trip-date").first.click()
    tab.get_by_role("button", name=re.compile("^137: ")).click()
    expect(tab.locator(".leaflet-popup")).to_contain_text(re.compile(r"Point 137.*14 Nov 2023, \d\d:47:35.* km .* of "))
    expect(tab.locator(".leaflet-pan-anim")).to_have_count(0)
    tab.check_page("trip")
    tab.get_by_role("link", name="Show the points left out (1)").click()
    tab.get_by_role("button", name=re.compile("^!: ")).click()
    expect(tab.locator(".leaflet-popup")).to_contain_text("Impossible jump")

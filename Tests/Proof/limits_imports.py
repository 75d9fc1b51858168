"""The limits of the campus's imports."""

import itertools

import pytest

from limits_campus import API
from limits_edges import edge, refused, taken
from limits_table import DAY, long, tries

TABLES = {"timetable": "lessons"}


def table(kind, count, start):
    """Each row differs from the others, on a campus of 50,000 people."""
    header, row = {
        "people": ("id,name,mail", lambda n: f"P{n},Person Number {n},p{n}@example.org"),
        "rooms": ("code,name", lambda n: f"R{n},Room {n}"),
        "timetable": ("course,weekday,start,minutes,room", lambda n: f"C {n},Mon,8:00,50,R{n % 2000}"),
        "enrolments": ("person,course", lambda n: f"P{n % 50_000},C {n // 40}"),
        "residences": ("person,residence", lambda n: f"P{n},Flat {n // 4}"),
        "stays": ("person,room,start,minutes", lambda n: f"P{n % 50_000},R{n % 1999},{start + n // 50_000 * 7200},50"),
        "encounters": ("time,person_a,person_b", lambda n: f"{start + n // 2},P{n % 50_000},P{(n + 1) % 50_000}"),
        "results": ("person,sample date,result", lambda n: f"P{n},{start},negative"),
    }[kind]
    return (line + "\n" for line in itertools.chain([header], map(row, range(count))))


@long
@tries("An import, in rows", large="1,000,000", medium="200,000", small="results 20,000")
@pytest.mark.parametrize(
    "kind", ["rooms", "results", "people", "timetable", "residences", "enrolments", "stays", "encounters"]
)
def test_rows(store, kind, large, medium, small):
    limit = {"stays": large, "encounters": large, "enrolments": large, "rooms": small, "results": small}.get(
        kind, medium
    )
    start = int(store.now) - 10 * DAY

    def load(count):
        return store.run("campus", "import", kind, store.cap.file(table(kind, count, start)))

    assert edge(limit, load, store.held("campus", TABLES.get(kind, kind))).value["accepted"] == limit


@tries("An import, in rows", limit="10,000 rejected")
def test_rejected_rows(store, limit):
    def load(count):
        rows = [f"code,capacity\nGood{count},1\n", *(f"R{number},many\n" for number in range(count))]
        return store.run("campus", "import", "rooms", store.cap.file(rows), "--max-rejected", 10**6)

    assert edge(limit, load, store.held("campus", "rooms")).value["rejected"] == limit


@tries("An import by page or API", size="10 MB", waiting="4 files")
def test_uploads(site, size, waiting):
    path = f"{API}/imports/files/rooms"
    rows = "code,spare\n" + "".join(f"R{number},{'x' * 100_000}\n" for number in range(100))
    assert site.ada.post(path, rows.encode().ljust(size, b"x")).value["accepted"] == 100
    refused(site.ada.announce(path, size + 1), "10 MB")
    files = [taken(site.ada.attach("/campus/imports/new/rooms", "file", b"code\nA\n")) for _ in range(waiting + 1)]
    assert [site.ada.get(file.headers["Location"]).works for file in files] == [False] + [True] * waiting


@long
@tries("An import by page or API", limit="200,000 rows")
def test_uploaded_rows(store, limit):
    site, start = store.start("--request-deadline", "10m"), int(store.now) - 10 * DAY

    def load(count):
        return site.ada.post(f"{API}/imports/files/stays", "".join(table("stays", count, start)).encode())

    assert edge(limit, load, site.held("campus", "stays")).value["accepted"] == limit

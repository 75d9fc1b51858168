"""The limits of the case map's imports, uploads and downloads."""

import datetime
import itertools
import json
import math
import threading
import time

from harness import wait_for
from limits_cap import needs
from limits_edges import edge, refused, taken
from limits_site import peer
from limits_table import DAY, HOUR, long, tries

AREAS, RELEASE, TRANSFER = "Areas of one level, or codes in a case table", "A release", "An upload or a download"
UPLOADS = "/admin/site/map/uploads"


def load(store, part, content, *flags):
    return store.run("portal", f"import-{part}", store.cap.file(content), *flags)


def held(store):
    return store.held("portal", "map_datasets")


def feature(number, corners=4, **properties):
    """A polygon of that many positions, the last of which repeats the first."""
    x, y, turns = number % 250 / 10, number // 250 / 10, [2 * math.pi * n / (corners - 1) for n in range(corners - 1)]
    ring = [[round(x + math.cos(turn) / 25, 6), round(y + math.sin(turn) / 25, 6)] for turn in [*turns, 0]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    properties = {"code": f"A{number}", "name": f"Area {number}"} | properties
    return json.dumps({"type": "Feature", "properties": properties, "geometry": geometry}, separators=",:")


def collection(features, spare="0"):
    yield f'{{"type": "FeatureCollection", "spare": {spare}, "features": ['
    yield from ("," * (number > 0) + each for number, each in enumerate(features))
    yield "]}"


def cases(rows):
    return itertools.chain(["area,date,cases\n"], (f"{area},{day},{count}\n" for area, day, count in rows))


@tries("GeoJSON", text="1 MiB for a text", depth="32 levels")
@tries("An area's code or name", size="200 bytes")
def test_texts(store, text, depth, size):
    edge(text, lambda size: load(store, "areas", collection([feature(1, spare="x" * size)])), held(store))
    edge(
        depth,
        lambda depth: load(store, "areas", collection([feature(2)], "[" * (depth - 1) + "]" * (depth - 1))),
        held(store),
    )
    for field in ["code", "name"]:
        edge(size, lambda size, f=field: load(store, "areas", collection([feature(3, **{f: "x" * size})])), held(store))
    edge(size, lambda size: load(store, "cases", cases([("x" * size, store.day(), 1)])), held(store))


@tries(RELEASE, files="16 files", days="4,000 days", year="from 2000")
@tries("Rejected rows", few="both 3", percent="1%")
def test_release(store, files, days, year, few, percent):
    def release(count):
        paths = [store.cap.file(cases([(f"A{n}", store.day(), 1)]), f"{n}.csv") for n in range(count)]
        return store.run("portal", "import-cases", *paths)

    def dated(*days):
        return load(store, "cases", cases(("A1", day, 1) for day in days))

    def spoiled(bad, rows):
        return load(store, "cases", cases((f"A{n}", store.day(), "x" if n < bad else 1) for n in range(rows)))

    edge(files, release, held(store))
    edge(days, lambda span: dated(store.day(1 - span), store.day()), held(store))
    edge(f"{year}-01-01", dated, held(store), says=year, past=f"{year - 1}-12-31")
    edge(store.day(1), dated, held(store), says="in the future", past=store.day(2))
    for allowed, rows in [(1, 4), (few, 20), (10 * percent, 1000)]:
        edge(allowed, lambda bad, rows=rows: spoiled(bad, rows), held(store), says=f"--max-rejected {allowed + 1}")


@long
@tries(AREAS, areas="20,000", populations="40,000")
@tries("GeoJSON", features="50,000 features", properties="64 MiB of properties")
def test_areas(store, areas, populations, features, properties):
    def islands(count):
        return (feature(n, code=f"A{n % 100}", name=f"Area {n % 100}") for n in range(count))

    def described(size):
        # A short property, such as each code and name, counts as 32 bytes.
        size -= 100 * (2 * 32 + len("spare"))
        return (feature(100 + n, spare="x" * (size // 100 + (n == 0) * (size % 100))) for n in range(100))

    def people(count):
        return ["area,population\n", *(f"A{n},1000\n" for n in range(count))]

    edge(features, lambda count: load(store, "areas", collection(islands(count))), held(store))
    edge(properties, lambda size: load(store, "areas", collection(described(size))), held(store))
    edge(areas, lambda count: load(store, "areas", collection(map(feature, range(count)))), held(store))
    edge(populations, lambda count: load(store, "population", people(count)), held(store))
    edge(areas, lambda count: load(store, "cases", cases((f"A{n}", store.day(), 1) for n in range(count))), held(store))
    taken(store.start().anyone.get("/map/api/municipality/figures"))


@long
@needs(2048)
@tries("GeoJSON", limit="20 million points")
def test_points(store, limit):
    def outlines(count):
        return collection(feature(n, count // 2000 + (n == 0) * (count % 2000)) for n in range(2000))

    edge(limit, lambda count: load(store, "areas", outlines(count)), held(store))


@long
@needs(1024)
@tries(RELEASE, limit="40 million daily figures", block="64 days")
def test_figures(store, limit, block):
    first, days = int(store.now) // DAY // block * block - 50 * block, 50 * block
    header = ",".join(str(datetime.date(1970, 1, 1) + datetime.timedelta(first + day)) for day in range(days))
    counts = ",".join(str(day * 7 % 10) for day in range(days))

    def release(areas):
        rows = itertools.chain([f"area,{header}\n"], (f"A{n},{counts}\n" for n in range(areas)))
        return load(store, "cases", rows, "--kind", "confirmed")

    taken(load(store, "areas", collection(map(feature, range(limit // days)))))
    edge(limit // days, release, held(store), says=limit)
    taken(store.start().anyone.get("/map/api/municipality/figures"))


@long
@needs(1024)
@tries(RELEASE, limit="50 million people")
def test_people(store, limit):
    def records(count):
        block = [f"#{n:x},9,2,2021-01-05,3\n" for n in range(100_000)]
        whole = "".join(block)
        yield "ID_REGISTRO,ENTIDAD_RES,MUNICIPIO_RES,FECHA_INGRESO,CLASIFICACION_FINAL\n"
        yield from (whole.replace("#", f"{n}z") for n in range(count // len(block)))
        yield from block[: count % len(block)]

    assert edge(limit, lambda count: load(store, "cases", records(count)), held(store)).value["confirmed"] == limit


def begin(site):
    return site.ada.submit(UPLOADS, {"part": "cases", "file": "cases.csv"}).value["id"]


def wide_table(day, size):
    """Rows of half a MiB, most of which is in a column that nobody reads."""
    header, length = b"area,date,cases,spare\n", 1 << 19
    for number, start in enumerate(range(0, size, length)):
        yield (header * (number == 0) + f"A{number},{day},1,".encode()).ljust(
            min(length, size - start) - 1, b"x"
        ) + b"\n"


@tries(TRANSFER, whole="8 MiB", unfinished="4 unfinished", hours="24 hours")
def test_uploads(site, whole, unfinished, hours):
    table = b"".join(wide_table(site.day(), whole - (1 << 19)))
    taken(site.ada.attach("/admin/site/map", "file", table, whole, part="cases"))
    refused(site.ada.announce("/admin/site/map", whole + 1), "8 MB")
    wait_for(lambda: site.count("portal", "map_datasets"))

    def is_kept(upload):
        return site.ada.post(f"{UPLOADS}/{upload}/files/0/0", b"piece").works

    since, uploads = site.now, [begin(site) for _ in range(unfinished + 1)]
    site.move_to(since + hours * HOUR - 120)
    site.start()
    assert list(map(is_kept, uploads)) == [False] + [True] * unfinished
    site.move_to(since + hours * HOUR + 120)
    site.start()
    wait_for(lambda: not is_kept(uploads[-1]))


def outcome(site):
    """The state and the text of the latest import, once it has ended."""
    query = (
        "SELECT * FROM (SELECT * FROM map_transfers ORDER BY position DESC LIMIT 1) WHERE state IN ('done', 'failed')"
    )
    (row,) = wait_for(lambda: site.sql("portal", query), seconds=900)
    return "done" in row, repr(row)


@long
@tries(TRANSFER, limit="2 GiB", spare="16 spare pieces")
def test_large_upload(site, limit, spare):
    upload, halves = begin(site), wide_table(site.day(), limit + (spare << 20))

    def send(number, piece):
        return site.ada.post(f"{UPLOADS}/{upload}/files/0/{number}", piece)

    for number, half in enumerate(halves):
        taken(send(number, half + next(halves)))
    refused(send(number + 1, b"x"), "2 GiB")
    taken(site.ada.submit(f"{UPLOADS}/{upload}/finish", {"size": limit + (spare << 20)}))
    assert outcome(site)[0]


def download(store, url):
    store.stop()
    store.sql("portal", "DELETE FROM map_transfers")
    return outcome(store.start("--map-cases-url", url))


@long
@tries(TRANSFER, limit="2 GiB")
def test_large_download(store, limit):
    with peer(lambda path: (200, {}, wide_table(store.day(), int(path[1:])))) as url:
        assert download(store, f"{url}/{limit}")[0]
        before, (is_done, text) = held(store)(), download(store, f"{url}/{limit + 1}")
        assert not is_done and f"{limit:,}" in text and held(store)() == before


@tries("A scheduled download", redirects="5 redirects", minutes="60 minutes")
def test_download(store, timer_library, redirects, minutes):
    timers, ended = store.with_timers(timer_library), threading.Event()

    def answer(path):
        hops, delay = map(int, path.split("/")[1:3])
        if hops:
            return 302, {"Location": f"/{hops - 1}/{delay}/cases.csv"}, b""
        timers.move(delay)
        if delay > minutes * 60:
            ended.wait(8)
        return 200, {}, "".join(cases([("A1", store.day(), 1)])).encode()

    def fetch(hops, delay):
        store.stop()
        timers.move(round(time.time() - timers.now))
        return download(store, f"{url}/{hops}/{delay}/cases.csv")

    with peer(answer) as url:
        assert fetch(redirects, minutes * 60 - 60)[0]
        for hops, delay, words in [(redirects + 1, 0, f"{redirects} times"), (0, minutes * 60 + 1, "may take 1h")]:
            is_done, text = fetch(hops, delay)
            assert not is_done and words in text
        ended.set()

"""The limits of track files, trips and their downloads."""

import gzip
import io
import itertools
import zipfile

from limits_cap import needs, repeated
from limits_edges import edge, refused, taken
from limits_site import ADA, iso
from limits_table import DAY, long, tries
from limits_tracking import API


def gpx(count, end=1_700_000_000, size=0):
    """A steady drive, with a point each second. Spare elements bring it to a `size`."""
    start = end - count
    points = (
        f'<trkpt lat="{n % 100_000 / 1e4:.4f}" lon="{n // 100_000 + 1}"><time>{iso(start + n)}</time></trkpt>'
        for n in range(count)
    )
    size -= len("</gpx>")
    for piece in itertools.chain(["<gpx><trk><trkseg>"], points, ["</trkseg></trk>"]):
        size -= len(piece)
        yield piece.encode()
    if size > 0:
        yield from repeated(b"<spare>%s</spare>" % (b"x" * 1009), size // 1024 * 1024)
        yield b" " * (size % 1024)
    yield b"</gpx>"


def zipped(size):
    """A zip of just that size, which stores one track as it is."""

    def pack(length):
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w") as archive:
            archive.writestr("track.gpx", b"".join(gpx(2, size=length)))
        return saved.getvalue()

    return pack(size - (len(pack(1000)) - 1000))


@long
@needs(1024)
@tries("A GPX or NMEA file", points="1,000,000 points", size="1 GiB")
def test_large_file(cap, points, size):
    def analyze(content):
        return cap.run("tracking", "analyze", cap.file(content), "--json")

    assert edge(points, lambda count: analyze(gpx(count))).value["points"] == points
    assert edge(size, lambda size: analyze(gpx(2, size=size))).value["points"] == 2


@long
@needs(1024)
@tries("A GPX or NMEA file", plain="a zip of 256 MiB", gzipped="32 MiB if it is gzipped")
def test_zip(cap, plain, gzipped):
    edge(plain, lambda size: cap.run("tracking", "analyze", cap.file(zipped(size))))
    edge(gzipped, lambda size: cap.run("tracking", "analyze", cap.file(gzip.compress(zipped(size), 1))))


@tries("A GPX or NMEA file", size="32 MiB by page")
@tries("A list of trips", own="31 days", network="7 for a network")
@tries("A trip's map", sample="2,000 points")
def test_trips(site, size, own, network, sample):
    for count, age in [(sample, 2), (sample + 1, 1)]:
        track = b"".join(gpx(count, int(site.now) - age * DAY, size if age == 1 else 0))
        assert site.ada.post(f"{API}/tracks", track).value["accepted"] == count
    refused(site.ada.announce(f"{API}/tracks", size + 1), "32 MB")

    def trips(path, days):
        return site.ada.get(f"{API}/{path}", **{"from": site.day(1 - days), "to": site.day()})

    edge(network, lambda days: trips("admin/trips", days))
    found = edge(own, lambda days: trips("trips", days)).value["trips"]
    details = [site.ada.get(f"{API}/trips/{trip['member']}/{trip['id']}").value for trip in found]
    assert sorted((each["pointCount"], len(each["points"])) for each in details) == [
        (sample, sample),
        (sample + 1, sample),
    ]


@long
@tries("A download of positions", limit="300,000 points")
def test_download(store, limit):
    site, end = store.start("--request-deadline", "10m"), int(store.now) - DAY

    def download(count):
        taken(site.run("tracking", "import-track", site.cap.file(gpx(count, end)), "--member", ADA))
        return site.ada.get(f"{API}/tracks", format="geojson")

    assert edge(limit, download).text.count('"Point"') == limit
    assert site.cap.run("tracking", "export", ADA, *site.installation.flags).output.count('"Point"') > limit

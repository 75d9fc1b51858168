"""The limits of key files, settings files and the tables that the offline tools read."""

import io
import itertools
import os
import zipfile

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from limits_cap import needs, repeated
from limits_edges import edge
from limits_table import DAY, long, tries
from test_gaen import HEADER, payload

RELEASE = 1_700_006_400
INTERVAL = RELEASE // 600 - 288


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def filled(start, entry, size):
    """A message of just that size: as many entries as fit, and then a field that nobody knows."""
    count, rest = divmod(size - len(start) - 2, len(entry))
    return itertools.chain([start], repeated(entry, count * len(entry)), [field(15, bytes(rest))])


def batch_entry(day):
    return field(2, field(2, os.urandom(32)) + field(3, day * 1000))


def batch(size, release=RELEASE):
    return filled(field(1, release * 1000), batch_entry(release // DAY * DAY - DAY), size)


def export_start():
    return HEADER + b"\x09" + (RELEASE - DAY).to_bytes(8, "little") + b"\x11" + RELEASE.to_bytes(8, "little")


def export_key(key):
    return field(7, field(1, key) + field(3, INTERVAL) + field(4, 144) + field(5, 1))


def packed(parts, compression=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", compression, compresslevel=1) as archive:
        for name, content in parts.items():
            with archive.open(name, "w", force_zip64=not isinstance(content, bytes)) as entry:
                entry.writelines([content] if isinstance(content, bytes) else content)
    return saved.getvalue()


def key_pair(cap):
    """A private key, and the file of its public one."""
    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    return key, cap.file(public, "key.pem")


def inspect(cap, content, *flags):
    return cap.run("inspect", cap.file(content), "--json", *flags)


@tries("A DP-3T batch, on disk or downloaded", size="64 MiB", days="90 days", values="4 million values")
def test_batch(cap, size, days, values):
    assert edge(size, lambda size: inspect(cap, batch(size))).value["keyCount"] > 1_500_000
    entries = [batch_entry(RELEASE - age * DAY) for age in [days, days + 1]]
    report = inspect(cap, [field(1, RELEASE * 1000), *entries]).value
    assert (report["keyCount"], report["skippedKeys"]) == (1, 1)
    start = f'{{"batchReleaseTime": {RELEASE * 1000}, "exposed": [], "spare": ['
    edge(values, lambda count: inspect(cap, start + "0," * (count - 5) + "0]}"))


@long
@tries("An export zip, or its `export.bin` once inflated", size="256 MiB")
def test_export(cap, size):
    def contents(size):
        return filled(export_start(), export_key(bytes(range(16))), size)

    assert edge(size, lambda size: inspect(cap, contents(size))).value["keyCount"] > 8_000_000
    edge(size, lambda size: inspect(cap, packed({"export.bin": contents(size), "export.sig": b""})))


@tries("In an export", signatures="10 signatures", size="64 KiB")
@tries("A key, signature or risk configuration file", key_size="64 KiB")
def test_export_parts(cap, signatures, size, key_size):
    key, public = key_pair(cap)

    def export(more=b"", count=1, size=0):
        signer = field(5, b"1.2.840.10045.4.3.2")
        contents = export_start() + field(4, 1) + field(5, 1) + field(6, signer) + export_key(bytes(16)) + more
        signature = (
            field(1, signer) + field(2, 1) + field(3, 1) + field(4, key.sign(contents, ec.ECDSA(hashes.SHA256())))
        )
        signed = field(1, signature) * count
        signed += field(15, bytes(size - len(signed) - 4)) if size else b""
        return inspect(cap, packed({"export.bin": contents, "export.sig": signed}), "--public-key", public)

    def with_long_key(size):
        public.write_text(public.read_text().ljust(size, "\n"))
        return export()

    edge(signatures, lambda count: export(count=count))
    edge(size, lambda size: export(size=size))
    edge(size, lambda size: export(more=field(15, bytes(size))))
    edge(key_size, with_long_key)


@long
@tries("In an export", limit="100,000 keys")
def test_matching_keys(cap, limit):
    keys = [os.urandom(16) for _ in range(limit + 1)]
    rows = (f"{INTERVAL * 600 + 60},{payload(key, INTERVAL, 0).hex()},-60\n" for key in keys)
    heard = cap.file(["time,payload,rssi\n", *rows], "heard.csv")

    def match(count):
        return cap.run(
            "match", "--sightings", heard, cap.file([export_start(), *map(export_key, keys[:count])]), "--json"
        )

    assert edge(limit, match).value["matchedKeys"] == limit


@tries("A config file", config="1 MiB")
@tries("A key, signature or risk configuration file", size="64 KiB")
def test_small_files(store, config, size):
    cap = store.cap

    def configured(size):
        return store.run("accounts", "roles", "--config", cap.file("#".ljust(size, "x"), "config"))

    def signed(size):
        cap.file("a.b.c".ljust(size, "\n"), "input.sig")
        return inspect(cap, batch(100))

    def risk(size):
        return store.run("exposure", "set-risk-configuration", cap.file('{"warningDailyScore": 600}'.ljust(size)))

    edge(config, configured)
    edge(size, risk)
    edge(size, signed)


@long
@needs(4096)
@tries("Sightings for `cerca match`", limit="5,000,000 rows")
def test_sightings(cap, limit):
    def match(count):
        rows = (f"{RELEASE - DAY + number % DAY},{number:032x},-60\n" for number in range(count))
        heard = cap.file(itertools.chain(["time,payload,rssi\n"], rows), "heard.csv")
        return cap.run("match", "--sightings", heard, cap.file(batch(1000)))

    edge(limit, match)


def simulate(cap, rows, *flags):
    trace = cap.file(itertools.chain(["time,person_a,person_b,metres,minutes\n"], rows))
    return cap.run("simulate", "--trace", trace, "--json", *flags)


TRACE = "A trace for `cerca simulate`"


@tries(TRACE, minutes="1,440 minutes")
def test_long_meeting(cap, minutes):
    edge(minutes, lambda length: simulate(cap, [f"{RELEASE},a,b,1,{length}\n"], "--report", "a"))


@long
@tries(TRACE, days="366 days")
@tries("A table of measured signals", signals="1,000,000 rows")
def test_long_trace(cap, days, signals):
    def model(count):
        rows = (f"{1 + number % 500 / 100},{-50 - number % 47}\n" for number in range(count))
        path = cap.file(itertools.chain(["distance_m,rssi_dbm\n"], rows), "signals.csv")
        return simulate(cap, [f"{RELEASE},a,b,1,5\n"], "--rssi-model", path)

    def span(seconds):
        return simulate(cap, [f"{RELEASE},a,b,1,1\n", f"{RELEASE + seconds - 60},a,b,1,1\n"])

    edge(days * DAY, span, says=f"{days} days")
    edge(signals, model)


@long
@needs(1024)
@tries(TRACE, rows="5,000,000 rows")
def test_trace_rows(cap, rows):
    def trace(count):
        return (f"{RELEASE + n // 2500 * 60},a{n % 2500},b{n % 2500},1,1\n" for n in range(count))

    # Few have the app, or the replay would take hours.
    edge(rows, lambda count: simulate(cap, trace(count), "--adoption", "1%"))


@long
@needs(2048)
@tries(TRACE, people="5,000 people")
def test_trace_people(cap, people):
    crowd = edge(people, lambda count: simulate(cap, (f"{RELEASE},p{n},p{n + 1},1,1\n" for n in range(count - 1))))
    assert crowd.value["people"] == people

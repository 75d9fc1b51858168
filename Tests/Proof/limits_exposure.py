"""The limits of the exposure service and its console."""

import io
import json
import random
import zlib

from PIL import Image

from console import qr_picture
from exposure_reports import day_key, issue, patient_link, publication
from limits_edges import edge, fill, lasts, letters, rate, refused, taken
from limits_table import DAY, HOUR, MINUTE, long, tries
from web_visitor import Visitor

CONSOLE = "/admin/console"


def callers(site):
    """A laboratory and a phone."""
    keys = (site.run("exposure", "add-api-key", "--role", role).value["key"] for role in ["admin", "device"])
    return [Visitor(site.url, {"X-API-Key": key}) for key in keys]


def padded(value, size):
    return json.dumps(value).encode().ljust(size)


@tries("A DP-3T upload", size="16 KiB", keys="30 keys", days="21 days")
def test_dp3t_upload(site, size, keys, days):
    laboratory, _ = callers(site)

    def upload(count=1, age=0, size=0):
        entries = [day_key(int(site.now - age) * 1000) for _ in range(count)]
        body = {"exposedKeys": entries, "authData": issue(laboratory, site.day())["code"]}
        return site.anyone.post("/v1/exposedlist", padded(body, size))

    held = site.held("exposure", "pending_keys")
    edge(size, lambda size: upload(size=size), held)
    edge(keys, upload, held)
    edge(days * DAY - 60, lambda age: upload(age=age), held, says=days, past=days * DAY + 1)


@tries("A GAEN upload", size="64,000 bytes", keys="30 keys", alike="3 with one start", days="15 days")
def test_gaen_upload(site, size, keys, alike, days):
    (laboratory, phone), today = callers(site), int(site.now) // DAY * 144

    def upload(spans, size=0, onset=-2):
        return site.anyone.post("/v1/publish", padded(publication(laboratory, phone, site.day(onset), spans), size))

    edge(size, lambda size: upload([(today - 144, 144)], size))
    most = edge(keys, lambda count: upload([(today - 10 - 10 * each, 10) for each in range(count)]))
    assert most.value["insertedExposures"] == keys
    assert edge(alike, lambda count: upload([(today - 144, 144)] * count)).value["insertedExposures"] == alike
    oldest = int(site.now) // 600 - days * 144
    partly = upload([(oldest + 1, 1), (oldest - 3, 1)], onset=-10)
    assert partly.value["insertedExposures"] == 1 and f"{days} days" in partly.text


@tries("A request to the verification API", size="64,000 bytes", codes="10 codes", days="28 days")
def test_verification(site, size, codes, days):
    (laboratory, _), held = callers(site), site.held("exposure", "codes")
    order = {"testType": "confirmed", "testDate": site.day()}
    edge(size, lambda size: laboratory.post("/api/issue", padded(order, size)), held)
    edge(codes, lambda count: laboratory.post("/api/batch-issue", {"codes": [order] * count}), held)
    edge(days, lambda age: laboratory.post("/api/issue", order | {"testDate": site.day(-age)}), held, site.day(-days))


@tries("Wrong codes", allowance="600 an hour")
def test_guessing(site, allowance):
    def guess(number):
        return site.anyone.post("/v1/exposed", day_key(site.day()) | {"authData": f"{number:012}"})

    rate(site, allowance, HOUR, guess, usual=[403])


@tries("A table of test results", rows="5,000 rows", size="4 MB")
def test_results_table(site, rows, size):
    def table(count, prefix):
        return "reference,result,test date\n" + "".join(
            f"{prefix}{number},positive,{site.day()}\n" for number in range(count)
        )

    held, path = site.held("exposure", "codes"), f"{CONSOLE}/codes/table"
    edge(rows, lambda count: site.ada.attach(path, "table", table(count, "A").encode()), held)
    taken(site.ada.attach(path, "table", table(1, "B").encode(), size))
    refused(site.ada.announce(path, size + 1), "4 MB")


def register(site, name="Ana", test="T", age=1):
    return site.ada.post(f"{CONSOLE}/api/tests", {"link": patient_link(site.day(-age)), "name": name, "testID": test})


@tries("A code's reference; a patient's name, a test's id or an API key's name", reference="64 characters", name="100")
def test_texts(site, reference, name):
    order = {"result": "confirmed", "tested": site.day()}
    codes, tests, keys = (site.held("exposure", table) for table in ["codes", "pending_tests", "api_keys"])
    edge(reference, lambda size: site.ada.submit(f"{CONSOLE}/codes/new", order | {"reference": letters(size)}), codes)
    edge(name, lambda size: register(site, name=letters(size)), tests)
    edge(name, lambda size: register(site, test=letters(size)), tests)
    path = f"{CONSOLE}/settings/api-keys"
    edge(name, lambda size: site.ada.submit(path, {"role": "admin", "name": letters(size)}), keys)
    edge(name, lambda size: site.run("exposure", "add-api-key", "--role", "admin", "--name", letters(size)), keys)


@tries("A picture of a QR code", size="8 MB", pixels="16 megapixels")
def test_picture(site, size, pixels):
    def png(height):
        picture, saved = Image.new("L", (4000, height), 255), io.BytesIO()
        picture.paste(qr_picture(patient_link(site.day())), (100, 100))
        picture.save(saved, "PNG", compress_level=1)
        return saved.getvalue()

    def scan(picture, size=None):
        return site.ada.attach(f"{CONSOLE}/tests/scan", "picture", picture, size)

    edge(pixels // 4000, lambda height: scan(png(height)), says="16 megapixels")
    small = png(800)
    note = b"prVt" + random.Random(1).randbytes(size - len(small) - 1000)
    large = small[:-12] + (len(note) - 4).to_bytes(4) + note + zlib.crc32(note).to_bytes(4) + small[-12:]
    taken(scan(large, size))
    refused(site.ada.announce(f"{CONSOLE}/tests/scan", size + 1), "8 MB")


@tries("Pending tests", days="20 days", minutes="15 minutes")
def test_pending_test(site, days, minutes):
    edge(days, lambda age: register(site, age=age), site.held("exposure", "pending_tests"))
    since = site.now
    site.ada.keep_cookies(taken(site.ada.submit(f"{CONSOLE}/tests/link", {"link": patient_link(site.day())})))
    lasts(site, since, minutes * MINUTE, lambda: 'name="test"' in site.ada.get(f"{CONSOLE}/tests/new").text)


@long
@tries("Pending tests", limit="10,000")
def test_pending_tests(site, limit):
    fill(limit, lambda _: register(site, letters(100), letters(100)), site.held("exposure", "pending_tests"))
    assert len(site.ada.get(f"{CONSOLE}/api/tests").value["tests"]) == limit


@tries("The risk configuration, in the console", limit="16,000 characters")
def test_risk_configuration(site, limit):
    def save(size):
        text = '{"warningDailyScore": 600'.ljust(size - 1) + "}"
        return site.ada.submit(f"{CONSOLE}/settings/risk", {"configuration": text})

    edge(limit, save)

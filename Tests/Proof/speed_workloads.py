"""For each service: data of any size, and the requests that it gets most."""

import itertools
import json
import re
import secrets
import time
from urllib.parse import urlencode

from speed_load import request
from speed_reports import Reporters
from speed_store import DAY, PERIOD, numbers

PASSWORD = "correct horse battery"
BROWSER = {"Accept": "text/html", "Accept_Language": "es-MX,es;q=0.9"}


class Workload:
    """`fill` adds `size` units of data, once. `round` sends each of the hot requests `count` times."""

    name = ""
    # The requests that open event streams.
    streams = ()

    def __init__(self, store, send):
        self.store = store
        self.now = int(send.service.now()) * 1000

    def visit(self, send):
        """What is rarer but takes memory: a password's hash, a page and a refusal."""
        form = urlencode({"email": self._staff(), "password": PASSWORD})
        send("Sign-in page", [request("/account/sign-in", **BROWSER)])
        sign_in = request("/account/sign-in", form, Content_Type="application/x-www-form-urlencoded", **BROWSER)
        send("Sign-in", [sign_in], status=303)
        send("Refusal", [request("/account/tokens")], status=401)

    def _staff(self):
        if not hasattr(self, "_staff_address"):
            self._staff_address = f"staff-{self.name}@example.org"
            self._run("accounts", "invite", self._staff_address, "--roles", f"{self.name}:administrator")
            self._run("accounts", "set-password", self._staff_address, input=PASSWORD)
        return self._staff_address

    def _run(self, *arguments, **options):
        return self.store.command(self.name, *arguments, **options)

    def _bearer(self, address):
        return {
            "Authorization": "Bearer " + self._run("accounts", "add-token", address, "--service", self.name)["token"]
        }

    def _sql(self, *statements):
        return self.store.sql(self.name, ";".join(statements))


class Exposure(Workload):
    """A unit is 500 published keys of each protocol, 50 waiting keys and 100 codes."""

    name = "exposure"
    table, rows_in_a_unit = "published_keys", 500

    def __init__(self, store, send):
        super().__init__(store, send)
        self._reporters = Reporters(store, send)

    def fill(self, size):
        digest, later = self.store.random_bytes(32), self.now + DAY * 1000
        self._sql(
            f"INSERT INTO published_keys SELECT {digest}, {self.now} FROM {numbers(500 * size)} ORDER BY 1",
            f"INSERT INTO exported_keys SELECT {digest}, FALSE, 1, {later} FROM {numbers(500 * size)} ORDER BY 1",
            f"INSERT INTO pending_keys SELECT {digest}, {digest}, {self.now} FROM {numbers(50 * size)}",
            f"""INSERT INTO waiting_export_keys SELECT {digest}, FALSE, {self.store.random_bytes(16)},
                {self.now // 600_000}, 144, 2, 1, 0, {later} FROM {numbers(50 * size)}""",
            f"""INSERT INTO codes (digest, test_type, expires_at)
                SELECT {digest}, 'confirmed', {later} FROM {numbers(100 * size)}""",
            f"""INSERT INTO issued_codes (uuid, digest, expires_at, issued_on)
                SELECT 'code ' || n, {digest}, {later}, {self.now} FROM {numbers(100 * size)}""",
        )

    def round(self, send, count):
        self._reporters.dp3t(send, count)
        self._reporters.gaen(send, count)
        batch = f"/v1/exposed/{(self.now // 1000 // PERIOD - 1) * PERIOD * 1000}"
        send(
            "Authority, index and batch",
            [request(path) for path in ["/v1/authority", "/exports/index.txt", batch]] * count,
        )


class Campus(Workload):
    """A unit is 25 people with 20 stays each, and a room."""

    name = "campus"
    table, rows_in_a_unit = "stays", 500

    def __init__(self, store, send):
        super().__init__(store, send)
        members = []
        for number in range(6):
            self._run("accounts", "invite", f"m{number}@example.org", "--roles", "campus:member,campus:room-manager")
            members.append(self._bearer(f"m{number}@example.org"))
        send("Consent", [request("/campus/api/me/consent", {}, **member) for member in members])
        # A list of stays is built whole, so it is read by two whose own does not grow.
        self._members, self._readers = members[:4], members[4:]
        manager, posters = self._members[0], []
        for name in "ABC":
            details = {"code": name, "name": name, "building": "Main", "capacity": 500}
            room = json.loads(send("Room", [request("/campus/api/rooms", details, **manager)])[0])["id"]
            posters.append(json.loads(send("Poster", [request(f"/campus/api/rooms/{room}/poster", **manager)])[0]))
        # Four members and three rooms, so that each check-in is a move.
        self._moves = zip(itertools.cycle(self._members), itertools.cycle(posters), strict=False)

    def fill(self, size):
        start = f"{self.now} - slot.n * {DAY * 1000} + people.id % 600 * 60000"
        self._sql(
            f"""INSERT INTO people (name, enrolment, enrolment_key, is_guest, consented_at, words, kept_from)
                SELECT 'Person ' || n, 'e' || n, 'e' || n, FALSE, {self.now}, 'person ' || n, {self.now}
                FROM {numbers(25 * size)}""",
            f"""INSERT INTO rooms (code, code_key, name, building)
                SELECT 'r' || n, 'r' || n, 'Room ' || n, 'Other' FROM {numbers(size)}""",
            f"""INSERT INTO stays (person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from)
                SELECT people.id, (people.id * 7 + slot.n) % {size + 3} + 1, {start}, {start} + 3000000, FALSE,
                    'given', 'import', {self.now}
                FROM people, (SELECT n FROM {numbers(20)}) AS slot""",
        )

    def round(self, send, count):
        moves = itertools.islice(self._moves, count)
        send("Check-in", [request("/campus/api/me/check-in", {"code": to["code"]}, **who) for who, to in moves])
        reads = [("Own stays", "stays", self._readers)]
        reads += [("Own health", "health", self._members), ("Door pass", "pass", self._members)]
        for name, path, people in reads:
            members = itertools.islice(itertools.cycle(people), count)
            send(name, [request(f"/campus/api/me/{path}", **member) for member in members])


class Tracking(Workload):
    """A unit is 500 points and 100 messages, all in the network and conversation that are asked for."""

    name = "tracking"
    table, rows_in_a_unit = "points", 500

    def __init__(self, store, send):
        super().__init__(store, send)
        code = self._run("add-admin", "ada@example.org")["code"]
        send("Activation", [request("/tracking/api/activate", {"code": code, "password": PASSWORD})])
        self._devices = []
        for number in range(4):
            self._run("add-member", f"t{number}@example.org", "--admin", "ada@example.org")
            self._devices.append(self._run("add-device", f"t{number}@example.org")["token"])
        self._administrator = self._bearer("ada@example.org")
        self._times = itertools.count(self.now // 1000 - DAY)
        self._conversation = "/tracking/api/chat/conversations/network"
        self.streams = [request(f"/tracking/api/{path}", **self._administrator) for path in ("live", "chat/live")]
        send("Message", [self._message()])

    def fill(self, size):
        time = f"{self.now - DAY * 1000} - n * 5000"
        self._sql(
            f"""INSERT INTO points (
                    member_id, taken_at, latitude, longitude, received_at, source, is_time_doubtful, is_live)
                SELECT members.id, {time}, 1 + n * 1e-7, 2, {time}, 'traccar', FALSE, TRUE
                FROM members, {numbers(100 * size)}""",
            f"""INSERT INTO chat_messages (thread, sender_id, client_id, text, sent_at)
                SELECT thread, sender_id, 'old' || n, text, {time} FROM chat_messages, {numbers(100 * size)}""",
        )

    def round(self, send, count):
        reports = zip(range(count), itertools.cycle(self._devices), self._times, strict=False)
        form = "id=x&lat=1&lon=2&timestamp="
        send("Position", [request(f"/tracking/in/traccar/{device}", f"{form}{at}") for _, device, at in reports])
        send("Message", [self._message() for _ in range(count)])
        send("Live map", [request("/tracking/api/positions", **self._administrator)] * count)
        send("Conversation", [request(self._conversation, **self._administrator)] * count)

    def _message(self):
        body = {"clientID": secrets.token_hex(8), "text": "On my way"}
        return request(f"{self._conversation}/messages", body, **self._administrator)


class Portal(Workload):
    """A unit is two news items, and a day's cases in 300 areas for every two units."""

    name = "portal"
    table, rows_in_a_unit = "articles", 2

    def fill(self, size):
        self._sql(
            f"""INSERT INTO articles (
                    uuid, kind, is_published, was_published, is_sample, position, version, dated_at, updated_at, words)
                SELECT 'item' || n, 'news', TRUE, TRUE, FALSE, n, 1, {self.now} - n * 1000, {self.now}, 'news'
                FROM {numbers(2 * size)}""",
            """INSERT INTO article_texts
                SELECT id, 'es', 'Noticia ' || id, 'Un resumen', 'Un texto', '<p>Un texto</p>' FROM articles""",
            "UPDATE article_revision SET revision = revision + 1",
        )
        areas, cases = self.store.folder / "areas.geojson", self.store.folder / "cases.csv"
        areas.write_text(json.dumps({"type": "FeatureCollection", "features": [_square(n) for n in range(300)]}))
        days = [time.strftime("%F", time.gmtime(self.now // 1000 - age * DAY)) for age in range(1, size // 2 + 2)]
        rows = [f"A{area},{day},{(area + index) % 17}" for index, day in enumerate(days) for area in range(300)]
        cases.write_text("\n".join(["area,date,cases", *rows, ""]))
        self._run("import-areas", areas, "--level", "municipality")
        self._run("import-cases", cases, "--counts", "new")

    def round(self, send, count):
        send("Home page", [request("/", **BROWSER)] * count)
        assert re.search(b"Noticia", send("News page", [request("/news", **BROWSER)] * count)[0])
        send("News for apps", [request("/admin/api/news")] * count)
        send("Map figures", [request("/map/api/municipality/figures")] * count)


def _square(number):
    x, y = number % 20 / 10, number // 20 / 10
    ring = [[x, y], [x + 0.1, y], [x + 0.1, y + 0.1], [x, y + 0.1], [x, y]]
    properties = {"id": f"A{number}", "name": f"Area {number}"}
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}}


WORKLOADS = [Exposure, Campus, Tracking, Portal]
# The load sends far more messages than a person may.
FLAGS = {"tracking": ["--chat-rate", "10000"]}

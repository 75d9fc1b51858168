"""The limits of the campus's people, rooms and visits."""

import calendar
import time

from limits_edges import edge, fill, lasts, letters, rate, refused, taken
from limits_site import iso
from limits_table import DAY, HOUR, MINUTE, long, tries
from web_visitor import Visitor

API = "/campus/api"


def add_room(site, **details):
    return site.ada.post(f"{API}/rooms", {"code": "R", "name": "Room", "building": "Main"} | details)


def visit(site, room, start, seconds=60):
    return site.ada.post(f"{API}/me/stays", {"room": room, "start": iso(start), "end": iso(start + seconds)})


def meet(site, start, **details):
    return site.ada.post(f"{API}/me/encounters", {"person": "bo", "start": iso(start), "minutes": 1} | details)


def other_member(site):
    taken(site.run("accounts", "invite", "bo@example.org", "--roles", "campus:member"))
    token = site.run("accounts", "add-token", "bo@example.org", "--service", "campus").value["token"]
    member = Visitor(site.url, {"Authorization": f"Bearer {token}"})
    taken(member.post(f"{API}/me/consent"))
    return member


@tries("A person", text="unit 200 characters", code="CAS id 100", phone="phone 40")
def test_person(site, text, code, phone):
    for field, limit in {"name": text, "unit": text, "enrolment": code, "casID": code, "phone": phone}.items():

        def add(size, field=field):
            value = "5" * size if field == "phone" else letters(size - 1) + field[0]
            return site.ada.post(f"{API}/people", {"name": "Bo", "email": f"{field}{size}@example.org", field: value})

        edge(limit, add, site.held("campus", "people"))


@tries("A room", code="Code 60", text="building 200", capacity="100,000", posters="200 posters")
def test_room(site, code, text, capacity, posters):
    held = site.held("campus", "rooms")
    edge(code, lambda size: add_room(site, code=letters(size)), held)
    edge(text, lambda size: add_room(site, code=f"N{size}", name=letters(size)), held)
    edge(text, lambda size: add_room(site, code=f"B{size}", building=letters(size)), held)
    edge(capacity, lambda size: add_room(site, code=f"C{size}", capacity=size), held)
    table = "code,building\n" + "".join(f"T{number},Tower\n" for number in range(posters + 1))
    taken(site.ada.post(f"{API}/imports/files/rooms", table.encode()))
    pages = [site.ada.get("/campus/rooms/building/posters", building="Tower", page=page).text for page in [1, 2]]
    assert [page.count("card poster") for page in pages] == [posters, 1]


@tries("A stay or encounter", hours="24 hours", metres="100 metres")
def test_lengths(store, hours, metres):
    site = store.start("--campus-retention", "30d")
    room, now = add_room(site).value["id"], int(site.now)
    stays, meetings = site.held("campus", "stays"), site.held("campus", "meetings")
    edge(hours * HOUR, lambda seconds: visit(site, room, now - 3 * DAY, seconds), stays, says=f"{hours} hours")
    edge(hours * 60, lambda minutes: meet(site, now - 3 * DAY, minutes=minutes), meetings)
    edge(metres, lambda distance: meet(site, now - HOUR, metres=distance), meetings)
    edge(30 * DAY - HOUR, lambda age: visit(site, room, now - age), stays, says="30 days", past=30 * DAY + 1)
    edge(30 * DAY - HOUR, lambda age: meet(site, now - age), meetings, says="30 days", past=30 * DAY + 1)


@tries("Forgotten visits, encounters, guests", each="100 of each", hours="24 hours", guests="10 guests")
def test_daily_limits(site, each, hours, guests):
    room, start = add_room(site).value["id"], int(site.now) - DAY

    def add_guest(number, stay=None):
        guest = {"name": f"Guest {number}", "phone": "555 010 0100"}
        return site.ada.post(f"{API}/me/stays/{stay or stays[number // guests]}/guests", guest)

    rate(site, each, hours * HOUR, lambda number: visit(site, room, start + 100 * number))
    stays = [row[0] for row in site.sql("campus", "SELECT id FROM stays")]
    rate(site, each, hours * HOUR, lambda number: meet(site, start + 100 * number))
    rate(site, each, hours * HOUR, add_guest)
    fill(guests, lambda number: add_guest(number, stays[-1]), site.held("campus", "stays"))


@tries("Wrong room codes and passes", codes="20 in", minutes="10 minutes", passes="60 passes")
def test_guessing(site, codes, minutes, passes):
    rate(site, codes, minutes * MINUTE, lambda _: site.ada.post(f"{API}/me/check-in", {"code": "wrong"}), [400])
    rate(site, passes, minutes * MINUTE, lambda _: site.ada.post(f"{API}/door/check", {"code": "wrong"}), [404])


@tries("A screen's code; a personal code", screen="for 3 and", personal="5 minutes")
def test_changing_codes(site, screen, personal):
    def check(shown, kind, minutes):
        change = calendar.timegm(time.strptime(shown["changesAt"][:19], "%Y-%m-%dT%H:%M:%S"))
        site.move_to(change + minutes * MINUTE - 20)
        taken(site.ada.get(f"{API}/{kind}/{shown['code']}"))
        site.move_to(change + minutes * MINUTE + 2)
        refused(site.ada.get(f"{API}/{kind}/{shown['code']}"), "has expired")

    check(site.ada.get(f"{API}/rooms/{add_room(site).value['id']}/screen").value, "r", screen)
    check(other_member(site).get(f"{API}/me/encounters/code").value, "e", personal)


@tries("A check-in that waited for signal", days="7 days", hours="6 hours")
def test_late_check_in(site, days, hours):
    room, now = add_room(site).value["id"], int(site.now)
    poster, screen = (site.ada.get(f"{API}/rooms/{room}/{kind}").value["code"] for kind in ["poster", "screen"])
    shown = site.instant()

    def check_in(waited):
        return site.ada.post(f"{API}/me/check-in", {"code": poster, "at": iso(now - waited), "sentAt": iso(now)})

    edge(days * DAY, check_in, site.held("campus", "stays"), says=f"{days} days")
    lasts(site, now, hours * HOUR, lambda: site.ada.post(f"{API}/me/check-in", {"code": screen, "at": shown}).works)


@long
@tries("An attendance export", limit="100,000 stays")
def test_attendance(site, limit):
    start = int(site.now) - 3 * DAY

    def export(count):
        rows = (f"P{number % 5000},R,{start + number // 5000 * 120},1\n" for number in range(count))
        taken(site.run("campus", "import", "stays", site.cap.file(["person,room,start,minutes\n", *rows])))
        return site.ada.get(f"{API}/office/attendance/1/csv", **{"from": site.day(-4)})

    assert edge(limit, export).text.count("\n") == limit + 1

"""The limits of tracking's networks, members, reports and chat."""

import json
import threading

from limits_edges import edge, fill, letters, rate, refused, taken
from limits_site import ADA, iso, peer
from limits_table import DAY, MINUTE, long, tries

API = "/tracking/api"
HERE = {"latitude": -0.2, "longitude": -78.5}


def members(numbers):
    return "email\n" + "".join(f"m{number}@example.org\n" for number in numbers)


@tries("A network", places="500 places", least="of 20 to", most="50,000 metres", quick="of 1 to", slow="3,600 seconds")
def test_network(site, places, least, most, quick, slow):
    def place(name, radius=100):
        return site.ada.post(f"{API}/admin/places", HERE | {"name": f"Place {name}", "radius": radius})

    def interval(seconds):
        return site.ada.post(f"{API}/admin/network", {"name": "Buses", "intervalSeconds": seconds})

    held, networks = site.held("tracking", "places"), site.held("tracking", "networks")
    edge(least, lambda radius: place(f"of {radius}", radius), held, past=least - 1)
    edge(most, lambda radius: place(f"of {radius}", radius), held)
    fill(places, place, held, start=3)
    edge(quick, interval, networks, past=quick - 1)
    edge(slow, interval, networks)


@tries("A member", devices="20 devices", name="100 characters")
@tries("A table of members", size="4 MB")
def test_member(site, devices, name, size):
    held = site.held("tracking", "members")
    edge(name, lambda size: site.ada.post(f"{API}/me", {"name": letters(size)}), held)
    device = {"name": "Phone", "hasConsent": True}
    fill(devices, lambda _: site.ada.post(f"{API}/me/devices", device), site.held("tracking", "devices"))
    table = "email,spare\n" + "".join(f"m{number}@example.org,{'x' * 100_000}\n" for number in range(40))
    assert site.ada.post(f"{API}/admin/member-imports", table.encode().ljust(size)).value["accepted"] == 40
    refused(site.ada.announce(f"{API}/admin/member-imports", size + 1), "4 MB")


@long
@tries("A network", limit="20,000 members")
@tries("A table of members", rows="5,000 rows")
def test_members(site, limit, rows):
    def load(numbers):
        return site.run("tracking", "import-members", site.cap.file(members(numbers)), "--admin", ADA)

    held = site.held("tracking", "members")
    edge(rows, lambda count: load(range(count)), held)
    for start in range(rows, limit - rows, rows):
        taken(load(range(start, start + rows)))
    edge(limit, lambda count: load(range(limit - rows, count - 1)), held)
    assert site.count("tracking", "members") == limit
    taken(site.ada.get(f"{API}/positions"))


@tries("Activation codes", sent="5 a day", wrong="20 wrong", minutes="15 minutes")
def test_activation(site, sent, wrong, minutes):
    def mail(number):
        if number:
            return site.ada.post(f"{API}/admin/members/2/code")
        return site.ada.post(f"{API}/admin/members", {"name": "Mo", "email": "mo@example.org"})

    rate(site, sent, DAY, mail)
    rate(site, wrong, minutes * MINUTE, lambda _: site.anyone.post(f"{API}/activate", {"code": "wrong"}), [400])


@tries("A report from a device", fixes="1,000 fixes", size="2 MB", browser="512 KB")
def test_reports(site, fixes, size, browser):
    token, held = site.run("tracking", "add-device", ADA).value["token"], site.held("tracking", "points")

    def report(path, count=1, size=0):
        site.move_to(site.now + 2 * fixes)
        batch = {"fixes": [HERE | {"time": site.instant(-age)} for age in range(count)]}
        return site.ada.post(path, json.dumps(batch).encode().ljust(size))

    for path, limit, says in [(f"/tracking/in/cerca/{token}", size, size), (f"{API}/me/positions", browser, "512 KB")]:
        assert edge(fixes, lambda count, path=path: report(path, count), held).value["stored"] == fixes
        edge(limit, lambda size, path=path: report(path, size=size), held, says)


@tries("A check-in", note="200 characters", days="365 days ago", ahead="60 seconds ahead")
def test_check_in(site, note, days, ahead):
    def signal(path="check-ins", **details):
        return site.ada.post(f"{API}/{path}", HERE | details)

    held = site.held("tracking", "check_ins")
    edge(note, lambda size: signal(note=letters(size)), held)
    edge(60 - days * DAY, lambda shift: signal(time=site.instant(shift)), held, "past year", past=-days * DAY - 1)
    edge(ahead, lambda shift: signal(time=site.instant(shift)), held, "past year", past=ahead + 30)
    taken(signal("sos", note=letters(note + 1), time=iso(site.now + DAY)))
    assert site.count("tracking", "alerts") == 1


@tries("A chat message", length="4,000 characters", allowance="60 a minute")
def test_chat(site, length, allowance):
    def say(number, text="Hello"):
        return site.ada.post(f"{API}/chat/conversations/network/messages", {"clientID": f"m{number}", "text": text})

    held = site.held("tracking", "chat_messages")
    edge(length, lambda size: say(size, letters(size)), held)
    site.move_to(site.now + 2 * MINUTE)
    fill(allowance, say, held)
    site.move_to(site.now + MINUTE + 2)
    taken(say(0))


@tries("Addresses", size="64 KiB", seconds="3 seconds")
def test_nominatim(store, timer_library, size, seconds):
    timers, plan, ended = store.with_timers(timer_library), [], threading.Event()

    def answer(_):
        length, delay = plan.pop()
        timers.move(delay)
        if delay > seconds:
            ended.wait(2)
        return 200, {}, b'{"display_name": "1 High Street"}'.ljust(length)

    def is_used(latitude, length, delay=0):
        plan.append((length, delay))
        site.move_to(site.now + 2 * MINUTE)
        address = site.ada.post(f"{API}/addresses", HERE | {"latitude": latitude}).value
        assert not plan
        return address["text"] == "1 High Street"

    with peer(answer) as url:
        site = store.start("--nominatim-url", url)
        assert [is_used(1, size), is_used(2, size + 1), is_used(3, 0, seconds + 1)] == [True, False, False]
        ended.set()


@long
@tries("Addresses", limit="1,000,000 towns")
def test_towns(store, limit):
    def town(number):
        place = f"{number % 1000 / 20}\t{number // 1000 / 20}" if number < limit else "-40\t-40"
        return f"{number}\tTown {number}\t\t\t{place}\tP\tPPL\tEC\t\t18\t\n"

    def address(latitude, longitude):
        return site.ada.post(f"{API}/addresses", {"latitude": latitude, "longitude": longitude}).value["text"]

    store.cap.file(map(town, range(limit + 1)), "cities500.txt")
    site = store.start("--geonames", store.cap.folder)
    assert f"Town {limit - 1}" in address(49.95, 49.95) and "Town" not in address(-40, -40)
    assert f"{limit:,}" in site.run("tracking", "doctor", "--geonames", store.cap.folder).text

"""The tracking service: its commands, SIGKILL during reports, and a browser's way from the superuser to a member."""

import http.client
import itertools
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from playwright.sync_api import expect

from browser import PASSWORD, serve_site
from harness import PROGRAMS, cerca, cerca_json, wait_for
from mailbox_server import Mailbox

LINK = re.compile(r"http://\S+/tracking/activate\S+")


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name, exact=True).click()


def test_bug_11_sigkill_loses_no_acknowledged_point(installation):
    def run(*arguments):
        return cerca_json("tracking", *arguments, *installation.flags)

    run("add-admin", "ada@example.org")
    run("add-member", "mo@example.org", "--admin", "ada@example.org")
    token = run("add-device", "mo@example.org")["token"]
    chance, numbers, acknowledged, start = random.Random(1), itertools.count(1), [], int(time.time()) - 86400

    def report_until_killed(url):
        connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
        while True:
            number = next(numbers)
            try:
                body = f"id=x&lat=1&lon=2&timestamp={start + number}"
                connection.request("POST", f"/tracking/in/traccar/{token}", body)
                reply = connection.getresponse()
                assert reply.status == 200, reply.read()
                acknowledged.append(start + number)
                reply.read()
            except (OSError, http.client.HTTPException):
                return connection.close()

    for _ in range(4):
        service = installation.serve(command=(PROGRAMS / "cerca", "tracking", "serve"))
        target = len(acknowledged) + chance.randint(50, 200)
        with ThreadPoolExecutor(12) as pool:
            phones = [pool.submit(report_until_killed, service.url) for _ in range(12)]
            try:
                wait_for(lambda target=target: len(acknowledged) >= target)
            finally:
                service.kill()
        for phone in phones:
            phone.result()
        assert token not in service.log.read_text()

    export = cerca("tracking", "export", "mo@example.org", "--format", "geojson", *installation.flags)
    assert export.returncode == 0, export.stderr
    stored = [feature["properties"]["time"] for feature in json.loads(export.stdout)["features"]]
    assert stored == sorted(set(stored))
    assert {time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(each)) for each in acknowledged} <= set(stored)


def test_from_the_superuser_to_a_member_who_shares_from_the_browser(browse, sqlite_installation, tmp_path):
    def activate(email, **options):
        tab = browse(site, **options)
        tab.goto(LINK.search(mailbox.take(email).get_content())[0])
        tab.get_by_label("Choose a password").fill(PASSWORD)
        return tab

    with Mailbox(tmp_path) as mailbox:
        site = serve_site(sqlite_installation, *mailbox.flags)
        chief = browse(site, roles="tracking:superuser")
        chief.goto("/tracking/networks")
        chief.get_by_role("link", name="New network").click()
        chief.get_by_label("Network's name").fill("<b>Buses</b>")
        chief.get_by_label("Seconds between reports").fill("1")
        chief.get_by_label("Name", exact=True).fill("Ada Admin")
        chief.get_by_label("Mail address").fill("ada@example.org")
        press(chief, "Create the network")
        chief.check_page("tracking-network")

        admin = activate("ada@example.org")
        admin.check_page("tracking-activate")
        press(admin, "Join")
        expect(admin.get_by_role("heading", level=1)).to_have_text("<b>Buses</b>")
        admin.goto("/tracking/admin/members/import")
        table = {"name": "team.csv", "mimeType": "text/csv", "buffer": b"Nombre;Correo\nMo Member;mo@example.org\n"}
        admin.get_by_label("Table", exact=True).set_input_files(table)
        press(admin, "Send the table")
        expect(admin.get_by_text("Rows: 1. New: 1.")).to_be_visible()
        admin.goto("/tracking/admin/members")
        expect(admin.get_by_role("row", name="Mo Member")).to_contain_text("Pending")
        admin.check_page("tracking-members")
        member = activate("mo@example.org", geolocation={"latitude": -0.2298, "longitude": -78.5249})
    press(member, "Join")

    admin.get_by_role("link", name="Mo Member").click()
    admin.check_page("tracking-member")
    positions = f"/tracking/api/members/{admin.url.split('/')[-1]}/positions"

    def latitudes():
        return {fix["latitude"] for fix in admin.request.get(positions).json()["items"]}

    expect(member.get_by_text("stops sharing when the screen locks")).to_be_visible()
    member.context.grant_permissions([])
    press(member, "Share from this browser")
    expect(member.get_by_text("may not read your position")).to_be_visible()
    member.context.grant_permissions(["geolocation"])
    press(member, "Share from this browser")
    expect(member.get_by_text("sending your position every 1 s")).to_be_visible()
    member.check_page("tracking-home")
    assert latitudes() == {-0.2298}

    # It goes on from another page.
    member.goto("/tracking/me/devices")
    member.context.set_geolocation({"latitude": -0.23, "longitude": -78.5249})
    wait_for(lambda: -0.23 in latitudes())
    member.get_by_label("I agree").check()
    press(member, "Set up a device")
    member.check_page("tracking-set-up")
    url = member.locator("pre").inner_text()
    assert member.request.post(url, form={"id": "cerca", "lat": "0", "lon": "0"}).ok
    member.get_by_role("link", name="Done").click()
    expect(member.get_by_text("had no position yet")).to_be_visible()
    member.check_page("tracking-devices")

    member.goto("/tracking")
    expect(member.get_by_text("sending your position every 1 s")).to_be_visible()
    press(member, "Turn sharing off")
    expect(member.get_by_role("button", name="Share from this browser")).to_be_visible()
    member.goto("/tracking/me/history")
    expect(member.get_by_role("row", name="Read the positions")).to_contain_text("Ada Admin")
    member.check_page("tracking-history")
    press(member, "Erase my history")
    assert latitudes() == set()

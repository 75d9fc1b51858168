"""The live map, places, check-ins and SOS, with an administrator's window and a member's side by side."""

import time

from playwright.sync_api import expect

from browser import PASSWORD, serve_site
from harness import cerca_json

DEPOT = {"latitude": -0.2298, "longitude": -78.5249}
DOWNLOADED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name, exact=True).click()


def test_an_administrator_watches_a_member_move_check_in_and_call_for_help(browse, sqlite_installation):
    def run(*arguments):
        return cerca_json("tracking", *arguments, *sqlite_installation.flags)

    def join(*arguments, **options):
        tab = browse(site, **options)
        tab.goto("/tracking/activate?code=" + run(*arguments)["code"])
        tab.get_by_label("Choose a password").fill(PASSWORD)
        press(tab, "Join")
        return tab

    def report(seconds_ago, latitude):
        fix = {"lat": latitude, "lon": DEPOT["longitude"], "accuracy": 12, "batt": 81, "timestamp": start - seconds_ago}
        assert member.request.post(f"/tracking/in/traccar/{token}", form=fix).ok

    site = serve_site(sqlite_installation)
    admin = join("add-admin", "ada@example.org", "--name", "Ada Admin")
    member = join("add-member", "mo@example.org", "--admin", "ada@example.org", "--name", "Mo <b>", geolocation=DEPOT)
    token = run("add-device", "mo@example.org")["token"]

    admin.goto("/tracking/map")
    first_visit = admin.evaluate(DOWNLOADED)
    admin.goto("/tracking/admin/places/new")
    admin.locator("#map").click(position={"x": 60, "y": 100})
    expect(admin.get_by_label("Latitude")).not_to_have_value("")
    admin.get_by_label("Name", exact=True).fill("Depot")
    admin.get_by_label("Latitude").fill("-0,2298")
    admin.get_by_label("Longitude").fill("-78.5249")
    admin.check_page("live-place")
    press(admin, "Save")
    admin.check_page("live-places")

    admin.goto("/tracking/map")
    later_visit = admin.evaluate(DOWNLOADED)
    print(f"The live map downloads {first_visit} bytes on a first visit, and {later_visit} on a later one.")
    assert later_visit < 15_000
    start = int(time.time())
    report(120, -0.2330)
    row = admin.locator("#positions li")
    expect(row).to_contain_text("Battery 81%")
    expect(row).to_contain_text("2 min")
    admin.check_page("live-map")
    admin.get_by_role("link", name="Follow: Mo <b>").click()
    report(60, -0.2299)
    report(30, -0.2297)
    expect(row).to_contain_text("-0.22970")
    expect(admin.locator(".map-pin")).to_have_count(1)
    member.goto("/tracking")
    press(member, "Turn sharing off")
    expect(admin.get_by_text("This member is not on the map")).to_be_visible()
    expect(admin.locator(".map-pin")).to_have_count(0)

    # With no position to be had, an SOS still goes, and a check-in offers the network's places.
    admin.goto("/tracking/admin/alerts")
    expect(admin.locator("#alerts")).to_contain_text("Arrived")
    member.context.grant_permissions([])
    # The first try carries the token of a page that was open before the latest sign-in.
    stale = {"Content-Type": "application/json", "X-Form-Token": "stale"}
    member.route("**/api/sos", lambda route: route.continue_(headers=stale), times=1)
    member.expected_statuses.add(403)
    member.get_by_role("button", name="Send SOS").click()
    expect(admin.locator("#calls")).to_contain_text("SOS from Mo <b>")
    expect(member.locator("#calls")).to_contain_text("Your SOS was sent")
    admin.check_page("live-alerts")
    admin.get_by_role("link", name="See where").click()
    member.context.grant_permissions(["geolocation"])
    member.get_by_role("button", name="Send SOS").click()
    expect(admin.locator(".map-pin")).to_have_count(1)
    admin.check_page("live-sos")
    press(admin, "Acknowledge")
    expect(member.locator("#calls")).to_contain_text("Ada Admin has seen it")
    member.check_page("live-home")

    admin.goto("/tracking/check-ins")
    member.get_by_role("link", name="Check in", exact=True).click()
    expect(member.locator("main strong").first).to_have_text("Depot")
    member.check_page("live-confirm")
    member.get_by_role("link", name="I am somewhere else").click()
    expect(member.get_by_label("Latitude")).to_be_visible()
    member.check_page("live-locate")
    with member.expect_navigation():
        member.get_by_role("button", name="Continue").first.click()
    member.get_by_label("Note").fill("<i>Loaded</i>")
    press(member, "Confirm check-in")
    for tab in (admin, member):
        expect(tab.locator("#check-ins li")).to_contain_text("<i>Loaded</i>")
        expect(tab.locator(".map-pin")).to_have_count(1)
    admin.check_page("live-check-ins")

"""Rooms, check-ins and encounters in a browser, with and without signal."""

import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from browser import add_account, sign_in
from harness import PROGRAMS, reserve_address


def press(tab, name, role="button"):
    with tab.expect_navigation():
        tab.get_by_role("main").get_by_role(role, name=name, exact=True).click()


def serve_campus(installation, *flags, **options):
    site = installation.serve(*flags, command=(PROGRAMS / "cerca-campus", "serve"), **options)
    site.installation = installation
    return site


def agree(tab):
    with tab.expect_navigation():
        tab.locator("main form button").click()


def add_room(manager):
    manager.goto("/campus/rooms")
    press(manager, "Add a room", "link")
    for name, value in {"name": "Aula Magna", "code": "AM-1", "building": "Ciências", "capacity": "1"}.items():
        manager.locator(f"[name={name}]").fill(value)
    press(manager, "Save")
    manager.check_page("stays-room")
    press(manager, "Poster", "link")
    manager.check_page("stays-poster")
    return manager.locator(".typed-code").inner_text()


def test_from_a_poster_to_the_attendance_list(browse, sqlite_installation):
    # Attendance is listed by day, so the campus's midnight must not be near.
    site = serve_campus(sqlite_installation, "--time-zone", "America/Lima" if time.gmtime().tm_hour > 12 else "UTC")
    staff = browse(site, roles="campus:room-manager,campus:health-officer,campus:member")
    code = add_room(staff)
    staff.clock.install()
    staff.goto("/campus/rooms")

    member = browse(site)
    member.goto(f"/campus/r/{code}")
    sign_in(member, add_account(site, "campus:member"))
    agree(member)
    expect(member.get_by_role("heading", level=1)).to_have_text("Aula Magna")
    member.check_page("stays-confirm")
    press(member, "Check in")
    member.get_by_label("Name").fill("Invented Guest")
    member.get_by_label("Phone").fill("555 0100")
    press(member, "Add a guest")
    member.check_page("stays-stay")

    staff.clock.fast_forward(6000)
    expect(staff.locator("#people-1")).to_have_text("2 / 1")
    staff.check_page("stays-occupancy")
    staff.goto("/campus/rooms/1/screen")
    staff.check_page("stays-screen")

    member.goto("/campus")
    member.check_page("stays-home")
    member.context.set_offline(True)
    member.get_by_role("button", name="Check out").click()
    expect(member.locator("#check-in-queue")).to_contain_text("Saved on this phone")
    member.check_page("stays-queued")
    with member.expect_navigation():
        member.context.set_offline(False)
    member.goto("/campus/me/stays")
    expect(member.get_by_role("table")).not_to_contain_text("Here now")
    member.check_page("stays-list")

    member.goto("/campus/me/encounters/code")
    member.check_page("stays-my-code")
    staff.goto("/campus/me/encounters")
    staff.get_by_label("The other person's code").fill(member.locator(".typed-code").inner_text().lower())
    press(staff, "Continue")
    agree(staff)
    staff.check_page("stays-meeting")
    press(staff, "Record the meeting")
    staff.check_page("stays-meetings")

    staff.goto("/campus/office/attendance")
    press(staff, "Aula Magna", "link")
    expect(staff.get_by_role("table")).to_contain_text("Invented Guest")
    staff.check_page("stays-attendance")
    press(staff, "Test account", "link")
    press(staff, "Meetings", "link")
    expect(staff.get_by_role("table")).to_contain_text("by code")


@pytest.mark.parametrize("browse", ["phone"], indirect=True)
def test_a_code_scanned_without_signal_is_sent_later_with_its_time(browse, sqlite_installation):
    site = serve_campus(sqlite_installation, listen=reserve_address())
    tab = browse(site, roles="campus:room-manager,campus:member")
    code = add_room(tab)
    tab.goto("/campus/me/consent")
    agree(tab)
    tab.evaluate("navigator.serviceWorker.ready")
    site.terminate()
    site.wait()

    tab.goto(f"/campus/r/{code}")
    expect(tab.get_by_role("heading", level=1)).to_have_text("No connection")
    tab.get_by_role("button", name="Check in").click()
    expect(tab.locator("#check-in-queue li")).to_have_count(1)
    tab.check_page("stays-offline")
    # Left open, the page would look for the server by itself.
    tab.goto("about:blank")

    # The server's clock and the phone's both move on by 40 minutes.
    scanned = time.time()
    serve_campus(sqlite_installation, ahead=2400, listen=site.url.removeprefix("http://"))
    tab.clock.install(time=time.time() + 2400)
    tab.goto("/campus")
    expect(tab.locator("#own-stays")).to_contain_text("Aula Magna")
    stay = tab.evaluate("fetch('/campus/api/me/stays/current').then(reply => reply.json())")["stay"]
    assert abs(datetime.fromisoformat(stay["start"]).timestamp() - scanned) < 600

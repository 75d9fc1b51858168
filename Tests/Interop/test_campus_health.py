"""Patient status in a browser: a member reports, an officer decides, and a door checks the pass."""

from playwright.sync_api import expect

from browser import serve_site
from harness import cerca_json


def press(tab, name, role="button"):
    with tab.expect_navigation():
        tab.get_by_role("main").get_by_role(role, name=name, exact=True).first.click()


def unfold(tab, title):
    section = tab.locator("details", has=tab.locator("summary", has_text=title))
    section.locator("summary").click()
    return section


def scan(door, member):
    member.goto("/campus/me/pass")
    door.goto("/campus/door")
    door.get_by_label("Pass code").fill(member.locator("#pass .spelled").inner_text())
    press(door, "Check")
    return door.get_by_role("status").locator(".figure")


def test_from_symptoms_to_release(browse, sqlite_installation):
    site = serve_site(sqlite_installation, "--campus-health-phone", "555 0100")
    member = browse(site, roles="campus:member")
    staff = browse(site, roles="campus:health-officer,campus:door-staff")
    staff.expected_statuses = {400, 409}

    member.goto("/campus/me/health/check")
    with member.expect_navigation():
        member.locator("main form button").first.click()
    member.get_by_label("Cough").check()
    member.check_page("health-check")
    press(member, "Send")
    expect(member.get_by_role("main")).to_contain_text("Stay home.")
    member.check_page("health-own")
    expect(scan(staff, member)).to_have_text("Not allowed")
    member.check_page("health-pass")
    staff.check_page("health-door")

    staff.goto("/campus/office/cases")
    staff.check_page("health-cases")
    press(staff, "Test account", "link")
    unfold(staff, "Change the case").get_by_label("Probable").check()
    staff.check_page("health-case")
    press(staff, "Save")
    press(staff, "Health record", "link")
    unfold(staff, "Extend, shorten or impose").get_by_label("Reason").fill("Nothing new")
    press(staff, "Save")
    expect(staff.get_by_role("alert")).to_contain_text("already their status")
    staff.check_page("health-record")
    unfold(staff, "Release now").get_by_label("Reason").fill("It was an allergy")
    press(staff, "Release now")
    expect(scan(staff, member)).to_have_text("Allowed")

    results = sqlite_installation.folder / "results.csv"
    results.write_text("id,name,sample date,result\n999,Bo Example,2021-03-15,positive\n")
    cerca_json("campus", "import", "results", results, *sqlite_installation.flags)
    staff.goto("/campus/office/results")
    press(staff, "Bo Example", "link")
    staff.check_page("health-result")
    press(staff, "Add as a new person")
    expect(staff.get_by_role("main")).to_contain_text("Confirmed")

    staff.goto("/campus/office/profiles")
    staff.check_page("health-profiles")
    press(staff, "Make a copy", "link")
    staff.get_by_label("Name", exact=True).fill("Our rules")
    staff.get_by_label("Days of isolation").fill("900")
    press(staff, "Save")
    expect(staff.get_by_role("alert")).to_contain_text("from 0 to 90")
    staff.check_page("health-profile")
    staff.get_by_label("Days of isolation").fill("7")
    press(staff, "Save")
    expect(staff.get_by_role("heading", name="Our rules")).to_be_visible()

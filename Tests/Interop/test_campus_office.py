"""The health office's work on contacts, in a browser."""

import datetime
import re

import pytest
from playwright.sync_api import expect

from browser import PASSWORD, sign_in
from console import press
from harness import PROGRAMS, cerca_json

NAMES = ["Ana Exemplo", "Bruno Modelo", "Carla Fictícia", "Davi Inventado", "Elisa Amostra", "Fábio Ensaio"]


def day(offset):
    return (datetime.datetime.now(datetime.UTC).date() + datetime.timedelta(days=offset)).isoformat()


@pytest.fixture
def site(sqlite_installation):
    """Six cases among 36 people, who met and shared two rooms."""
    flags = sqlite_installation.flags

    def run(*arguments, **options):
        return cerca_json(*arguments, *flags, program="cerca-campus", **options)

    site = sqlite_installation.serve("--time-zone", "UTC", command=(PROGRAMS / "cerca-campus", "serve"))
    people = range(36)
    tables = {
        "people": ["id,name,mail,phone"]
        + [f"{n + 100},{NAMES[n % 6]} {n},p{n}@example.org,555 01{n:02}" for n in people],
        "rooms": ["code,name,building", "H1,Lecture hall,Sciences", "L2,Reading room,Library"],
        "stays": ["person,room,start,end"]
        + [f"{n + 100},{'H1' if n % 7 else 'L2'},{day(-2)} 09:00,{day(-2)} 10:40" for n in people],
        "encounters": ["time,person_a,person_b,metres,minutes", f"{day(-1)} 12:00,101,110,0.5,20"],
        "results": ["person,sample date,result"] + [f"{n + 100},{day(-1 - n % 3)},positive" for n in range(6)],
    }
    for kind, lines in tables.items():
        file = sqlite_installation.folder / f"{kind}.csv"
        file.write_text("\n".join(lines))
        assert run("import", kind, file)["accepted"] == len(lines) - 1
    accounts = {"officer@example.org": "campus:health-officer", "p10@example.org": "campus:member,campus:room-manager"}
    for email, roles in accounts.items():
        run("accounts", "invite", email, "--name", "Test account", "--roles", roles)
        run("accounts", "set-password", email, input=PASSWORD)
    return site


def enter(tab, path, email):
    tab.goto(path)
    sign_in(tab, email)
    return tab


def test_an_officer_notifies_phones_and_releases_contacts(browse, site):
    member = enter(browse(site), "/campus", "p10@example.org")
    tab = enter(browse(site), "/campus/office", "officer@example.org")
    tab.expected_statuses = {400}
    tab.check_page("office")
    tab.get_by_role("row", name="Bruno Modelo").get_by_role("link", name="Review").click()
    tab.get_by_role("link", name="Add a contact").click()
    tab.get_by_label("Name").fill("Gil Visitante")
    tab.get_by_label("Phone").fill("555 0199")
    press(tab, "Add a contact")
    expect(tab.get_by_text("as near as 0.5 m")).to_be_visible()
    tab.check_page("office-contacts")
    contacts = tab.url

    tab.get_by_label("All that match").check()
    press(tab, "Notify")
    tab.get_by_label("English").fill("You sat by bruno.")
    press(tab, "Send to 30 people")
    expect(tab.get_by_role("alert")).to_contain_text("Word 4")
    tab.get_by_label("English").fill("You were near someone who is ill.\n\nTests are free at the clinic.")
    press(tab, "Update the preview")
    expect(tab.locator(".prose")).to_contain_text("Tests are free")
    tab.check_page("office-notify")
    press(tab, "Send to 30 people")

    member.reload()
    expect(member.get_by_text("Tests are free")).to_be_visible()
    press(member, "I have read this")
    member.goto("/campus/dashboard")
    expect(member.get_by_role("row", name="Sciences").first).to_contain_text("5+")
    expect(member.get_by_text("Library")).to_have_count(0)
    member.check_page("dashboard-rounded")

    tab.goto("/campus/office/calls?q=visitante")
    tab.check_page("office-calls")
    tab.get_by_role("link", name="Record a call").click()
    tab.get_by_label("Told by phone").check()
    tab.check_page("office-call")
    press(tab, "Save")
    tab.goto("/campus/dashboard")
    tab.check_page("dashboard")
    tab.get_by_role("link", name="Its table").click()
    tab.check_page("office-graph")

    tab.goto("/campus/office/mail?q=p11@")
    link = re.search(r"http://\S+", tab.locator("pre").inner_text())[0]
    stranger = browse(site, locale="pt-BR")
    stranger.goto(link)
    press(stranger, "Li este aviso")
    expect(stranger.get_by_text("Confirmado")).to_be_visible()

    tab.goto(contacts)
    tab.get_by_role("row", name="Acknowledged in the app").get_by_role("checkbox").check()
    press(tab, "Release")
    tab.get_by_label("Reason").fill("Two negative tests")
    press(tab, "Release")
    member.goto("/campus/me/notices")
    expect(member.get_by_text("You do not need to stay home")).to_be_visible()
    member.check_page("notices")

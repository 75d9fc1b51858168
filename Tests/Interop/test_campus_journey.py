"""The campus from end to end, and its tracer on a real town's contacts."""

import csv
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from browser import add_account, serve_site, sign_in
from console import press
from harness import cerca_json
from test_haslemere import read_trace


@pytest.mark.parametrize("browse", ["phone"], indirect=True)
def test_from_single_sign_on_to_a_warning_and_a_release(browse, postgres_installation, identity_provider):
    clock = postgres_installation.share_clock()
    site = serve_site(postgres_installation, *identity_provider.flags("cas3"), "--time-zone", "America/Sao_Paulo")
    identity_provider.register(site.url)

    def enter(path, username):
        tab = browse(site)
        tab.expected_statuses = {403, 404}
        tab.goto(path)
        tab.get_by_role("link", name="Sign in with Example ID").click()
        identity_provider.sign_in(tab, username)
        return tab

    cerca_json("campus", "import", "rooms", "/dev/stdin", *site.installation.flags, input="code,name\nA1,Aula Magna\n")
    manager = browse(site)
    manager.expected_statuses = {403}
    manager.goto("/campus/rooms")
    manager.locator("summary").click()
    sign_in(manager, add_account(site, "campus:room-manager"))
    poster = manager.request.get("/campus/api/rooms/1/poster", headers={"Accept": "application/json"}).json()["url"]
    ana, bruno = enter(poster, "ana"), enter(poster, "bruno")
    ana.check_page("campus-consent")
    for tab in (ana, bruno):
        press(tab, "I agree")
        press(tab, "Check in")
    clock.move(40 * 60)

    officer = enter("/campus/imports/new/results", "carla")
    today = datetime.fromtimestamp(clock.now, UTC).strftime("%Y-%m-%d")
    lab = {
        "name": "lab.csv",
        "mimeType": "text/csv",
        "buffer": f"Matrícula;Coleta;Resultado\n20260001;{today};Detectável\n".encode(),
    }
    officer.get_by_label("File", exact=True).set_input_files(lab)
    press(officer, "Preview")
    press(officer, "Import")
    officer.goto("/campus/office")
    officer.get_by_role("row", name="Ana Conceição").get_by_role("link", name="Review").click()
    expect(officer.get_by_role("row", name="Bru Exemplo")).to_contain_text("Aula Magna")
    officer.get_by_label("All that match").check()
    press(officer, "Notify")
    officer.get_by_role("button", name="Send to").click()
    officer.wait_for_url("**/contacts")

    bruno.goto("/campus")
    expect(bruno.get_by_role("main")).to_contain_text("Quarantine")
    assert "Conceição" not in bruno.content()
    bruno.check_page("campus-warned")
    press(bruno, "I have read this")
    for tab in (bruno, manager):
        assert {tab.goto(path).status for path in ("/campus/office/cases/1", "/campus/people", "/campus/audit")} == {
            403
        }
    assert bruno.goto("/campus/me/stays/1").status == 404

    officer.goto(officer.url.removesuffix("/contacts"))
    officer.locator("summary", has_text="Discard the case").click()
    officer.locator("details[open]").get_by_label("Reason").fill("The sample was mislabelled")
    press(officer, "Discard the case")
    bruno.goto("/campus")
    expect(bruno.get_by_role("main")).to_contain_text("You do not need to stay home")
    expect(bruno.get_by_role("main")).not_to_contain_text("Quarantine")

    officer.goto("/campus/people")
    officer.check_page("campus-directory")
    officer.get_by_role("link", name="Bru Exemplo").click()
    officer.check_page("campus-person")
    bruno.goto("/campus/me/data")
    bruno.check_page("campus-data")
    press(bruno, "Erase the data")
    expect(bruno.get_by_role("heading", level=1)).to_have_text("The data is erased")


def test_the_haslemere_trace_gives_the_published_pair_counts(corpus, sqlite_installation):
    """The data are those of Kissler, Klepac, Tang, Conlan and Gog, from the BBC Pandemic project."""
    trace, flags = (
        sqlite_installation.folder / "trace.csv",
        [*sqlite_installation.flags, "--time-zone", "Europe/London"],
    )
    with trace.open("w") as file:
        csv.writer(file).writerows([("time", "person_a", "person_b", "metres"), *read_trace(corpus)])
    assert cerca_json("campus", "import", "encounters", trace, *flags)["accepted"] == 102_831

    def pairs(metres, minutes, *counting):
        return cerca_json("campus", "close-pairs", "--within", metres, "--minutes", minutes, *counting, *flags)["pairs"]

    def row(metres):
        counted = [pairs(metres, 15, "--counting", way) for way in ("all", "day", "unbroken")]
        return [pairs(metres, 0), counted[0], pairs(metres, 15), *counted[1:]]

    assert [row(1), row(2)] == [[1025, 377, 364, 354, 211], [1086, 395, 381, 372, 227]]


def test_the_benchmark_traces_and_checks_a_crowd_in(installation):
    sizes = ["--people", 1000, "--stays-each", 5, "--cases", 3, "--check-ins", 500]
    result = cerca_json("campus", *sizes, *installation.flags[2:], program="cerca-bench")
    assert (result["whole"]["stays"], result["classChange"]["checkIns"]) == (5000, 500)
    assert result["whole"]["contactsPerCase"] > 100

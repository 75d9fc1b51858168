"""The campus's imports: by command, and from upload through preview to confirmation in Chromium."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from browser import serve_site
from harness import cerca


def test_the_command_counts_rows_in_local_time_and_fails_whole(sqlite_installation):
    def run(text, *flags):
        arguments = ["campus", "import", "stays", "/dev/stdin", "--json", *flags, *sqlite_installation.flags]
        result = cerca(*arguments, input="person,room,start,minutes\n" + text)
        summary = json.loads(result.stdout)
        return result.returncode, [summary[key] for key in ("read", "accepted", "duplicate", "rejected")]

    local = "1,A,2018-07-01 10:00,5\n1,A,2018-12-01 10:00,5\n"
    assert run(local, "--time-zone", "America/Sao_Paulo", "--dry-run") == (0, [2, 2, 0, 0])
    assert run(local + "2,A,never,5\n", "--max-rejected", 0) == (1, [3, 2, 0, 1])
    assert run(local) == (0, [2, 2, 0, 0])
    # The second is in summer time.
    assert run("1,A,2018-07-01 13:00,5\n1,A,2018-12-01 12:00,5\n", "--utc-offset", "+00:00") == (0, [2, 0, 2, 0])


def test_an_officer_uploads_previews_and_confirms(browse, sqlite_installation):
    site = serve_site(sqlite_installation)
    tab = browse(site, roles="campus:health-officer")
    tab.expected_statuses.add(400)

    def press(name):
        with tab.expect_navigation():
            tab.get_by_role("button", name=name, exact=True).click()

    def upload(text):
        tab.get_by_label("File", exact=True).set_input_files(
            {"name": "lab.csv", "mimeType": "text/csv", "buffer": text.encode("windows-1252")}
        )
        press("Preview")

    for kind in ("people", "timetable", "enrolments", "residences"):
        example = tab.request.get(f"/campus/imports/examples/{kind}").text()
        assert cerca("campus", "import", kind, "/dev/stdin", *site.installation.flags, input=example).returncode == 0

    tab.goto("/campus/imports")
    tab.check_page("imports")
    tab.get_by_role("link", name="Laboratory results").click()
    upload("Matrícula;Resultado\nEX001;Detectável\n")
    expect(tab.get_by_role("alert")).to_contain_text('no column named "sample date"')
    tab.check_page("imports-form")

    day = (datetime.now(UTC) - timedelta(days=1)).date()
    upload(f"Matrícula;Coleta;Resultado\nEX001;{day};Detectável\nEX999;{day};Reagente\nEX002;{day};pendente\n")
    expect(tab.get_by_role("row").filter(has_text="Ana Exemplo")).to_contain_text("isolation until")
    expect(tab.locator("main")).to_contain_text("lab.csv, line 4")
    tab.check_page("imports-preview")
    press("Import without the rejected rows")
    expect(tab.locator("main")).to_contain_text("The file was imported.")
    expect(tab.locator("main")).to_contain_text("Cases opened: 1")

    tab.goto("/campus/imports/courses")
    tab.get_by_role("link", name="EXA 100 A").click()
    tab.check_page("imports-course")
    press("Remove all of it")
    expect(tab.get_by_role("link", name="EXA 200 B")).to_be_visible()
    expect(tab.get_by_role("link", name="EXA 100 A")).to_have_count(0)

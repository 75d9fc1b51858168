"""The health console in a browser."""

import base64
import csv
import io
import re
import secrets
import time
import uuid

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from browser import add_account, launch, serve_site, sign_in
from console import camera_flags, photograph, press, qr_picture, register
from harness import Installation, cerca, cerca_json

TODAY = time.strftime("%Y-%m-%d", time.gmtime())


@pytest.fixture(scope="module")
def site(tmp_path_factory, clock_library):
    installation = Installation(tmp_path_factory.mktemp("console"), None, clock_library)
    site = serve_site(installation, "--demo", "--hotline", "800 000 0000")
    site.account = add_account(site, "exposure:administrator")
    site.cookies = None
    yield site
    installation.close()


@pytest.fixture
def tab(browse, site):
    """Signed in. Hashing a password is slow, so the tests share one sign-in."""
    tab = browse(site, storage_state=site.cookies)
    if not site.cookies:
        tab.goto("/admin/console")
        sign_in(tab, site.account)
        site.cookies = tab.context.storage_state()
    return tab


def original_link(site):
    """As Applacovid's apps write it, with nothing escaped."""
    key = base64.b64encode(b"\xfb\xef\xbe" + secrets.token_bytes(29)).decode()
    return f"{site.url}/admin/console/newRecord?key={key}&datekey={int(time.time()) * 1000}&uuid={uuid.uuid4()}"


def test_a_code_is_issued_printed_found_and_revoked(tab):
    tab.expected_statuses = {400}
    tab.goto("/admin/console")
    expect(tab.get_by_role("img", name=re.compile(r"Codes issued by day: \d\d in all"))).to_be_visible()
    tab.check_page("console")
    tab.get_by_role("link", name="Issue a code").click()
    tab.get_by_label("Reference").fill(f"A-1041-{tab.device}")
    press(tab, "Issue the code")
    tab.check_page("console-issue")
    tab.get_by_label("Symptoms began").fill(TODAY)
    press(tab, "Issue the code")
    digits = tab.locator(".digits").inner_text()
    tab.check_page("console-slip")
    tab.emulate_media(media="print")
    assert tab.locator("body").inner_text().strip() == tab.locator(".slip").inner_text().strip()
    tab.emulate_media(media="screen")

    tab.get_by_role("link", name="Codes", exact=True).click()
    expect(tab.get_by_role("row", name="DEMO-104")).to_contain_text("Revoked")
    tab.check_page("console-codes")
    tab.get_by_label("Its 12 digits").fill(digits)
    press(tab, "Check")
    expect(tab.locator(".facts")).to_contain_text(f"A-1041-{tab.device}")
    press(tab, "Revoke")
    expect(tab.locator(".badge")).to_have_text("Revoked")


def test_a_table_gives_slips_and_a_file(tab):
    tab.expected_statuses = {400}
    rows = f"Folio;Resultado;Inicio de síntomas\n=1{tab.device};positivo;{TODAY}\nÑ-{tab.device};Positivo;{TODAY}\n"

    def send(text):
        tab.goto("/admin/console/codes/table")
        file = {"name": "lab.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
        tab.get_by_label("Table of results").set_input_files(file)
        press(tab, "Send the table")

    send(rows + f"B;negativo;{TODAY}\n")
    expect(tab.locator(".notice")).to_contain_text("lab.csv, line 4")
    tab.check_page("console-table-refused")
    send(rows)
    tab.check_page("console-table-slips")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download as CSV").click()
    saved = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [row["reference"] for row in saved] == [f"'=1{tab.device}", f"Ñ-{tab.device}"]
    assert [row["code"] for row in saved] == [text.strip() for text in tab.locator(".digits").all_inner_texts()]
    tab.get_by_role("link", name="Back").click()
    tab.check_page("console-table")


def test_a_link_survives_signing_in_and_leaves_no_key_behind(browse, site):
    tab, link = browse(site, locale="es-MX"), original_link(site)
    tab.goto(link)
    sign_in(tab, site.account)
    tab.get_by_label("Nombre del paciente").fill("<i>Inés</i> Ruiz")
    tab.get_by_label("Folio de la prueba").fill(f"L-{tab.device}")
    tab.check_page("console-register")
    press(tab, "Registrar la prueba")
    tab.check_page("console-test")
    history = tab.context.new_cdp_session(tab).send("Page.getNavigationHistory")["entries"]
    assert not [entry for entry in history if "key" in entry["url"] or "Inés" in entry["title"]]
    tab.get_by_role("link", name="Pruebas", exact=True).click()
    expect(tab.get_by_role("row", name="Ana Ejemplo (demo)")).to_be_visible()
    tab.check_page("console-tests")
    tab.get_by_role("link", name=f"L-{tab.device}").click()
    press(tab, "Borrar la prueba")
    expect(tab.get_by_text("<i>Inés</i>")).to_have_count(0)


def test_a_large_photo_is_shrunk_and_read(tab, site, tmp_path):
    tab.expected_statuses = {400}

    def send(picture):
        picture.save(tmp_path / "photo.jpg")
        tab.get_by_label("Photo or screenshot").set_input_files(tmp_path / "photo.jpg")
        press(tab, "Read the picture")

    tab.goto("/admin/console/tests/scan")
    send(Image.new("RGB", (300, 200), "teal"))
    expect(tab.get_by_role("alert")).to_contain_text("No QR code was found")
    tab.check_page("console-scan")
    # It has more pixels than the server takes, and shows a code that is light on dark.
    send(photograph(ImageOps.invert(qr_picture(original_link(site))), (4800, 3600)))
    register(tab, "Photo")
    press(tab, "Erase the test")


def test_the_camera_reads_a_code(playwright, browse, tab, site, tmp_path):
    tab.goto("/admin/console/tests/scan")
    tab.get_by_role("button", name="Turn the camera on").click()
    expect(tab.get_by_role("status")).to_contain_text("The camera is not available")
    with launch(playwright, *camera_flags(original_link(site), tmp_path)) as browser:
        tab = browse(site, browser=browser, storage_state=site.cookies)
        tab.goto("/admin/console/tests/scan")
        tab.get_by_role("button", name="Turn the camera on").click()
        register(tab, "Camera")


def test_an_administrator_edits_settings(tab, site):
    tab.expected_statuses = {400}
    tab.goto("/admin/console/settings")
    expect(tab.locator("pre")).to_contain_text(site.installation.run("public-key", "--root")["fingerprint"])
    tab.check_page("console-settings")
    tab.get_by_role("link", name="Risk configuration").click()
    tab.get_by_label("Configuration, as JSON").fill('{"nearDurationWeight": 900}')
    press(tab, "Save")
    expect(tab.get_by_role("alert")).to_contain_text("nearDurationWeight")
    tab.get_by_label("Configuration, as JSON").fill('{"nearDurationWeight": 90}')
    press(tab, "Save")
    tab.check_page("console-risk")
    assert site.installation.run("risk-configuration")["nearDurationWeight"] == 90

    tab.goto("/admin/console/settings/api-keys")
    tab.get_by_label("Name").fill("Laboratorio")
    press(tab, "Make the key")
    tab.get_by_role("link", name="Back").click()
    tab.check_page("console-api-keys")
    press(tab, "Revoke")
    tab.get_by_role("link", name="Settings").click()
    tab.get_by_role("link", name="Audit trail").click()
    expect(tab.get_by_role("row").nth(1)).to_contain_text("Revoked an API key")
    tab.check_page("console-audit")


def test_the_command_issues_a_table_whole_and_once(installation, tmp_path):
    table = tmp_path / "results.csv"
    good = f"reference,result,onset\nA,positive,{TODAY}\nB,positive,{TODAY}\n"
    table.write_text(good + "C,positive,yesterday\n")
    refused = cerca("exposure", "issue-codes", table, *installation.flags)
    assert refused.returncode == 1 and "line 4" in refused.stderr and "1 rejected" in refused.stdout
    table.write_text(good)
    checked = installation.run("issue-codes", table, "--dry-run")
    assert checked == {"read": 2, "accepted": 2, "duplicate": 0, "rejected": 0, "codes": []}
    assert [code["reference"] for code in installation.run("issue-codes", table)["codes"]] == ["A", "B"]
    assert cerca_json("exposure", "issue-codes", table, *installation.flags)["duplicate"] == 2


def test_the_demo_adds_nothing_to_a_store_that_has_been_used(sqlite_installation):
    sqlite_installation.issue_codes()
    refused = cerca("up", "--demo", "--listen", "127.0.0.1:0", *sqlite_installation.flags)
    assert refused.returncode == 1 and "folder of its own" in refused.stderr
    held = sqlite_installation.run("status")
    assert (held["pendingTests"], held["waitingKeys"]) == (0, 0)

"""The public site in a browser, with mail through a real SMTP server and the feed through feedparser."""

import csv
import hashlib
import re
import subprocess

import feedparser
from playwright.sync_api import expect

from browser import serve_site
from harness import cerca, cerca_json
from mailbox_server import Mailbox

FINGERPRINT = "5e" * 32


def press(tab, name, role="button"):
    with tab.expect_navigation():
        tab.get_by_role(role, name=name, exact=True).click()


def write(tab, language, title, body):
    tab.locator(f"[name=title-{language}]").fill(title)
    tab.locator(f"[name=body-{language}]").fill(body)


def test_a_visitor_reads_the_site(browse, sqlite_installation):
    site = serve_site(sqlite_installation, "--demo", "--hotline", "800 000 0000")
    tab = browse(site, locale="es-MX")
    tab.goto("/")
    expect(tab.get_by_role("main")).to_contain_text("requiere Linux")
    expect(tab.get_by_role("link", name="Llama al")).to_have_attribute("href", "tel:8000000000")
    tab.check_page("portal-home")
    with tab.expect_navigation():
        tab.get_by_role("main").get_by_role("link", name="Cómo funciona", exact=True).click()
    tab.check_page("portal-how-it-works")
    for path in ["advice", "advice/isolation", "privacy", "downloads", "news"]:
        assert tab.goto("/" + path).ok
        tab.check_page("portal-" + path.replace("/", "-"))


def test_an_editor_publishes_and_a_reader_finds_it(browse, sqlite_installation):
    site = serve_site(sqlite_installation)
    editor = browse(site, roles="portal:editor")
    editor.expected_statuses = {409}
    editor.goto("/admin/site/news")
    press(editor, "New news item", "link")
    table = "| " + " | ".join(["Columna"] * 12) + " |\n" + "|---" * 12 + "|\n| 1 |"
    title = "Vacunación <b> & más"
    write(editor, "es", title, f"# Dónde\n\n**Hoy**&#1; [aquí](/advice) ![foto](https://example.org/a.png)\n\n{table}")
    expect(editor.locator("#es .preview strong")).to_have_text("Hoy")
    editor.get_by_label("Published").check()
    editor.check_page("portal-editor")
    press(editor, "Save")

    press(editor, title, "link")
    other = editor.context.new_page()
    other.goto(editor.url)
    other.locator("[name=title-es]").fill("De otra persona")
    press(other, "Save")
    press(editor, "Save")
    expect(editor.get_by_role("heading", name="De otra persona")).to_be_visible()
    editor.check_page("portal-conflict")
    editor.get_by_label("Replace it with mine").check()
    press(editor, "Save")

    reader = browse(site, locale="pt-BR")
    reader.goto("/news")
    reader.get_by_role("searchbox").fill("vacunacion")
    press(reader, "Buscar")
    reader.get_by_role("link", name=title).click()
    expect(reader.get_by_role("heading", level=1)).to_have_text(title)
    expect(reader.get_by_role("article")).to_contain_text("Em espanhol")
    reader.check_page("portal-article")

    feed = feedparser.parse(reader.request.get(reader.locator("link[rel=alternate]").get_attribute("href")).body())
    assert not feed.bozo and feed.version == "atom10"
    (entry,) = feed.entries
    assert (entry.title, entry.link, entry.content[0].language) == (title, reader.url, "es-MX")
    assert f'href="{site.url}/advice"' in entry.content[0].value and entry.published_parsed <= entry.updated_parsed


def test_questions_are_previewed_without_scripts_and_ordered(browse, sqlite_installation):
    site = serve_site(sqlite_installation)
    editor = browse(site, roles="portal:editor")
    plain = browse(site, java_script_enabled=False, storage_state=editor.context.storage_state())
    for question in ["¿Primera?", "¿Segunda?"]:
        plain.goto("/admin/site/questions/new")
        write(plain, "es", question, "**Sí**")
        plain.get_by_label("Published").check()
        press(plain, "Preview")
        expect(plain.locator("#es .preview strong")).to_have_text("Sí")
        press(plain, "Save")
    editor.goto("/admin/site/questions")
    with editor.expect_navigation():
        editor.get_by_role("row", name="¿Segunda?").get_by_role("button", name="Up").click()
    editor.check_page("portal-question-list")
    editor.goto("/questions")
    expect(editor.locator("summary")).to_contain_text(["¿Segunda?", "¿Primera?"])
    editor.get_by_text("¿Segunda?").click()
    expect(editor.locator("details strong").first).to_be_visible()
    editor.check_page("portal-questions")


def test_from_listing_packages_to_a_mailed_link(browse, sqlite_installation, tmp_path):
    package = tmp_path / "cerca_1.0_amd64.deb"
    package.write_bytes(bytes(range(256)) * 5000)
    add = ["portal", "packages", "add", f"https://example.org/{package.name}", "--platform", "linux"]
    cerca_json(*add, "--package-version", "1.0", "--file", package, *sqlite_installation.flags)
    with Mailbox(tmp_path) as mailbox:
        joining = ["--join-url", "https://example.org", "--join-fingerprint", FINGERPRINT]
        site = serve_site(sqlite_installation, *mailbox.flags, *joining)
        staff = browse(site, roles="portal:administrator")
        staff.goto("/admin/site")
        staff.check_page("portal-overview")
        staff.goto("/admin/site/downloads")
        staff.get_by_label("Platform").select_option("ios")
        staff.get_by_label("Version").fill("1.0")
        staff.get_by_label("Address").fill("https://example.org/iphone")
        press(staff, "Add")
        staff.check_page("portal-package-list")

        visitor = browse(site, locale="pt-BR")
        visitor.expected_statuses = {400}
        visitor.goto("/downloads")
        visitor.get_by_text("Como conferir o arquivo").click()
        subprocess.run(visitor.locator(".package pre").inner_text(), shell=True, cwd=tmp_path, check=True)
        visitor.check_page("portal-packages")
        press(visitor, "Cadastrar um iPhone", "link")
        visitor.get_by_label("Nome").fill("Pessoa de teste")
        visitor.get_by_label("UDID").fill("123")
        visitor.get_by_label("E-mail").fill("pessoa@example.org")
        press(visitor, "Enviar o link")
        expect(visitor.get_by_label("UDID")).to_have_accessible_description(re.compile("24 ou 40"))
        visitor.check_page("portal-registration")
        visitor.get_by_label("UDID").fill("ab" * 20)
        press(visitor, "Enviar o link")
        expect(visitor.get_by_role("heading", level=1)).to_have_text("Confira seu e-mail")
        message = mailbox.take("pessoa@example.org")
    assert message["Subject"] == "Seu link para instalar Cerca"
    assert "https://example.org/iphone" in message.get_content()

    staff.goto("/admin/site/registrations")
    staff.check_page("portal-registrations")
    with staff.expect_download() as download:
        staff.get_by_role("button", name="Export all as CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["name"], row["udid"]) == ("Pessoa de teste", "ab" * 20)
    press(staff, "Delete")
    expect(staff.get_by_role("main")).to_contain_text("Nobody is registered")


def test_a_text_is_set_by_command_then_edited_and_restored(browse, sqlite_installation, tmp_path):
    which = ["--topic", "isolation", "--language", "es", *sqlite_installation.flags]
    (tmp_path / "advice.md").write_text("# Siete días\r\n", "utf-16")
    cerca_json("portal", "text", "set", tmp_path / "advice.md", *which)
    staff = browse(serve_site(sqlite_installation), roles="portal:administrator")
    staff.goto("/admin/site/texts")
    staff.check_page("portal-texts")
    staff.locator("section", has_text="Self-isolation").get_by_role("link", name="Español").click()
    expect(staff.locator(".preview h2")).to_have_text("Siete días")
    staff.wait_for_load_state()
    staff.get_by_role("textbox").fill("Cinco días")
    expect(staff.locator(".preview")).to_have_text("Cinco días")
    staff.check_page("portal-text")
    press(staff, "Save")
    assert cerca("portal", "text", "show", *which).stdout == "Cinco días\n"
    staff.goto("/admin/site/texts/isolation/es")
    press(staff, "Restore the built-in text")
    assert cerca_json("portal", "text", "show", *which)["builtIn"]


def test_a_file_that_contradicts_the_stated_checksum_is_not_listed(sqlite_installation, tmp_path):
    (tmp_path / "app.apk").write_bytes(b"app")
    add = ["portal", "packages", "add", "https://example.org/app.apk", "--platform", "android"]
    add += ["--package-version", "2", "--file", tmp_path / "app.apk", *sqlite_installation.flags]
    refused = cerca(*add, "--sha256", "0" * 64)
    assert refused.returncode == 1 and hashlib.sha256(b"app").hexdigest() in refused.stderr
    assert cerca_json("portal", "packages", "list", *sqlite_installation.flags) == {"packages": []}

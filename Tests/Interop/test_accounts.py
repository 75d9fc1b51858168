"""Accounts in a browser, with mail through a real SMTP server."""

import base64
import re
import subprocess
import time

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from playwright.sync_api import expect

from browser import PASSWORD, add_account, serve_site, sign_in
from harness import cerca, cerca_json, wait_for
from mailbox_server import Mailbox

LINK = re.compile(r"http://\S+/account/link/\S+")


def press(tab, name):
    with tab.expect_navigation():
        tab.get_by_role("button", name=name, exact=True).click()


def test_from_the_set_up_link_to_an_invited_colleague(browse, sqlite_installation, tmp_path):
    with Mailbox(tmp_path) as mailbox:
        site = serve_site(sqlite_installation, *mailbox.flags, "--site-name", "Salud Ñ", "--hotline", "800 000 0000")
        link = wait_for(lambda: LINK.search(site.log.read_text()))[0]
        owner = browse(site)
        owner.expected_statuses = {400, 404}
        owner.goto(link)
        owner.get_by_label("Name").fill("<b>Owner</b>")
        owner.get_by_label("Mail address").fill("Owner@example.org")
        owner.get_by_label("New password").fill("short")
        press(owner, "Create the account")
        expect(owner.get_by_label("New password")).to_have_accessible_description(re.compile("12 to 256"))
        owner.check_page("set-up")
        owner.get_by_label("New password").fill(PASSWORD)
        press(owner, "Create the account")
        expect(owner.get_by_role("heading", level=1)).to_have_text("<b>Owner</b>")
        owner.check_page("account")
        assert owner.goto(link).status == 404
        owner.check_page("spent-link")

        owner.goto("/account/people/invite")
        owner.get_by_label("Name").fill("Colega")
        owner.get_by_label("Mail address").fill("colega@example.org")
        owner.get_by_label("Language for mail").select_option("pt")
        owner.get_by_label("Accounts administrator").check()
        owner.check_page("invite")
        press(owner, "Send the invitation")
        owner.check_page("people")
        message = mailbox.take("colega@example.org")
    assert message["Subject"] == "Convite para Salud Ñ" and not message.defects

    colleague = browse(site, locale="pt-BR")
    colleague.goto(LINK.search(message.get_content())[0])
    colleague.get_by_label("Nova senha").fill(PASSWORD)
    press(colleague, "Salvar")
    colleague.goto("/account/audit")
    expect(colleague.get_by_role("row", name="Convidou")).to_contain_text("colega@example.org")
    colleague.check_page("audit")

    owner.get_by_role("link", name="Colega").click()
    owner.check_page("person")
    press(owner, "End sign-ins and tokens")
    colleague.reload()
    expect(colleague.get_by_role("heading", level=1)).to_have_text("Entrar")
    colleague.get_by_role("link", name="Español").click()
    expect(colleague.get_by_role("heading", level=1)).to_have_text("Iniciar sesión")
    colleague.check_page("sign-in")


def test_two_steps_and_a_reset_passed_on_by_hand(browse, sqlite_installation, tmp_path):
    site = serve_site(sqlite_installation)
    owner = browse(site, roles="accounts:administrator")
    email = add_account(site, "accounts:administrator")
    tab = browse(site)
    tab.goto("/account/two-step")
    sign_in(tab, email)
    tab.check_page("two-step")
    tab.locator("svg.qr").screenshot(path=tmp_path / "qr.png")
    scanned = subprocess.run(
        ["zbarimg", "-q", "--raw", "--nodbus", tmp_path / "qr.png"], capture_output=True, text=True
    )
    app = TOTP(base64.b32decode(re.search(r"^otpauth://totp/.*secret=(\w+)", scanned.stdout)[1]), 6, SHA1(), 30)
    tab.get_by_label("authenticator app").fill(app.generate(time.time()).decode())
    tab.get_by_label("Your password").fill(PASSWORD)
    press(tab, "Turn on")
    tab.goto("/account/sign-ins")
    tab.check_page("sign-ins")
    tab.goto("/account")
    press(tab, "Sign out")

    tab.get_by_role("link", name="Forgot your password?").click()
    tab.get_by_label("Mail address").fill(email)
    press(tab, "Mail me a link")
    owner.goto("/account/mail?q=" + email + "+contrasena")
    owner.check_page("waiting-mail")
    tab.goto(LINK.search(owner.locator("pre").inner_text())[0])
    tab.get_by_label("New password").fill("another good password")
    press(tab, "Save")
    tab.check_page("code")
    tab.get_by_label("authenticator app").fill(app.generate(time.time() + 30).decode())
    press(tab, "Sign in")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Test account")


def test_mail_goes_over_implicit_tls_past_an_address_that_is_refused(installation, tmp_path):
    def accounts(*arguments):
        return cerca_json("accounts", *arguments, *installation.flags)

    with Mailbox(tmp_path, "tls") as mailbox:
        serve_site(installation, *mailbox.flags, "--site-name", "Salud", "--public-url", "https://salud.example")
        serve_site(installation, *mailbox.flags)
        accounts("invite", "nobody@example.org", "--roles", "portal:editor")
        link = accounts("invite", "a@example.org", "--roles", "portal:editor")["link"]
        message = mailbox.take("a@example.org")
        assert link.startswith("https://salud.example/") and link in message.get_content()
        assert message["Subject"] == "Te invitaron a Salud"
        wait_for(lambda: len(accounts("mail")["mail"]) == 1)
        accounts("remove", "nobody@example.org")
        assert accounts("mail")["mail"] == []


@pytest.mark.parametrize(
    ("security", "flags_kept", "cause"),
    [("none", None, "SSL"), ("starttls", -2, "certificate")],
    ids=["plain", "untrusted"],
)
def test_mail_waits_rather_than_go_unprotected(sqlite_installation, tmp_path, security, flags_kept, cause):
    with Mailbox(tmp_path, security) as mailbox:
        flags = mailbox.flags[:flags_kept]
        site = serve_site(sqlite_installation, *flags)
        cerca_json("accounts", "invite", "a@example.org", "--roles", "portal:editor", *sqlite_installation.flags)
        wait_for(lambda: "accounts-mail" in site.log.read_text())
        doctor = cerca("exposure", "doctor", *sqlite_installation.flags, *flags)
    assert doctor.returncode == 1 and cause in doctor.stdout and "1 message waiting" in doctor.stdout
    assert mailbox.messages == [] and "a@example.org" not in site.log.read_text()

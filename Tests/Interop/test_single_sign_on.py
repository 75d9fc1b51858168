"""cerca-campus against real sign-on servers, in Chromium, which enforces the pages' content security policy."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser import PASSWORD, sign_in
from harness import PROGRAMS, cerca, cerca_json, wait_for
from identity_provider import CLIENT_SECRET

CAMPUS = {"program": "cerca-campus"}
NEXT = "/account/sign-ins?room=a%26b"


def serve(installation, provider, protocol):
    site = installation.serve(*provider.flags(protocol), command=(PROGRAMS / "cerca-campus", "serve"))
    provider.register(site.url)
    return site


def sign_on(tab, provider, username, path=NEXT):
    tab.goto(path)
    tab.get_by_role("link", name="Sign in with Example ID").click()
    provider.sign_in(tab, username)


def account(installation, username):
    listed = cerca_json("accounts", "list", *installation.flags, **CAMPUS)["accounts"]
    return next(each for each in listed if each.get("outsideID") == username)


def doctor(installation, flags, site):
    result = cerca("doctor", "--json", "--public-url", site.url, *installation.flags, *flags, **CAMPUS)
    return {each["subject"]: each for each in json.loads(result.stdout)["findings"]}


@pytest.mark.parametrize("browse", ["desktop"], indirect=True)
@pytest.mark.parametrize("protocol", ["oauth", "cas2", "cas3"])
def test_each_protocol_signs_in_and_returns_to_the_page(sqlite_installation, identity_provider, browse, protocol):
    site = serve(sqlite_installation, identity_provider, protocol)
    tab, seen = browse(site), []
    tab.on("request", lambda request: seen.append(request.url))
    sign_on(tab, identity_provider, "bruno")
    assert tab.url == site.url + NEXT
    bruno = account(sqlite_installation, "bruno")
    assert (bruno["name"], bruno["email"], bruno["enrolment"]) == ("Bru Exemplo", "bruno@example.org", "20260002")
    assert bruno["roles"] == ["campus:door-staff", "campus:member"]

    # A proof that the server has seen before is refused by it, even under a fresh state.
    used = next(url for url in seen if url.startswith(site.url + "/account/sso/callback"))
    other = browse(site).request
    state = re.search(r"state(?:=|%3D)(\w{32})", other.get("/account/sso", max_redirects=0).headers["location"])[1]
    assert other.get(re.sub(r"state=\w+", f"state={state}", used)).status == 403
    log = site.log.read_text()
    assert re.search("invalid_grant|INVALID_TICKET", log)
    for secret in (re.search(r"(?:code|ticket)=([^&]+)", used)[1], CLIENT_SECRET, "bruno", "20260002"):
        assert secret not in log

    flags = identity_provider.flags(protocol)
    findings = doctor(sqlite_installation, flags, site)
    assert all(findings[name]["isHealthy"] for name in ("single sign-on", "sign-on callback", "sign-on roles"))
    assert site.url + "/account/sso/callback" in findings["sign-on callback"]["detail"]
    if protocol == "oauth":
        wrong = ["wrong" if flag == CLIENT_SECRET else flag for flag in flags]
        assert "--sso-client-secret" in doctor(sqlite_installation, wrong, site)["single sign-on"]["detail"]
    else:
        tab.goto(identity_provider.url + "/cas/logout")
        wait_for(lambda: tab.request.get("/account").status == 401, seconds=30)


@pytest.mark.parametrize("browse", ["phone"], indirect=True)
def test_an_invited_officer_lets_a_terminal_in_and_signs_out(postgres_installation, identity_provider, browse):
    site = serve(postgres_installation, identity_provider, "cas3")
    invitation = ["invite", "davi@example.net", "--roles", "campus:health-officer", *postgres_installation.flags]
    tab, terminal = browse(site), browse(site).request
    tab.goto(cerca_json("accounts", *invitation, **CAMPUS)["link"])
    tab.check_page("sso-invitation")
    tab.get_by_role("button", name="Continue with Example ID").click()
    identity_provider.sign_in(tab, "davi")
    tab.check_page("sso-account")
    assert account(postgres_installation, "davi")["roles"] == ["campus:health-officer", "campus:member"]

    tab.goto("/account/tokens")
    tab.get_by_role("button", name="Continue with Example ID").click()
    identity_provider.sign_in(tab, "davi")
    expect(tab.get_by_role("button", name="Make the token")).to_be_visible()

    prompt = terminal.post(
        "/account/api/terminal/start", data={"service": "campus", "name": "cerca-tui on lab-3"}
    ).json()
    tab.goto(prompt["completeURL"])
    tab.get_by_role("button", name="Continue").click()
    expect(tab.get_by_role("button", name="Allow")).to_be_visible()
    tab.check_page("terminal-question")
    with tab.expect_navigation():
        tab.get_by_role("button", name="Allow").click()
    progress = terminal.post("/account/api/terminal/poll", data={"deviceCode": prompt["deviceCode"]}).json()
    assert (progress["state"], progress["grant"]["name"]) == ("granted", "Davi Sem Correio")

    with tab.expect_navigation():
        tab.get_by_role("button", name="Sign out").click()
    tab.check_page("sso-signed-out")
    with tab.expect_navigation():
        tab.get_by_role("link", name="Sign out there too").click()
    tab.goto("/account/sso")
    expect(tab.locator("input[name=username]")).to_be_visible()

    # The way in for an emergency.
    cerca_json("accounts", "set-password", "davi@example.net", *postgres_installation.flags, input=PASSWORD, **CAMPUS)
    tab.goto(NEXT)
    tab.check_page("sso-sign-in")
    tab.get_by_text("Use a password for this site").click()
    sign_in(tab, "davi@example.net")
    assert tab.url == site.url + NEXT

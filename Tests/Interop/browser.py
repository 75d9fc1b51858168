"""Debian's Chromium on the real programs. A test that takes `browse` runs at a phone's size and at a desktop's.

    tab = browse(site, roles="exposure:staff")   # a Playwright page, signed in, whose paths are the site's
    tab.goto("/admin/console")
    tab.check_page("console")                    # axe and layout; a screenshot too, if CERCA_SCREENSHOTS names a folder

Any console error fails the test, but for the statuses that it has put in `tab.expected_statuses`.
"""

import os
import re
import secrets
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from harness import PROGRAMS, cerca_json

PASSWORD = "correct horse battery"
# The phone is dark, so that both themes are checked.
DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "color_scheme": "dark"},
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
}
PATIENCE = 90_000


def serve_site(installation, *flags, **options):
    """Starts `cerca up`."""
    site = installation.serve(*flags, command=(PROGRAMS / "cerca", "up"), **options)
    site.installation = installation
    return site


def add_account(site, roles, email=None):
    email = email or f"staff-{secrets.token_hex(3)}@example.org"
    flags = site.installation.flags
    cerca_json("accounts", "invite", email, "--name", "Test account", "--roles", roles, *flags)
    cerca_json("accounts", "set-password", email, *flags, input=PASSWORD)
    return email


def sign_in(tab, email, password=PASSWORD):
    tab.locator("input[name=email]").fill(email)
    tab.locator("input[name=password]").fill(password)
    with tab.expect_navigation():
        tab.locator("main form button").click()


def check_page(tab, device, name):
    tab.wait_for_load_state()
    if folder := os.environ.get("CERCA_SCREENSHOTS"):
        tab.screenshot(path=Path(folder) / f"{name}-{device}.png", full_page=True)
    assert tab.evaluate("document.documentElement.scrollWidth") <= DEVICES[device]["viewport"]["width"], "too wide"
    tab.evaluate(AXE_SCRIPT)
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    result = tab.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations'], preload: false})", tags)
    serious = [each for each in result["violations"] if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        expect.set_options(timeout=PATIENCE)
        yield driver


def launch(playwright, *flags, program="chromium"):
    # No name resolves, so the browser can reach nothing but the test's own server.
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=shutil.which(program), args=[rules, "--no-proxy-server", *flags])


@pytest.fixture(scope="module")
def chromium(playwright):
    """The same engine without the browser's own windows, which cost a quarter of each test's time."""
    with launch(playwright, program="chromium-headless-shell") as browser:
        yield browser


@pytest.fixture(params=DEVICES)
def browse(request, chromium):
    errors = []

    def open_tab(site, roles=None, locale="en", browser=chromium, **options):
        context = browser.new_context(base_url=site.url, locale=locale, **DEVICES[request.param], **options)
        # Before any fixture stops the server, which a page that is still open would report as an error.
        request.node.addfinalizer(lambda: browser.is_connected() and context.close())
        context.set_default_timeout(PATIENCE)
        tab = context.new_page()
        tab.expected_statuses, tab.device = set(), request.param
        tab.check_page = lambda name: check_page(tab, request.param, name)

        def note(message):
            status = re.search(r"responded with a status of (\d+)", message.text)
            if message.type == "error" and not (status and int(status[1]) in tab.expected_statuses):
                errors.append(f"{message.text} at {message.location['url']}")

        tab.on("console", note)
        tab.on("pageerror", lambda error: errors.append(str(error)))
        tab.on("dialog", lambda dialog: dialog.accept())
        if roles:
            tab.goto("/account/sign-in")
            sign_in(tab, add_account(site, roles))
        return tab

    yield open_tab
    assert errors == []

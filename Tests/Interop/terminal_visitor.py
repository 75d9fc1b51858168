"""The browser's side of a terminal's sign-in, in plain HTTP."""

import json
import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from browser import PASSWORD
from harness import PROGRAMS

TUI = (PROGRAMS / "cerca-tui", "--language", "en")


class Visitor:
    def __init__(self, site, email):
        self.url = site.url.rstrip("/")
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.submit("/account/sign-in", "/account/sign-in", email=email, password=PASSWORD)
        self.token = None

    def submit(self, page, action, **fields):
        with self.opener.open(self.url + page, timeout=60) as reply:
            hidden = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', reply.read().decode()))
        self.opener.open(self.url + action, urlencode(hidden | fields).encode(), timeout=60).close()

    def answer(self, code, verdict="allow"):
        self.submit("/account/terminal", f"/account/terminal/{verdict}", code=code)

    def confirm(self, terminal, verdict="allow"):
        terminal.see("enter this code")
        self.answer(terminal.match(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b")[0], verdict)

    def with_token(self, service):
        prompt = call(self.url, "/account/api/terminal/start", {"service": service, "name": "test"})
        self.answer(prompt["userCode"])
        self.token = call(self.url, "/account/api/terminal/poll", prompt)["grant"]["token"]
        return self

    def call(self, path, body=None):
        return call(self.url, path, body, self.token)


def call(url, path, body=None, token=None):
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = Request(url.rstrip("/") + path, None if body is None else json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return json.load(reply)


def saved_token(terminal, service):
    file = terminal.home / ".config" / "cerca" / f"{service}.json"
    assert file.stat().st_mode & 0o777 == 0o600
    return next(iter(json.loads(file.read_text())["tokens"].values()), None)


def step(terminal, keys, *texts, without=None):
    """Types, or presses Escape for None, and awaits the outcome."""
    if keys is None:
        terminal.press("Escape")
    else:
        terminal.type(keys.replace("\n", "\r"))
    terminal.see(*texts, without=without)

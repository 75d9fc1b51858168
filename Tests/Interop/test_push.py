"""The campus service's pushes and its installable app, against http_ece, PyJWT, ntfy and Chromium."""

import base64
import json
import os
import queue
import subprocess
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from browser import add_account, launch
from harness import ENVIRONMENT, PROGRAMS, ROOT, cerca_json, reserve_address, wait_for

API = "/campus/api/me/push"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))

# Stands in for the browser's maker's push service, which the tests cannot reach.
PUSH_MANAGER = """
const subscription = { ...%s, unsubscribe: async () => {} };
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes") && subscription;
"""
SHOWN = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(n => [n.title, n.data])"


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Device:
    """A browser's keys, and its push service on loopback."""

    def __init__(self):
        self.key, self.secret, self.pushes = ec.generate_private_key(ec.SECP256R1()), os.urandom(16), queue.Queue()
        pushes = self.pushes

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                pushes.put((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(201)
                self.end_headers()

        self.server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encode(point), "auth": encode(self.secret)}
        self.subscription = {"endpoint": self.origin + "/send/1", "expirationTime": None, "keys": keys}

    def receive(self):
        headers, body = self.pushes.get(timeout=120)
        return headers, http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret).decode()


@pytest.fixture(scope="module")
def chromium(playwright):
    """Only the whole browser installs apps and displays notifications."""
    with launch(playwright) as browser:
        yield browser


@pytest.fixture
def device():
    device = Device()
    yield device
    device.server.shutdown()


def serve(installation, *flags):
    site = installation.serve("--push-networks", "127.0.0.1", *flags, command=(PROGRAMS / "cerca-campus", "serve"))
    site.installation = installation
    return site


def fetch(url, token, body=None):
    headers = {"Authorization": f"Bearer {token}", "Accept-Language": "pt"}
    with OPENER.open(
        urllib.request.Request(url, None if body is None else json.dumps(body).encode(), headers)
    ) as reply:
        return reply.read()


def member(site):
    """Gives a function that calls the push API as a new member."""
    email = add_account(site, "campus:member")
    token = cerca_json("accounts", "add-token", email, "--service", "campus", *site.installation.flags)["token"]
    return lambda path, body=None: json.loads(fetch(site.url + API + path, token, body))


def test_http_ece_decrypts_a_push_and_pyjwt_verifies_its_sender(sqlite_installation, device):
    call = member(serve(sqlite_installation, "--push-contact", "operator@example.org"))
    call("/browsers", device.subscription)
    call("/test", {})
    headers, text = device.receive()
    assert {"title": "Alerta de teste", "link": "/campus/me/push"}.items() <= json.loads(text).items()
    assert headers["Content-Encoding"] == "aes128gcm" and 0 < int(headers["TTL"]) <= 600

    scheme, _, parameters = headers["Authorization"].partition(" ")
    fields = dict(each.strip().split("=") for each in parameters.split(","))
    assert (scheme, fields["k"]) == ("vapid", call("")["publicKey"])
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.urlsafe_b64decode(fields["k"] + "="))
    claims = jwt.decode(fields["t"], key, algorithms=["ES256"], audience=device.origin)
    assert claims["sub"] == "mailto:operator@example.org" and claims["exp"] <= time.time() + 86400


def test_a_closed_ntfy_server_delivers_a_push(sqlite_installation, tmp_path):
    program = ROOT / ".build/peers/conda/bin/ntfy"
    if not program.exists() and os.environ.get("CI") != "true":
        pytest.skip("needs ntfy")
    address = reserve_address()
    config, log = tmp_path / "ntfy.yml", tmp_path / "ntfy.log"
    config.write_text(f"listen-http: {address}\nauth-file: {tmp_path}/users.db\nauth-default-access: deny-all\n")
    environment = {**ENVIRONMENT, "NTFY_CONFIG_FILE": str(config), "NTFY_PASSWORD": "invented"}
    with log.open("w") as output:
        sqlite_installation.processes.append(subprocess.Popen([program, "serve"], env=environment, stderr=output))
    wait_for(lambda: "Listening on" in log.read_text())

    def ntfy(*arguments):
        return subprocess.check_output([program, *arguments], env=environment, stderr=subprocess.STDOUT, text=True)

    ntfy("user", "add", "cerca")
    ntfy("access", "cerca", "cerca-*", "read-write")
    token = next(word for word in ntfy("token", "add", "cerca").split() if word.startswith("tk_"))

    flags = ["--ntfy-url", f"http://{address}", "--ntfy-token", token, "--public-url", "https://campus.example.org"]
    call = member(serve(sqlite_installation, *flags))
    topic = call("/topics", {})["name"]
    call("/test", {})

    def poll():
        time.sleep(0.3)  # ntfy limits how often one address may ask.
        return fetch(f"http://{address}/{topic}/json?poll=1", token)

    message = json.loads(wait_for(poll))
    assert (message["title"], message["message"]) == ("Alerta de teste", "Os alertas estão chegando a este aparelho.")
    assert message["click"] == "https://campus.example.org/campus/me/push"


def show_push(tab, origin, data):
    """Hands a push to the page's service worker, and gives the notifications then on display."""
    tools, registrations, events = tab.context.new_cdp_session(tab), [], []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.on("BackgroundService.backgroundServiceEventReceived", events.append)
    tools.send("BackgroundService.setRecording", {"service": "notifications", "shouldRecord": True})
    tools.send("BackgroundService.startObserving", {"service": "notifications"})
    tools.send("ServiceWorker.enable")
    tab.evaluate("async () => { await navigator.serviceWorker.ready }")
    # Playwright hears events only while it is being called.
    registration = wait_for(lambda: tab.title() and registrations)[-1]["registrationId"]
    tools.send("ServiceWorker.deliverPushMessage", {"origin": origin, "registrationId": registration, "data": data})
    # Asked for its notifications while one is stored but not yet displayed, Chromium forgets that one for good.
    wait_for(lambda: tab.title() and events)
    return tab.evaluate(SHOWN)


def test_the_app_shows_a_push_and_has_an_offline_page(sqlite_installation, browse, device):
    site = serve(sqlite_installation, "--ntfy-url", device.origin + "/ntfy")
    tab = browse(site, roles="campus:member", permissions=["notifications"])
    tab.add_init_script(PUSH_MANAGER % json.dumps(device.subscription))
    tools = tab.context.new_cdp_session(tab)
    tab.goto("/campus/me/push")
    tab.check_page("push-empty")
    assert tools.send("Page.getAppManifest")["errors"] == []
    problems = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in problems} <= {"in-incognito"}

    tab.get_by_role("button", name="Turn on alerts").click()
    expect(tab.get_by_text("Alerts are on here.")).to_be_visible()
    tab.get_by_role("button", name="Send a test").click()
    expect(tab.get_by_text("The test is on its way.")).to_be_visible()
    assert show_push(tab, site.url, device.receive()[1]) == [["Test alert", "/campus/me/push"]]

    # Each load renews the subscription, which must not overtake its removal.
    with tab.expect_response("**/push/browsers"):
        tab.get_by_role("button", name="Make a topic").click()
    expect(tab.locator("table.list tbody tr")).to_have_count(2)
    tab.check_page("push")
    tab.get_by_role("button", name="Remove").first.click()
    expect(tab.get_by_role("button", name="Turn on alerts")).to_be_visible()
    expect(tab.locator("table.list tbody tr")).to_have_count(1)

    stored = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(each => each.url)"
    assert [url for url in tab.evaluate(stored) if "/assets/" not in url] == [
        f"{site.url}/campus/app/offline?language=en"
    ]
    sqlite_installation.close()
    tab.goto("/campus")
    expect(tab.get_by_role("heading", name="No connection")).to_be_visible()
    tab.check_page("offline")

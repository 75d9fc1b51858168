"""Chat on the real program: SIGKILL while sending, and two browsers on two replicas."""

import itertools
import json
import random
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from playwright.sync_api import expect

from browser import DEVICES, PASSWORD, PATIENCE, check_page
from harness import PROGRAMS, cerca_json, reserve_address, wait_for

SERVE = (PROGRAMS / "cerca-tracking", "serve")
CHANNEL = "/tracking/api/chat/conversations/network"


def invite_administrator(installation, name, *flags):
    email = f"{name.split()[0].lower()}@example.org"
    return cerca_json("add-admin", email, "--name", name, *flags, *installation.flags, program="cerca-tracking")


def join(chromium, service, invitation, device="desktop", **options):
    context = chromium.new_context(base_url=service.url, locale="en", **DEVICES[device], **options)
    context.set_default_timeout(PATIENCE)
    tab = context.new_page()
    tab.errors = []
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.check_page = lambda name: check_page(tab, device, name)
    tab.goto(f"/tracking/activate?code={invitation['code']}")
    tab.get_by_label("Choose a password").fill(PASSWORD)
    with tab.expect_navigation():
        tab.get_by_role("button", name="Join", exact=True).click()
    return tab


def say(tab, text):
    tab.wait_for_load_state()
    tab.get_by_label("Message", exact=True).fill(text)
    tab.get_by_role("button", name="Send", exact=True).click()


def test_sigkill_loses_no_acknowledged_message_and_a_resend_doubles_none(installation, chromium):
    def start():
        return installation.serve("--chat-rate", 100_000, command=SERVE)

    def call(path, number=None):
        connection = HTTPConnection(urlsplit(service.url).netloc, timeout=60)
        body = number and json.dumps({"clientID": str(number), "text": str(number)})
        try:
            connection.request("POST" if body else "GET", CHANNEL + path, body, headers)
            reply = connection.getresponse()
            assert reply.status == 200, reply.read()
            return json.loads(reply.read())
        finally:
            connection.close()

    def send_until_killed():
        for number in numbers:
            try:
                acknowledged.append(call("/messages", number))
            except (OSError, HTTPException):
                return number

    invitation = invite_administrator(installation, "Ada Admin")
    service = start()
    tab = join(chromium, service, invitation)
    headers = {
        "Cookie": "; ".join(f"{each['name']}={each['value']}" for each in tab.context.cookies()),
        "X-Form-Token": tab.locator("meta[name=form-token]").get_attribute("content"),
        "Content-Type": "application/json",
    }
    tab.context.close()
    chance, numbers, acknowledged = random.Random(1), itertools.count(1), []
    for _ in range(3):
        target = len(acknowledged) + chance.randint(20, 60)
        with ThreadPoolExecutor(8) as pool:
            senders = [pool.submit(send_until_killed) for _ in range(8)]
            try:
                wait_for(lambda target=target: len(acknowledged) >= target)
            finally:
                service.kill()
        service = start()
        acknowledged.extend(call("/messages", sender.result()) for sender in senders)

    page = call("")
    stored = page["messages"]
    while page["hasEarlier"]:
        page = call(f"?before={stored[0]['id']}")
        stored = page["messages"] + stored
    assert stored == sorted(acknowledged, key=lambda message: message["id"])


def test_two_browsers_chat_and_watch_check_ins_through_two_replicas(postgres_installation, chromium):
    def expect_everywhere(texts):
        for tab in (ada, bo):
            expect(tab.locator("#messages p")).to_have_text(texts)
            expect(tab.locator("#unsent li")).to_have_count(0)

    first = invite_administrator(postgres_installation, "Ada Admin", "--network-name", "Field team")
    second = invite_administrator(postgres_installation, "Bo Boss", "--network", first["network"])
    one, two = (postgres_installation.serve(command=SERVE, listen=reserve_address()) for _ in range(2))
    place = {"geolocation": {"latitude": -0.2298, "longitude": -78.5249}, "permissions": ["geolocation"]}
    ada, bo = join(chromium, one, first, "desktop", **place), join(chromium, two, second, "phone", **place)

    bo.goto("/tracking/chat")
    ada.get_by_role("link", name="Open the chat").click()
    ada.get_by_role("link", name="New chat").click()
    ada.check_page("chat-contacts")
    ada.get_by_role("link", name="Bo Boss").click()
    texts = ["<b>Where</b> are you?"]
    say(ada, texts[0])
    row = bo.get_by_role("link", name="Ada Admin")
    expect(row).to_contain_text("<b>Where</b> are you?1 unread")
    expect(ada.locator("#messages .chat-state")).to_have_text("Sent")
    bo.check_page("chat-list")
    row.click()
    expect(ada.locator("#messages .chat-state")).to_have_text("Read")
    texts.append("At the clinic.\nLeaving soon.")
    say(bo, texts[-1])
    expect_everywhere(texts)

    # While Bo's replica is down, each writes to the other.
    for tab in (ada, bo):
        tab.evaluate("window.isSamePage = true")
    two.kill()
    two.wait()
    texts += ["Are you there?", "Call me.", "The tunnel has no signal."]
    say(ada, texts[2])
    say(ada, texts[3])
    say(bo, texts[4])
    expect(ada.locator("#messages p")).to_have_text(texts[:4])
    expect(bo.locator("#unsent li")).to_contain_text("Not sent yet")
    expect(bo.get_by_text("No connection")).to_be_visible()
    bo.check_page("chat-unsent")
    postgres_installation.serve(command=SERVE, listen=urlsplit(two.url).netloc)
    expect_everywhere(texts)
    assert ada.evaluate("window.isSamePage") and bo.evaluate("window.isSamePage")
    ada.check_page("chat-conversation")

    # The server stores this one, but its reply is lost, and the page is opened again before the next try.
    def lose_reply(route):
        route.fetch()
        route.abort()

    ada.route("**/messages", lose_reply)
    texts.append("Only once.")
    with ada.expect_event("requestfailed"):
        say(ada, texts[-1])
    ada.reload()
    assert ada.evaluate("window.chat.unsent.size") == 1
    ada.unroute_all(behavior="ignoreErrors")
    wait_for(lambda: ada.evaluate("window.chat.unsent.size") == 0)
    expect_everywhere(texts)

    for tab in (ada, bo):
        tab.goto("/tracking/chat/network")
    say(ada, "bell\a")
    ada.get_by_role("button", name="Edit").click()
    expect(ada.get_by_label("Message", exact=True)).to_have_value("bell\a")
    say(ada, "Good morning, all.")
    expect_everywhere(["Good morning, all."])
    bo.check_page("chat-channel")

    # More than a page.
    token = {"X-Form-Token": ada.locator("meta[name=form-token]").get_attribute("content")}
    for number in range(50):
        assert ada.request.post(f"{CHANNEL}/messages", data={"clientID": str(number), "text": "."}, headers=token).ok
    bo.reload()
    bo.get_by_role("link", name="Earlier messages").click()
    expect_everywhere(["Good morning, all."] + ["."] * 50)

    for watcher, walker, note in [(ada, bo, "At the gate"), (bo, ada, "At the desk")]:
        watcher.goto("/tracking/check-ins")
        expect(watcher.locator("html")).to_have_attribute("data-live", "on")
        walker.goto("/tracking/check-ins/new")
        walker.get_by_label("Note").fill(note)
        with walker.expect_navigation():
            walker.get_by_role("button", name="Confirm check-in").click()
        expect(watcher.locator("#check-ins")).to_contain_text(note)
    assert ada.errors == bo.errors == []

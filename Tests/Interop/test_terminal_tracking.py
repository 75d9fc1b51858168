"""The terminal client on a real tracking service, over a connection that fails."""

import contextlib
import select
import socket
import socketserver
import threading
import time
from urllib.parse import urlsplit

import pytest

from browser import PASSWORD, serve_site
from harness import cerca, cerca_json, wait_for
from terminal_town import terminal_fixture  # noqa: F401
from terminal_visitor import TUI, Visitor, call, saved_token, step

API = "/tracking/api"
HOME = "Past check-ins"


class Relay(socketserver.ThreadingTCPServer):
    """Passes connections on to the service. It can go down, and it can lose the reply to a chat message."""

    daemon_threads = True
    is_down = False
    loses_a_reply = False

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), None)
        self.service = ("127.0.0.1", urlsplit(url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.sends = 0

    def finish_request(self, client, _):
        is_send = False
        with contextlib.suppress(OSError), socket.create_connection(self.service) as service:
            while not self.is_down:
                for source in select.select([client, service], [], [], 0.05)[0]:
                    data = source.recv(65536)
                    if source is client and b"/messages HTTP" in data:
                        is_send, self.sends = True, self.sends + 1
                    if source is service and is_send and self.loses_a_reply:
                        # A client tries once more by itself when a reused connection closes with no reply at all.
                        self.loses_a_reply = False
                        return client.sendall(data[:20])
                    if not data:
                        return None
                    (service if source is client else client).sendall(data)
        return None


@pytest.fixture(name="site")
def site_fixture(sqlite_installation):
    site = serve_site(sqlite_installation)
    with Relay(site.url) as site.relay:
        threading.Thread(target=site.relay.serve_forever, args=(0.05,)).start()
        yield site
        site.relay.is_down = True
        site.relay.shutdown()


def join(site, command, email, *flags):
    code = cerca_json("tracking", command, email, *flags, *site.installation.flags)["code"]
    member = call(site.url, f"{API}/activate", {"code": code, "password": PASSWORD})["member"]
    visitor = Visitor(site, email).with_token("tracking")
    visitor.id = member["id"]
    return visitor


def drive(count=12):
    start = time.time() - count * 30
    times = [time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(start + each * 30)) for each in range(count)]
    return [{"time": at, "latitude": 10 + each * 0.003, "longitude": 20, "speed": 11} for each, at in enumerate(times)]


def test_chat_check_ins_sharing_and_trips(terminal, site):
    ada = join(site, "add-admin", "ada@example.org", "--name", "Ada Admin")
    mo = join(site, "add-member", "mo@example.org", "--name", "Mo Member", "--admin", "ada@example.org")
    ada.call(f"{API}/admin/places", {"name": "North depot", "latitude": 10, "longitude": 20, "radius": 100})
    chat = f"{API}/chat/conversations/{mo.id}"

    def say(text):
        return ada.call(f"{chat}/messages", {"clientID": str(time.time_ns()), "text": text})

    def history():
        return ada.call(chat)

    terminal.run(*TUI, "--tracking", site.relay.url)
    mo.confirm(terminal, "deny")
    terminal.see("refused in the browser")
    terminal.press("Enter")
    mo.confirm(terminal)
    terminal.see("not sharing your position", "No new messages")

    say("Where are you?")
    terminal.see("1 unread")
    step(terminal, "1", "Everyone in", "1 unread · Where are you?")
    step(terminal, "2", "▌ Where are you?")
    wait_for(lambda: history()["conversation"]["partnerReadUpTo"])
    site.relay.loses_a_reply = True
    step(terminal, "On my way\n", "▌ On my way", ", sent")
    wait_for(lambda: site.relay.sends == 2)
    messages = history()["messages"]
    assert [each["text"] for each in messages] == ["Where are you?", "On my way"]
    ada.call(f"{chat}/read", {"upTo": messages[-1]["id"]})
    terminal.see(", read")

    site.relay.is_down = True
    terminal.see("Reconnecting")
    for number in range(8):
        say(f"Missed {number}")
    step(terminal, "From a tunnel\n", "it goes by itself")
    site.relay.is_down = False
    terminal.see("Missed 7", "From a tunnel", without="not sent yet")
    say("Still there?")
    terminal.see("Still there?", without="Reconnecting")
    assert terminal.words().count("From a tunnel") == 1 and len(history()["messages"]) == 12
    newest = history()["messages"][-1]["id"]
    wait_for(lambda: history()["conversation"]["partnerReadUpTo"] >= newest)
    step(terminal, None, "Contacts", without="unread")
    step(terminal, None, HOME)

    step(terminal, "23", "No device of yours")
    step(terminal, "1", "North depot")
    step(terminal, "1Gate 4\n", "checked in at North depot", HOME)
    step(terminal, "2291, 0\n", "from -90 to 90")
    step(terminal, "\x1510,0001 20,0001\n", "North depot", "Is this where you are?")
    step(terminal, "\n", "checked in at", HOME)
    assert [each.get("note") for each in ada.call(f"{API}/check-ins")["items"]] == [None, "Gate 4"]
    step(terminal, "tc", "You are sharing")
    mo.call(f"{API}/me/positions", {"fixes": drive()})
    step(terminal, "23", "Reported on")
    step(terminal, None, "Where are you?")
    step(terminal, None, HOME)
    step(terminal, "4", "Mo Member", " km")
    step(terminal, "1", "Point 1,", "Point 9,")
    step(terminal, "n", "Point 10,")
    for landmark in (" km", HOME):
        step(terminal, None, landmark, without="Point")
    step(terminal, "o", "Sharing is off", HOME)
    assert ada.call(f"{API}/positions") == []
    step(terminal, "sc", "Your SOS is sent", "awaits an answer")

    script = "5\n1\nA line from a pipe\n0\n"
    lines = cerca("--tracking", site.relay.url, *TUI[1:], program="cerca-tui", env=terminal.environment, input=script)
    assert "Ada Admin: Still there?" in lines.stdout and "\x1b" not in lines.stdout
    assert history()["messages"][-1]["text"] == "A line from a pipe"

    step(terminal, "xc", "You are signed out")
    terminal.press("Enter")
    ada.confirm(terminal)
    terminal.see("Ada Admin", "awaits an answer")
    step(terminal, "6", "Mo Member")
    step(terminal, "1a", "answered by Ada Admin")
    step(terminal, None, HOME)
    step(terminal, "5", "administrator", "Mo Member")
    step(terminal, "smo m\n", "Mo Member", without="administrator")
    step(terminal, "1", "mo@example.org")
    step(terminal, "m", "A line from a pipe")
    call(site.url, "/account/api/tokens/revoke", {"token": saved_token(terminal, "tracking")})
    step(terminal, "Too late\n", "Your sign-in has ended")

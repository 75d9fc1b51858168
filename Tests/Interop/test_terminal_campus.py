"""The terminal client on a real campus service, with no daemon."""

from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from browser import add_account, serve_site
from harness import cerca, reserve_address
from terminal_town import terminal_fixture  # noqa: F401
from terminal_visitor import TUI, Visitor, call, saved_token, step

ROLES = "campus:member,campus:room-manager,campus:door-staff,campus:health-officer"
SHOWN_CODE = r"▌ ([0-9A-Z]{3,5}(?:[- ][0-9A-Z]{2,5})+)\b"
HOME = "Symptom check"
RIGHT = "\x1b[C"


def test_from_the_sign_in_through_a_warning_to_the_sign_out(terminal, sqlite_installation):
    site = serve_site(sqlite_installation, "--campus-health-phone", "555 0100", listen=reserve_address())
    ana = Visitor(site, add_account(site, ROLES))
    bo = Visitor(site, add_account(site, ROLES)).with_token("campus")
    bo.call("/campus/api/me/consent", {})
    room = bo.call("/campus/api/rooms", {"code": "AM-1", "name": "Aula Magna", "building": "Sciences"})
    poster = bo.call(f"/campus/api/rooms/{room['id']}/poster")["code"]

    terminal.run(*TUI)
    terminal.see("daemon is not running", "Campus")
    step(terminal, "6", "Server's address")
    step(terminal, "http://campus.example.org\n", "only for this machine")
    step(terminal, f"\x15{site.url}\n", "On any device", "▀")
    ana.confirm(terminal)
    terminal.see("You may come to campus", "555 0100")
    token = saved_token(terminal, "campus")

    step(terminal, "1", "kept for 28 days")
    step(terminal, "a", "Room's code")
    step(terminal, "WRONG\n", "▌", without="You have agreed")
    step(terminal, f"\x15{poster.lower()}\n", "Aula Magna", "Is this where you are?")
    assert call(site.url, "/campus/api/me/stays", token=token)["stays"] == []
    step(terminal, "\n", "Now in Aula Magna")
    step(terminal, "o", "You are checked out", HOME, without="Now in")

    step(terminal, "2", "Add a forgotten visit")
    step(terminal, "a", "Which room?", "Sciences")
    step(terminal, f"1{RIGHT}\n9\n25:00\n", "from 0:00 to 23:59")
    step(terminal, "\n\n\x1510:30\n", "The visit is added", "09:00 - 10:30")
    step(terminal, None, HOME)

    step(terminal, "3", "No meetings yet")
    step(terminal, "m", "scans or types")
    assert bo.call("/campus/api/e/" + terminal.match(SHOWN_CODE)[1].replace(" ", ""))["name"] == "Test account"
    step(terminal, None, "No meetings yet")
    step(terminal, f"t{bo.call('/campus/api/me/encounters/code')['code']}\n", "Minutes")
    step(terminal, f"\x1540\n\n{RIGHT}\n", "The meeting is saved", "Type theirs")
    assert [each["metres"] for each in bo.call("/campus/api/me/encounters")["encounters"]] == [0.5]
    step(terminal, None, HOME)
    step(terminal, "4s", "Done for today")
    step(terminal, "6", "Allowed", "▀")
    assert bo.call("/campus/api/door/check", {"code": terminal.match(SHOWN_CODE)[1]})["isAllowed"]
    step(terminal, None, HOME)

    patient = bo.call("/campus/api/me")["id"]
    case = bo.call(f"/campus/api/office/people/{patient}/cases", {"classification": "confirmed"})
    step(terminal, f"8{bo.call('/campus/api/me/pass')['code']}\n", "Not allowed", "Test account")
    step(terminal, "\n", "Pass code")
    step(terminal, None, HOME)
    step(terminal, "9", "Contacts to review 1")
    step(terminal, "\n", "1 to review")
    step(terminal, "1", "To review, Meeting")
    step(terminal, "1", "Why they are listed", "40 min")
    terminal.press("q")
    terminal.match("shell>$")

    order = {"selection": {"all": True, "caseID": case["id"]}, "advice": "stay-home"}
    bo.call("/campus/api/office/contacts/notify", order)
    terminal.run(*TUI, "--campus", site.url)
    terminal.see("Quarantine: stay home through", "1 unread")
    step(terminal, "7", "You were near someone ill")
    step(terminal, "1a", "knows that you have read it")
    assert call(site.url, "/campus/api/me/notices", token=token)[0]["acknowledgedAt"]
    step(terminal, None, "Nothing new")
    step(terminal, "5\n\n\n", "This is needed: Result")
    step(terminal, f"{RIGHT}\n\n\n", "Isolation: stay home", "will review your report")

    lines = cerca("--campus", site.url, "--language", "es", program="cerca-tui", env=terminal.environment, input="6\n")
    assert "Aislamiento" in lines.stdout and "No puede entrar" in lines.stdout and "\x1b" not in lines.stdout

    site.kill()
    site.wait()
    step(terminal, "6", "The server cannot be reached")
    site = serve_site(sqlite_installation, listen=urlsplit(site.url).netloc)
    step(terminal, "\n", "Not allowed")
    call(site.url, "/account/api/tokens/revoke", {"token": token})
    step(terminal, None, "Your sign-in has ended")
    assert saved_token(terminal, "campus") is None

    terminal.press("Enter")
    ana.confirm(terminal)
    terminal.see(HOME)
    token = saved_token(terminal, "campus")
    step(terminal, "xc", "You are signed out")
    assert saved_token(terminal, "campus") is None
    with pytest.raises(HTTPError, match="401"):
        call(site.url, "/campus/api/me", token=token)


def test_plain_http_to_another_machine_is_refused():
    result = cerca("--campus", "http://campus.example.org", program="cerca-tui", input="")
    assert result.returncode != 0 and "use https://" in result.stderr

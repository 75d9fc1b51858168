"""Every use case, through the full-screen client and real daemons."""

import os

import pytest

from harness import cerca_json
from terminal import PROMPT
from terminal_town import client, daemon_fixture, status, terminal_fixture, town_fixture  # noqa: F401

GREEN, PURPLE = 29, 97
both_protocols = pytest.mark.parametrize("town", ["dp3t", "gaen"], indirect=True)


def open_home(terminal, town, name, **variables):
    terminal.run(*town.client(name), **variables)
    terminal.see("Tracing is on")


def open_code_form(terminal):
    terminal.press("3", "Enter")
    terminal.see("Someone may guess that it was you")
    terminal.press("Enter")
    terminal.see("Type or paste")


def test_erasing_leads_to_onboarding_which_needs_an_authority_and_consent(town, terminal):
    open_home(terminal, town, "Ana")
    terminal.press("5", "x")
    terminal.see("This cannot be undone")
    terminal.press("Enter")
    terminal.see("Data folder", town.url)
    assert town.status("Ana")["consent"]
    terminal.press("x", "c")
    terminal.see("Everything was erased")
    assert "authority" not in town.status("Ana")

    for heading in ["Know in time", "No name", "Devices swap", "Keep Bluetooth on", "It warns you"]:
        terminal.see(heading)
        terminal.press("Enter")
    terminal.press("Enter", "Enter")
    terminal.see("Both the address and the fingerprint are needed")
    terminal.type(town.url + "\n" + "0" * 64 + "\n")
    terminal.see("could not prove")
    terminal.press("Tab", "C-u")
    terminal.paste(town.fingerprint + "\n")
    terminal.press("Enter")
    terminal.see("This is your health authority", "Demonstration health authority", without="Checking the server")
    terminal.press("c")
    terminal.see(without="This is your health authority")
    terminal.press("Enter", "Enter")
    terminal.see("This is your health authority")

    terminal.press("Enter", "Enter", "Enter", "?")
    terminal.see("Keys", "I agree")
    assert not town.status("Ana")["consent"]
    terminal.press("?", "a")
    terminal.see("Thank you for taking part")
    terminal.press("Enter")
    terminal.see("Home", "Tracing is on")
    assert town.status("Ana")["active"]


def test_home_is_green_while_tracing_and_purple_with_the_cause_when_not(town, terminal):
    open_home(terminal, town, "Ana")
    assert terminal.cell_at("Tracing is on").background == GREEN
    town.say("bluetooth ana off")
    assert terminal.cell_at("Bluetooth is off").background == PURPLE
    terminal.see("bluetoothctl power on")
    town.say("bluetooth ana on", "server off", "wait 6h")
    terminal.see("Tracing is on", "cannot be reached", "RTSEN")

    town.say("server on")
    terminal.press("2", "s")
    terminal.see("No exposure found", "nothing new", without="RTSEN")


def test_contacts_has_live_counts_the_switch_and_the_questions(town, terminal):
    open_home(terminal, town, "Ana")
    terminal.press("Enter")
    terminal.see("Devices nearby 0", "Signals kept 0")
    town.say("near ana beto", "near ana carla", "wait 3m")
    terminal.match(r"Devices nearby 2 Signals kept [1-9]")
    for key, answer in zip("abc", ["about 15 minutes", "three weeks at most", "the computer sleeps"], strict=True):
        terminal.press(key)
        terminal.see(answer)

    terminal.press("t")
    assert terminal.cell_at("You turned tracing off").background == PURPLE
    assert not town.status("Ana")["tracing"]
    terminal.press("Escape")
    terminal.see("Turn tracing on")
    terminal.press("t")
    terminal.see("Home", "Tracing is on")


@both_protocols
def test_a_report_ends_tracing_until_the_user_starts_again(town, terminal):
    town.meet()
    open_home(terminal, town, "Ana")
    open_code_form(terminal)
    terminal.type("12345\n\n")
    terminal.see("A code has 12 digits, and this has 5")
    terminal.type("6789012\n\n")
    terminal.see("unknown, used or expired", "1 2 3 4 5 6 7 8 9 0 1 2")
    terminal.paste(f"Result of 25/12, 10:30. Your code: {town.code()}. It lasts 24 hours.")
    terminal.press("Enter", "Right", "Right", "Right")
    terminal.see("(2 days ago)")
    for step in ["Thank you", "no longer sends or records", "Get well soon", "Positive test reported"]:
        terminal.press("Enter")
        terminal.see(step)
    terminal.see("While you isolate")
    terminal.press("0")
    assert terminal.cell_at("Tracing has ended").background == PURPLE
    town.say("wait 6h")
    assert [town.status(name)["state"] for name in town.folders] == ["infected", "exposed", "healthy"]

    terminal.press("3", "n")
    terminal.see("Have you recovered?")
    terminal.press("c")
    terminal.see("Home", "Tracing is on")


@both_protocols
def test_a_warning_is_shown_once_and_stays_among_the_notifications(town, terminal):
    open_home(terminal, town, "Beto")
    town.warn_beto()
    terminal.see("Possible infection", "(today)", "does not mean that you are ill")
    terminal.press("Enter")
    terminal.see("Notifications", "What to do", town.url)
    town.say("wait 1d")
    terminal.see("(1 day ago)", without="Marking it as read")
    terminal.press("q")
    terminal.match(PROMPT + "$")

    open_home(terminal, town, "Beto")
    terminal.see("Possible infection", "Last contact: 1 day ago")


def test_a_warning_waits_for_what_is_being_typed(town, terminal):
    open_home(terminal, town, "Beto")
    open_code_form(terminal)
    terminal.type("4815")
    town.warn_beto()
    terminal.see("A notification is waiting")
    terminal.type("16")
    terminal.see("4 8 1 5 1 6 _")
    terminal.press("Escape")
    terminal.see("See what to do")
    terminal.press("Enter")
    open_code_form(terminal)
    terminal.see("4 8 1 5 1 6 _")


def test_a_report_that_cannot_be_sent_waits_and_can_be_cancelled(town, terminal):
    open_home(terminal, town, "Ana")
    code = town.code()
    town.say("server off")
    open_code_form(terminal)
    terminal.type(code + "\n\n")
    terminal.see("Your report is waiting", "RTSEN")
    terminal.press("0")
    terminal.see("It will be sent again")
    terminal.press("3")
    terminal.see("Cancel the report", "RTSEN")
    terminal.press("x")
    terminal.see("will not be sent again")
    assert not town.status("Ana")["reportPending"]

    open_code_form(terminal)
    terminal.type(code + "\n\n")
    terminal.see("Your report is waiting", "RTSEN")
    town.say("server on", "wait 15m")
    terminal.see("Thank you")


def test_a_further_code_confirms_a_likely_case(sqlite_installation, daemon, terminal):
    def code(kind):
        return sqlite_installation.run("issue-code", "--onset", status(daemon.folder)["now"][:10], "--test-type", kind)[
            "code"
        ]

    service = sqlite_installation.serve("--protocol", "gaen")
    fingerprint = sqlite_installation.run("public-key")["fingerprint"]
    daemon.start()
    cerca_json(
        "join", service.url, "--fingerprint", fingerprint, "--consent", "--data", daemon.folder, program="cercad"
    )
    terminal.run(*client(daemon.folder))
    terminal.see("Home")
    open_code_form(terminal)
    terminal.type(code("likely") + "\n\n")
    terminal.see("Thank you")
    terminal.press("Enter", "Enter", "Enter", "3")
    terminal.see("You reported a likely case", without="Sending")
    terminal.type("\n" + code("confirmed") + "\n")
    terminal.see("Your report was updated", without="likely case")
    assert not status(daemon.folder)["reportRevisable"]


def test_the_advice_opens_only_when_asked_and_a_failure_is_told(town, terminal, tmp_path):
    opener, opened = tmp_path / "xdg-open", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho noise\n[ ! -e {opened} ] && echo "$@" > {opened}\n')
    opener.chmod(0o700)
    open_home(terminal, town, "Ana", PATH=f"{tmp_path}:{os.environ['PATH']}")
    terminal.press("2")
    terminal.see(town.url)
    assert not opened.exists()
    terminal.press("w")
    terminal.until(lambda: opened.exists() and opened.read_text() == town.url + "\n")
    terminal.press("w")
    terminal.see("No browser could be opened", without="noise")

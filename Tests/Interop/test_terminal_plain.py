"""Every use case in the line mode, which screen readers, dumb terminals and pipes get."""

import re

import pytest

from terminal import PROMPT
from terminal_picture import scan
from terminal_town import terminal_fixture, town_fixture  # noqa: F401


def converse(terminal, *exchanges):
    """Types each line, and waits for its reply and then a prompt."""
    for line, reply in exchanges:
        terminal.tmux("send-keys", "-R", ";", "clear-history")
        terminal.type(line + "\n")
        terminal.match(re.escape(reply) + ".*:$")


@pytest.fixture
def reader(terminal):
    terminal.resize(200, 60)
    return terminal


def test_erasing_onboarding_and_contacts(town, reader):
    reader.run(*town.client("Ana", "--plain"))
    reader.see("Tracing is on", "Your choice:")
    assert reader.value("alternate_on") == "0"
    converse(
        reader,
        ("9", "not one of the choices"),
        ("5", town.fingerprint),
        ("x", "This cannot be undone"),
        ("c", "Everything was erased"),
        *[("", title) for title in ["Privacy", "How it works", "Keep Bluetooth on", "What Cerca does", "Address"]],
        (town.url, "It proves"),
        ("abc", "Enter: Connect"),
        ("", "A fingerprint has 64 characters"),
        ("", "Fingerprint [abc]"),
        (town.fingerprint, "Enter: Connect"),
        ("", "This is your health authority"),
        ("", "If you agree"),
        ("", "a: I agree"),
        ("a", "Thank you for taking part"),
        ("", "Tracing is on"),
        ("1", "Devices nearby: 0"),
        ("b", "three weeks at most"),
        ("t", "You turned tracing off"),
        ("l", "Rastreo: desactivado"),
    )
    assert town.status("Ana")["consent"] and not town.status("Ana")["tracing"]


def test_a_report_its_cancelling_and_starting_again(town, reader):
    code = town.code()
    town.say("server off")
    reader.run(*town.client("Ana"), TERM="dumb")
    reader.see("Your choice:")
    form = [("", "Someone may guess"), ("", "Type or paste"), (code, "(14 days ago)"), ("4", "Enter: Send")]
    converse(reader, ("3", "Did you test positive?"), *form, ("", "Your report is waiting"), ("x", "not be sent again"))
    town.say("server on")
    converse(
        reader,
        *form,
        ("", "Thank you"),
        ("", "no longer sends or records"),
        ("", "Get well soon"),
        ("", "Positive test reported"),
        ("0", "Tracing has ended"),
        ("3", "n: Start again"),
        ("n", "Have you recovered?"),
        ("c", "Tracing is on"),
    )


def test_warnings_and_troubles_are_announced_but_counts_are_not(town, reader):
    reader.run(*town.client("Beto", "--plain"))
    reader.see("Your choice:")
    town.meet()
    town.say("bluetooth beto off")
    reader.see("Bluetooth is off")
    assert reader.words().count("nearby") == 1
    town.report_ana()
    town.say("wait 6h")
    reader.see("Possible infection", "(today)")
    converse(reader, ("", "What to do"), ("s", "nothing new"))
    reader.press("C-d")
    reader.match(PROMPT + "$")


def test_a_pipe_saves_the_qr_code_and_enters_a_negative_result(town, tmp_path):
    said = town.answer("Ana", "4", "v", "s", "", "", "0", "n", "c", "q", "5")
    assert scan(next(tmp_path.glob("cerca-qr-*.png"))).startswith(town.url + "/admin/console/newrecord?key=")
    assert re.search("holds your secret key.*The key renews on.*Image saved.*has a new key", said, re.DOTALL)
    assert not set("\x1b▀│─") & set(said) and "key=" not in said and "Data folder" not in said

"""zbar reads the patient's code, from the saved image and from the screen."""

import re
import stat

import pytest

from terminal_picture import DARK, LIGHT, scan, scan_screen
from terminal_town import terminal_fixture, town_fixture  # noqa: F401

LINK = r"/admin/console/newrecord\?key=[\w%]+&dateKey=\d{13}&uuid=[-\w]{36}"


def show_code(terminal, town, **variables):
    terminal.run(*town.client("Ana"), **variables)
    terminal.see("Tracing is on")
    terminal.press("4")
    terminal.see("The code holds your secret key")
    assert "keyRenewal" not in town.status("Ana")
    terminal.press("v")
    terminal.see("For the health staff only", "The key renews on")


def read(terminal, town, theme=DARK):
    link = terminal.until(lambda: scan_screen(terminal, theme))
    assert re.fullmatch(re.escape(town.url) + LINK, link)
    return link


def test_the_code_scans_from_80_by_24_and_from_its_image_and_warns_contacts(town, terminal, tmp_path):
    town.meet()
    show_code(terminal, town)
    link = read(terminal, town)
    assert read(terminal, town, LIGHT) == link

    taken = tmp_path / "taken.png"
    taken.write_text("mine")
    terminal.press("s", "C-u")
    terminal.type("taken.png\n")
    terminal.see("That name is taken")
    assert taken.read_text() == "mine"
    terminal.press("C-u")
    terminal.type("~/code.png\n")
    terminal.see("Image saved")
    assert scan(tmp_path / "code.png") == link
    assert stat.S_IMODE((tmp_path / "code.png").stat().st_mode) == 0o600

    town.say(f"confirm {link}", "wait 6h")
    terminal.see("Thank you")
    assert town.status("Beto")["state"] == "exposed"


@pytest.mark.parametrize(
    "variables", [{}, {"TERM": "linux"}, {"LANG": "C"}], ids=["no sextants in the font", "console", "ASCII"]
)
def test_the_window_size_that_is_asked_for_is_the_one_that_works(town, terminal, variables):
    show_code(terminal, town, **variables)
    asked = terminal.match(r"(?:needs a window of|window to\D*?) (\d+)[×x](\d+)")
    width, height = map(int, asked.groups())
    terminal.resize(width, height - 1)
    terminal.until(lambda: len(lines := terminal.lines()) == height - 1 and "help" in lines[-1])
    terminal.match(f"{width}[×x]{height}")
    terminal.resize(width, height)
    terminal.until(lambda: not re.search(r"\d[×x]\d", terminal.words()))
    read(terminal, town)
    assert max(terminal.words()) < "\U0001fb00"


def test_without_colours_the_code_can_be_inverted_for_a_light_terminal(town, terminal):
    show_code(terminal, town, NO_COLOR="1")
    link = read(terminal, town, DARK)
    before = terminal.lines()
    terminal.press("i")
    terminal.until(lambda: terminal.lines() != before)
    assert read(terminal, town, LIGHT) == link


def test_a_negative_result_renews_the_key(town, terminal):
    show_code(terminal, town)
    before = read(terminal, town)
    terminal.press("Enter", "n")
    terminal.see("Was your test negative?")
    terminal.press("c")
    terminal.see("This device has a new key", without="The key renews on")
    terminal.press("v")
    assert read(terminal, town).split("&")[0] != before.split("&")[0]


@pytest.mark.parametrize("town", ["gaen"], indirect=True)
def test_under_gaen_it_points_to_the_twelve_digits(town, terminal):
    terminal.run(*town.client("Ana"))
    terminal.see("Tracing is on")
    terminal.press("4")
    terminal.see("does not use QR codes", "12-digit code")
    terminal.press("Enter")
    terminal.see("Did you test positive?")

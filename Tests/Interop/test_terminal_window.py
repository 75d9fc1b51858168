"""The client as a terminal program: mouse, sizes, colours, locales, signals and a daemon that fails."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import cerca_json
from terminal_town import Town, client, daemon_fixture, status, terminal_fixture  # noqa: F401


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """One for all, since nothing here changes it."""
    with Town(tmp_path_factory.mktemp("town")) as town:
        yield town


def state(terminal):
    settings = subprocess.run(["stty", "-g", "-F", terminal.value("pane_tty")], capture_output=True, check=True).stdout
    return settings, [terminal.value(name) for name in ["alternate_on", "cursor_flag", "mouse_any_flag"]]


def test_the_mouse_opens_cards_questions_hints_and_scrolls(town, terminal):
    terminal.run(*town.client("Ana"))
    terminal.click("Switch, counts and questions")
    terminal.click("Is my data safe?")
    terminal.see("three weeks at most")
    terminal.click("? help")
    terminal.see("Next field or button")
    terminal.mouse(0)
    terminal.click("Esc back")
    terminal.see("Home")

    terminal.resize(50, 12)
    terminal.see("Tracing is on", "? help", without="QR code")
    for _ in range(10):
        terminal.mouse(65)
    terminal.see("QR code", without="Tracing is on")
    terminal.resize(130, 36)
    terminal.see("Menu", "Beacon")
    terminal.click("5 Settings")
    terminal.see(town.fingerprint)


def test_a_tiny_window_asks_for_room(town, terminal):
    terminal.run(*town.client("Ana"))
    terminal.see("Tracing is on")
    for size in [(1, 1), (300, 2), (2, 90), (20, 5)]:
        terminal.resize(*size)
    terminal.see("Enlarge the window to 30×8")
    terminal.resize(80, 24)
    terminal.see("Tracing is on", "QR code", "q quit")


@pytest.mark.parametrize(
    ("variables", "flags", "words"),
    [
        ({"LANG": "pt_BR.UTF-8"}, [], "O rastreamento está ativo"),
        ({"LANG": "de_DE.UTF-8"}, [], "El rastreo está activo"),
        ({"LANG": "de_DE.UTF-8", "CERCA_FALLBACK_LANGUAGE": "en"}, [], "Tracing is on"),
        ({"LANG": "es_MX.UTF-8"}, ["--language", "en"], "Tracing is on"),
        ({"LANG": "C"}, [], "(( * )) El rastreo esta activo"),
    ],
)
def test_the_locale_chooses_the_language_and_the_characters(town, terminal, variables, flags, words):
    terminal.run(*town.client("Ana", *flags, language=None), **variables)
    terminal.see(words, "QR")
    assert terminal.words().isascii() == (variables["LANG"] == "C")


def test_switching_language_also_switches_the_daemons_words(town, terminal):
    town.say("bluetooth carla off")
    terminal.run(*town.client("Carla"))
    for words in ["Bluetooth is off", "El Bluetooth está apagado", "O Bluetooth está desligado", "Bluetooth is off"]:
        terminal.see(words)
        terminal.press("l")


@pytest.mark.parametrize(
    ("variables", "background"), [({"TERM": "screen"}, 2), ({"NO_COLOR": "1"}, None), ({"TERM": "vt100"}, None)]
)
def test_fewer_colours_or_none(town, terminal, variables, background):
    terminal.run(*town.client("Ana"), **variables)
    banner = terminal.cell_at("Tracing is on")
    assert (banner.background, banner.reverse) == (background, background is None)
    used = {colour for row in terminal.cells() for cell in row for colour in (cell.colour, cell.background)}
    assert used <= {None, *(range(8) if background else [])}


@pytest.mark.parametrize(
    ("ending", "code"),
    [("q", 0), ("C-c", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129), (signal.SIGABRT, 134), (signal.SIGILL, 132)],
)
def test_every_ending_restores_the_terminal(town, terminal, ending, code):
    before = state(terminal)
    # From a script, because an interactive bash mends the settings itself after a signal.
    wrapper = 'trap : INT; "$@"; echo "ended $?"; read line'
    terminal.run("sh", "-c", wrapper, "sh", *town.client("Ana"), SWIFT_BACKTRACE="enable=no")
    terminal.see("Tracing is on")
    assert state(terminal)[1] == ["1", "0", "1"]
    script = terminal.job()
    process = int(Path(f"/proc/{script}/task/{script}/children").read_text())
    resource.prlimit(process, resource.RLIMIT_CORE, (0, 0))
    if isinstance(ending, str):
        terminal.press(ending)
    else:
        os.kill(process, ending)
    terminal.see(f"ended {code}", without="Tracing is on")
    assert state(terminal) == before


def test_suspending_gives_the_terminal_back_and_resuming_takes_it_again(town, terminal):
    before = state(terminal)
    terminal.run(*town.client("Ana"))
    terminal.see("Tracing is on")
    for _ in range(2):
        terminal.press("C-z")
        terminal.see("Stopped", without="Tracing is on")
        assert state(terminal) == before
        terminal.type("bg; wait; echo stopped-$((1 + 1))\n")
        terminal.see("stopped-2")
        assert state(terminal) == before
        terminal.type("printf '\\033[H\\033[2J'; fg\n")
        terminal.see("Tracing is on")
    terminal.click("1 Contacts")
    terminal.see("Devices nearby")


def test_closing_the_terminal_ends_the_client(town, terminal):
    terminal.run(*town.client("Ana"))
    terminal.see("Tracing is on")
    process = Path(f"/proc/{terminal.job()}/cmdline")
    terminal.tmux("respawn-pane", "-k", "cat")

    def has_ended():
        try:
            return not process.read_text()
        except (FileNotFoundError, ProcessLookupError):
            return True

    terminal.until(has_ended)


def test_an_idle_client_uses_next_to_no_processor_time(town, terminal):
    def seconds_used():
        fields = Path(f"/proc/{terminal.job()}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    terminal.run(*town.client("Ana"))
    terminal.see("Tracing is on", "q quit")
    before = seconds_used()
    time.sleep(3)
    assert seconds_used() - before <= 0.05


def test_it_waits_for_a_daemon_and_outlives_one_that_sticks_or_dies(sqlite_installation, daemon, terminal):
    name = "Salud \x1b]2;owned\x07\x1b[2J 保健"
    service = sqlite_installation.serve("--authority-name", name)
    fingerprint = sqlite_installation.run("public-key")["fingerprint"]
    terminal.run(*client(daemon.folder))
    terminal.see("daemon is not running", "cercad serve --data")
    daemon.start()
    terminal.see("Know in time")
    terminal.press("Enter", "Enter", "Enter")
    terminal.see("Keep Bluetooth on", status(daemon.folder)["radio"]["problem"]["cause"])
    cerca_json(
        "join", service.url, "--fingerprint", fingerprint, "--consent", "--data", daemon.folder, program="cercad"
    )
    terminal.see("Thank you for taking part")
    terminal.press("Enter", "5")
    terminal.see("Salud", "owned", "保健")
    assert terminal.value("pane_title") != "owned"

    daemon.process.send_signal(signal.SIGSTOP)
    terminal.press("2", "s")
    terminal.see("Checking...")
    terminal.press("3", "Enter", "Enter", "7", "7")
    terminal.see("7 7 _", "This is slow")
    daemon.stop()
    terminal.see("daemon is not running")
    daemon.start()
    terminal.see("7 7 _")

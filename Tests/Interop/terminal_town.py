"""Real daemons for the terminal client to talk to."""

import contextlib
import json
import re
import subprocess

import pytest

from harness import ENVIRONMENT, PROGRAMS, cerca, wait_for
from terminal import Terminal


def client(folder, *flags, language="en"):
    return [PROGRAMS / "cerca-tui", "--data", folder, *(["--language", language] if language else []), *flags]


def status(folder):
    return json.loads(cerca("--data", folder, "--json", "--language", "en", program="cerca-tui").stdout or "{}")


class Town(contextlib.AbstractContextManager):
    """The interactive demonstration."""

    def __init__(self, folder, protocol="dp3t"):
        self.log = folder / "town.log"
        command = [PROGRAMS / "cerca", "demo", "--interactive", "--protocol", protocol]
        with self.log.open("w") as output:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=ENVIRONMENT, text=True
            )
        guide = self.reply(after=0, ending="Commands:")
        self.folders = dict(re.findall(r"(\w+): .*cerca-tui --data (\S+)", guide))
        self.url = re.search(r"http://[\d.:]+", guide)[0]
        self.fingerprint = re.search(r"\b[0-9a-f]{64}\b", guide)[0]

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def reply(self, after, ending):
        def answered():
            text = self.log.read_text()[after:]
            assert self.process.poll() is None and "Not done" not in text, text
            return re.search(ending, text) and text.endswith("> ") and text

        return wait_for(answered)

    def say(self, *lines):
        for line in lines:
            start = len(self.log.read_text())
            print(line, file=self.process.stdin, flush=True)
            # The demonstration also prints notices by itself, each with a prompt after it.
            reply = self.reply(start, ending=r"\d UTC\n|The code is|The key will")
        return reply

    def code(self):
        return re.search(r"\d{3} \d{3} \d{3} \d{3}", self.say("code"))[0]

    def client(self, name, *flags, **options):
        return client(self.folders[name], *flags, **options)

    def status(self, name):
        return status(self.folders[name])

    def meet(self):
        self.say("near ana beto", "wait 30m", "apart")

    def answer(self, name, *lines, **options):
        """Pipes lines to someone's client, and gives all that it printed."""
        command, script = self.client(name, **options), "".join(line + "\n" for line in lines)
        environment = {**ENVIRONMENT, "LC_ALL": "C.UTF-8", "HOME": str(self.log.parent)}
        result = subprocess.run(command, input=script, capture_output=True, text=True, env=environment, timeout=120)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def report_ana(self):
        assert "Thank you" in self.answer("Ana", "3", "", "", self.code(), "", "")

    def warn_beto(self):
        self.meet()
        self.report_ana()
        self.say("wait 6h")


class Daemon:
    """A cercad of its own, with no adapter and no desktop."""

    def __init__(self, folder):
        self.folder = folder
        self.process = None

    def start(self):
        nowhere = self.folder.parent / "absent"
        buses = {f"DBUS_{bus}_BUS_ADDRESS": f"unix:path={nowhere}" for bus in ("SESSION", "SYSTEM")}
        command = [PROGRAMS / "cercad", "serve", "--data", self.folder, "--radio", f"hci:{nowhere}"]
        self.process = subprocess.Popen(command, env=ENVIRONMENT | buses)
        wait_for(lambda: status(self.folder))

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()


@pytest.fixture(name="town")
def town_fixture(request, tmp_path):
    with Town(tmp_path, getattr(request, "param", "dp3t")) as town:
        yield town


@pytest.fixture(name="daemon")
def daemon_fixture(tmp_path_factory):
    daemon = Daemon(tmp_path_factory.mktemp("daemon") / "data")
    yield daemon
    daemon.stop()


@pytest.fixture(name="terminal")
def terminal_fixture(tmp_path):
    terminal = Terminal(tmp_path)
    yield terminal
    terminal.close()

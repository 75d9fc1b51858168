"""cercad on an emulated controller."""

import json
import subprocess
import time

from harness import PROGRAMS, Clock, cerca_json, wait_for

QUICK = ["--advertising-interval", "100ms", "--scan-interval", "2s", "--scan-duration", "2s"]


def join(installation, folder, protocol):
    """Makes a device's folder, with tracing on."""
    service = installation.serve("--protocol", protocol)
    fingerprint = installation.run("public-key")["fingerprint"]
    cerca_json("join", service.url, "--fingerprint", fingerprint, "--consent", "--data", folder, program="cercad")


class Observed:
    """Waits on what a daemon's `status()` gives."""

    def radio(self):
        return self.status()["radio"]

    def wait_for_problem(self, code):
        """None waits for a beacon with nothing wrong."""

        def has_come():
            radio = self.radio()
            return radio.get("problem", {}).get("code") == code and (code is not None or radio["advertising"])

        wait_for(has_come)

    def next_scan(self):
        """The radio's status after a scan that began after this call."""
        seen = {self.radio().get("lastScan"), None}
        for _ in range(2):
            radio = wait_for(lambda: (found := self.radio()).get("lastScan") not in seen and found)
            seen.add(radio["lastScan"])
        return radio

    def wait_for_nearby(self, count):
        wait_for(lambda: self.radio()["nearby"] == count)


class Station(Observed):
    """Its own clock starts in the first seconds of a DP-3T epoch, so its beacon changes only when a test says so."""

    def __init__(self, folder, controller, clock_library, flags, clock=None, variables=None):
        self.folder = folder
        self.clock = clock or Clock(folder.with_suffix(".clock"), clock_library)
        if not clock:
            self.move_clock(900 - int(time.time()) % 900)
        # Not the buses of whoever runs the tests.
        buses = {f"DBUS_{bus}_BUS_ADDRESS": f"unix:path={folder}/no-bus" for bus in ("SESSION", "SYSTEM")}
        environment = self.clock.environment | buses | (variables or {})
        command = [PROGRAMS / "cercad", "serve", "--data", folder, "--radio", f"hci:{controller.path}", *flags]
        self.process = subprocess.Popen(command, env=environment)

    @property
    def now(self):
        return self.clock.now

    def move_clock(self, seconds):
        self.clock.move(seconds)

    def wait_until_serving(self):
        wait_for(lambda: "notRunning" not in [problem["code"] for problem in self.status()["problems"]])

    def curl(self, path, *flags):
        return [
            "curl",
            "-sS",
            "--noproxy",
            "*",
            "--unix-socket",
            self.folder / "cercad.sock",
            *flags,
            f"http://localhost/v1/{path}",
        ]

    def post(self, path, body=None):
        result = subprocess.run(self.curl(path, "--json", json.dumps(body or {})), capture_output=True, check=True)
        return json.loads(result.stdout)

    def run(self, *arguments):
        return cerca_json(*arguments, "--data", self.folder, program="cercad")

    def status(self):
        assert self.process.poll() is None
        return self.run("status")

    def peak_megabytes(self):
        with open(f"/proc/{self.process.pid}/status") as lines:
            return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024

    def close(self):
        self.process.kill()
        self.process.wait()

"""A real desktop's notification service: dunst, on a session bus and an X server of its own."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import dbus

from harness import ENVIRONMENT, wait_for

# With no service folders, so that the bus starts nothing by itself.
BUS = """<busconfig><type>session</type><listen>{}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


class Desktop:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="cerca-desktop-")
        self._processes = []
        self.variables = {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={self._folder.name}/bus"}

    def start_bus(self):
        bus = Path(self._folder.name, "bus.conf")
        bus.write_text(BUS.format(self.variables["DBUS_SESSION_BUS_ADDRESS"]))
        self._start("dbus-daemon", "--nofork", "--print-address", f"--config-file={bus}").stdout.readline()

    def start_logind(self):
        """python-dbusmock's, since the real one needs systemd to be running the machine."""
        self.start_bus()
        self.variables["DBUS_SYSTEM_BUS_ADDRESS"] = self.variables["DBUS_SESSION_BUS_ADDRESS"]
        self._start(sys.executable, "-m", "dbusmock", "--template", "logind")
        bus = dbus.bus.BusConnection(self.variables["DBUS_SYSTEM_BUS_ADDRESS"])
        wait_for(lambda: bus.name_has_owner("org.freedesktop.login1"))
        return bus.get_object("org.freedesktop.login1", "/org/freedesktop/login1")

    def log_in(self):
        self.start_bus()
        settings = Path(self._folder.name, "dunstrc")
        settings.write_text("[everything]\nsummary = *\ntimeout = 0\n")
        display = self._start("Xvfb", "-displayfd", "1", "-nolisten", "tcp").stdout.readline().strip()
        self._start("dunst", "-config", settings, DISPLAY=f":{display}", WAYLAND_DISPLAY="")
        wait_for(lambda: self.control("count", "displayed") == "0")

    def control(self, *arguments):
        result = subprocess.run(
            ["dunstctl", *arguments], capture_output=True, text=True, env=ENVIRONMENT | self.variables
        )
        return result.stdout.strip()

    def wait_for_titles(self, count):
        """Closes notifications until it has seen that many, and gives all their titles, oldest first."""

        def titles():
            self.control("close-all")
            history = sorted(json.loads(self.control("history"))["data"][0], key=lambda each: each["id"]["data"])
            return len(history) >= count and [each["summary"]["data"] for each in history]

        return wait_for(titles)

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
            process.communicate()
        self._folder.cleanup()

    def _start(self, *command, **variables):
        environment = ENVIRONMENT | self.variables | variables
        self._processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment))
        return self._processes[-1]

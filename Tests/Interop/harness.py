"""Runs the built programs as an operator would."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAMS = Path(os.environ.get("CERCA_PROGRAMS", ROOT / ".build" / "release"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("CERCA_")}
_port_holders = []


def cerca(*arguments, program="cerca", env=ENVIRONMENT, **options):
    command = [PROGRAMS / program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=300, **options)


def cerca_json(*arguments, **options):
    result = cerca(*arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def wait_for(produce, seconds=120, shortest_pause=0.02):
    """A question that is dear to ask is asked less often, which leaves the processor to what is awaited."""
    deadline = time.monotonic() + seconds
    while (asked := time.monotonic()) < deadline:
        if value := produce():
            return value
        time.sleep(min(max(4 * (time.monotonic() - asked), shortest_pause), 0.4))
    raise TimeoutError("the awaited state never came")


def reserve_port():
    """A loopback port that the kernel gives to nobody else. It refuses connections until a server listens there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    _port_holders.append(holder)
    return holder.getsockname()[1]


def reserve_address():
    """For a service that stops and comes back at the same place."""
    return f"127.0.0.1:{reserve_port()}"


class Clock:
    """A calendar clock that a test moves, for every program that is started with its `environment`."""

    def __init__(self, link, library):
        self._link, self._shift = link, 0
        self.environment = {**ENVIRONMENT, "LD_PRELOAD": str(library), "CLOCK_SHIFT_LINK": str(link)}

    @property
    def now(self):
        return time.time() + self._shift

    def move(self, seconds):
        self._shift += int(seconds)
        new = self._link.with_suffix(".new")
        new.symlink_to(str(self._shift))
        new.replace(self._link)


class Installation:
    """One store, and the service processes that were started on it."""

    def __init__(self, folder, database_url, clock_library):
        self.folder = folder
        self.flags = ["--data", str(folder / "data")] + (["--database-url", database_url] if database_url else [])
        self.clock_library = clock_library
        self.processes = []
        self.environment = ENVIRONMENT
        # The shared clock stays on its first day when the real one passes midnight.
        self.clock_start = None

    def share_clock(self):
        """From now on its programs run on the clock that this gives, which starts at 09:00 UTC today."""
        clock = Clock(self.folder / "shared.clock", self.clock_library)
        clock.move(9 * 3600 - time.time() % 86400)
        self.environment, self.clock_start = clock.environment, clock.now
        return clock

    def run(self, *arguments):
        return cerca_json("exposure", *arguments, *self.flags, env=self.environment)

    def issue_codes(self, count=1):
        onset = time.strftime("%Y-%m-%d", time.gmtime(self.clock_start))
        return self.run("issue-code", "--onset", onset, "--count", count)["codes"]

    def serve(self, *flags, ahead=0, wait=True, listen="127.0.0.1:0", command=(PROGRAMS / "cerca-exposure", "serve")):
        """Starts a replica whose clock is some seconds ahead."""
        environment = {**self.environment, "CERCA_UPLOAD_DELAY": "0"}
        if ahead:
            environment |= {"LD_PRELOAD": str(self.clock_library), "CLOCK_SHIFT_SECONDS": str(ahead)}
        log = self.folder / f"service-{len(self.processes)}.log"
        with log.open("w") as output:
            arguments = [*command, "--listen", listen, *self.flags, *map(str, flags)]
            process = subprocess.Popen(arguments, stdout=output, stderr=output, env=environment)
        self.processes.append(process)
        if not wait:
            return process

        def announced():
            assert process.poll() is None, log.read_text()
            return [line for line in log.read_text().splitlines(True) if line.startswith("Serving at") and "\n" in line]

        process.url = wait_for(announced, seconds=900)[0].split()[-1]
        process.log = log
        return process

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()

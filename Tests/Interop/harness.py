"""Runs the built programs as an operator would."""

import json
import os
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAMS = ROOT / ".build" / "release"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("CERCA_")}


def cerca(*arguments, program="cerca", **options):
    command = [PROGRAMS / program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT, timeout=300, **options)


def cerca_json(*arguments, **options):
    result = cerca(*arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def wait_for(produce, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if value := produce():
            return value
        time.sleep(0.02)
    raise TimeoutError("the awaited state never came")


class Installation:
    """One store, and the service processes that were started on it."""

    def __init__(self, folder, database_url, clock_library):
        self.folder = folder
        self.flags = ["--data", str(folder / "data")] + (["--database-url", database_url] if database_url else [])
        self.clock_library = clock_library
        self.processes = []

    def run(self, *arguments):
        return cerca_json("exposure", *arguments, *self.flags)

    def issue_codes(self, count=1):
        onset = time.strftime("%Y-%m-%d", time.gmtime())
        return self.run("issue-code", "--onset", onset, "--count", count)["codes"]

    def serve(self, *flags, ahead=0, wait=True, command=(PROGRAMS / "cerca-exposure", "serve")):
        """Starts a replica whose clock is some seconds ahead."""
        environment = {**ENVIRONMENT, "CERCA_UPLOAD_DELAY": "0"}
        if ahead:
            environment |= {"LD_PRELOAD": str(self.clock_library), "CLOCK_SHIFT_SECONDS": str(ahead)}
        log = self.folder / f"service-{len(self.processes)}.log"
        with log.open("w") as output:
            arguments = [*command, "--listen", "127.0.0.1:0", *self.flags, *map(str, flags)]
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

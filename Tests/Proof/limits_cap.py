"""Runs the built programs under a cap on their memory: RLIMIT_DATA, which counts the heap and the threads' stacks."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import ENVIRONMENT, PROGRAMS

USUAL_CAP = 512


@dataclass
class Outcome:
    status: int
    output: str
    errors: str

    @property
    def works(self):
        return self.status == 0

    @property
    def text(self):
        return self.errors + self.output

    @property
    def value(self):
        assert self.works, self.errors
        return json.loads(self.output)


class Cap:
    """`peak` is the most that any of its programs has had resident, in MiB."""

    def __init__(self, folder, mebibytes=USUAL_CAP):
        self.folder, self.mebibytes, self.peak, self.environment = folder, mebibytes, 0, ENVIRONMENT

    @property
    def prefix(self):
        return ["prlimit", f"--data={self.mebibytes << 20}", "--core=0"]

    def run(self, *arguments, program="cerca", **options):
        usage = self.folder / "usage"
        command = ["time", "-f", "%M", "-o", usage, *self.prefix, PROGRAMS / program, *map(str, arguments)]
        environment = self.environment | {"TMPDIR": str(self.folder), "SWIFT_BACKTRACE": "enable=no"}
        run = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=1800, **options)
        self.peak = max(self.peak, int(usage.read_text().split()[-1]) >> 10)
        return Outcome(run.returncode, run.stdout, run.stderr)

    def measure(self, process):
        """Of one that was started with the prefix, and must have survived."""
        assert process.poll() is None, f"it ended with {process.returncode}"
        status, limits = (Path(f"/proc/{process.pid}/{name}").read_text() for name in ["status", "limits"])
        assert re.search(rf"Max data size +{self.mebibytes << 20} ", limits)
        self.peak = max(self.peak, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) >> 10)

    def file(self, content, name="input"):
        """Writes text or bytes, or the pieces of either."""
        with (self.folder / name).open("wb") as file:
            for piece in [content] if isinstance(content, str | bytes) else content:
                file.write(piece.encode() if isinstance(piece, str) else piece)
        return self.folder / name


def needs(mebibytes):
    """For a trial that the usual cap is too small for."""
    return pytest.mark.parametrize("mebibytes", [mebibytes], ids=[f"{mebibytes}MiB"])


def repeated(unit, size):
    """`size` bytes of it, in pieces."""
    block = unit * max(1, (1 << 20) // len(unit))
    yield from (block for _ in range(size // len(block)))
    yield block[: size % len(block)]

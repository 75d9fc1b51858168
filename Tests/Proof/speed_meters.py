"""Processor time and memory as the kernel counts them, and the tables that show them."""

import contextlib
import os
import re
import resource
import statistics
import time
from dataclasses import dataclass
from pathlib import Path


def process_seconds(pid):
    """The processor time of all of a process's threads, to the nanosecond."""
    # What clock_getcpuclockid gives, which Python lacks.
    return time.clock_gettime(~pid << 3 | 2)


def family_seconds(pid):
    """The same with its children, also those that have ended."""
    while True:
        before = _family(pid)
        with contextlib.suppress(OSError):
            living = sum(process_seconds(member) for member in [pid, *before[0]])
            if _family(pid) == before:
                return living + before[1] / os.sysconf("SC_CLK_TCK")


def ended_children_seconds():
    """The processor time of the programs that this process has waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _family(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return [int(child) for child in children], int(fields[13]) + int(fields[14])


def megabytes(pid, field="VmRSS"):
    """Resident memory with shared libraries, in millions of bytes. VmHWM is its peak."""
    return int(re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def descriptors(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


@dataclass
class Cost:
    """Microseconds for each request: by the clock, and of the server's and the database's processor time."""

    wall: float
    server: float
    database: float = 0

    @property
    def processor(self):
        return self.server + self.database

    @property
    def rate(self):
        return 1e6 / self.wall

    def __add__(self, other):
        return Cost(self.wall + other.wall, self.server + other.server, self.database + other.database)

    @staticmethod
    def median(costs):
        return Cost(*(statistics.median(vars(cost)[part] for cost in costs) for part in vars(costs[0])))


class Ratio:
    """The median of the ratios within rounds, which a machine's changing speed disturbs least."""

    def __init__(self, tops, bottoms):
        self.rounds = [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]
        self.median = statistics.median(self.rounds)

    def __str__(self):
        return f"{self.median:.2f} ({min(self.rounds):.2f} to {max(self.rounds):.2f})"


def in_turn(contestants, round_number):
    """Who goes first changes with each round."""
    return contestants[:: -1 if round_number % 2 else 1]


def verdict(is_met):
    return "met" if is_met else "**missed**"


def show(title, heading, rows):
    """Prints a table in the Markdown of the manual."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [heading, *rows]]
    lines.insert(1, "|---" * len(heading) + "|")
    print(f"\n\n{title}\n\n" + "\n".join(lines) + "\n")

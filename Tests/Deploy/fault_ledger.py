"""What clients asked of the system, and what it told them."""

import enum
import hashlib
import time
from dataclasses import dataclass, field
from itertools import pairwise, takewhile


class Outcome(enum.Enum):
    ACKNOWLEDGED = "acknowledged"
    REFUSED = "refused"
    # No reply, or a server's error. It may or may not have been stored.
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, status):
        if status == 200:
            return cls.ACKNOWLEDGED
        return cls.REFUSED if status and 400 <= status < 500 else cls.UNKNOWN


@dataclass(frozen=True)
class Entry:
    """One request. `items` are what it would store, and `code` what it would spend."""

    kind: str
    door: str
    status: int | None
    began: float
    ended: float
    items: tuple = ()
    code: str | None = None

    @property
    def outcome(self):
        return Outcome.of(self.status)


@dataclass
class Ledger:
    """Threads only add to it, in steps that are atomic in Python."""

    entries: list = field(default_factory=list)
    # For each published path, the hash of every version that was seen, and where it was seen first.
    versions: dict = field(default_factory=dict)
    # The export files that any index has named.
    listed: set = field(default_factory=set)
    # Published files that a door said did not exist.
    denials: list = field(default_factory=list)
    # The chat's messages, as its event stream gave them.
    streamed: list = field(default_factory=list)

    def record(self, kind, door, status, began, items=(), code=None):
        self.entries.append(Entry(kind, door, status, began, time.monotonic(), tuple(items), code))

    def saw(self, path, contents, door):
        self.versions.setdefault(path, {}).setdefault(hashlib.sha256(contents).hexdigest(), door)

    def having(self, kind, *outcomes):
        return [entry for entry in self.entries if entry.kind == kind and entry.outcome in outcomes]

    def items(self, kind, *outcomes):
        return {item for entry in self.having(kind, *outcomes) for item in entry.items}

    def served_since(self, moment):
        """The kinds and doors, in pairs, of the requests that began after then and were acknowledged."""
        served = set()
        for entry in reversed(self.entries):
            if entry.ended < moment:
                break
            if entry.began >= moment and entry.outcome is Outcome.ACKNOWLEDGED:
                served.add((entry.kind, entry.door))
        return served

    def failures(self, moment, door=None):
        """The servers' errors, and None for no reply, with which requests have ended since then at that door or any."""
        recent = takewhile(lambda entry: entry.ended >= moment, reversed(self.entries))
        return {entry.status for entry in recent if entry.outcome is Outcome.UNKNOWN and door in (None, entry.door)}

    def longest_silence(self, kind, door, start, end):
        """The most seconds that passed between two times with no acknowledgement."""
        times = [entry.ended for entry in self.having(kind, Outcome.ACKNOWLEDGED) if entry.door == door]
        times = [start, *sorted(moment for moment in times if start < moment < end), end]
        return max(later - earlier for earlier, later in pairwise(times))

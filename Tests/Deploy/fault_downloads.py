"""Phones and a CDN that fetch what is published, again and again."""

from fault_calendar import PERIOD
from fault_clients import Reply

INDEX = "/exports/index.txt"


def listed_in(index):
    return ["/" + name for name in index.decode().split()]


class FolderDoor:
    """A replica's published folder, read as a CDN would. `read` gives the bytes for a URL's path."""

    def __init__(self, name, read):
        self.name, self._read = name, read

    def send(self, kind, path):
        try:
            headers = {"Signature": self._read(f"{path}.sig").decode().strip()} if path.startswith("/v1/") else {}
            return Reply(200, headers, self._read(path))
        except OSError:
            # The folder follows the store, and is gone while its host is down.
            return Reply()


class Downloader:
    def __init__(self, system, door, chance):
        self._system, self._ledger, self._door, self._chance = system, system.ledger, door, chance
        self.name, self._fetched = door.name, set()

    def step(self):
        """Fetches the newest batch, which seals it if it is due, any new export file, and an older one of each."""
        batches = self.batches()
        self.fetch(batches[-1])
        exports = self.index() or []
        new = [path for path in exports if path not in self._fetched]
        for path in [*new[-3:], self._chance.choice(batches + exports)]:
            self.fetch(path)

    def batches(self):
        """From the one before the run. The last seconds are left out, since a batch comes after its time."""
        releases = range(int(self._system.started - 2) // PERIOD * PERIOD, int(self._system.clock.now - 2) + 1, PERIOD)
        return [f"/v1/exposed/{release * 1000}" for release in releases]

    def index(self):
        reply = self._door.send("download", INDEX)
        if reply.status != 200:
            return None
        self._ledger.listed.update(listed_in(reply.body))
        return listed_in(reply.body)

    def fetch(self, path):
        """Gives the file, which must have been published, or None."""
        reply = self._door.send("download", path)
        if reply.status == 404:
            self._ledger.denials.append((path, self._door.name))
        if reply.status != 200:
            return None
        self._fetched.add(path)
        self._ledger.saw(path, reply.body, self._door.name)
        if signature := reply.headers.get("Signature"):
            self._ledger.saw(f"the signature of {path}", signature.encode(), self._door.name)
        return reply.body

    def paths(self):
        return self.batches() + (self.index() or [])

    def has_everything(self):
        """Whether it gives every batch, and lists and gives every file that any index has listed."""
        paths = self.paths()
        return self._ledger.listed <= set(paths) and all(self.fetch(path) is not None for path in paths)

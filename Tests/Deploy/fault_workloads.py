"""The whole load, and the audit of what it left behind."""

import io
import random
import zipfile

from cluster import patiently
from fault_checker import Holdings
from fault_clients import PROXY, Load
from fault_downloads import Downloader
from fault_members import Driver, Listener, Student, stored_stays
from fault_uploads import Reporter

WRITES = ["DP-3T key", "GAEN key", "check-in", "point", "message"]
THROUGH_PROXY = {(kind, PROXY) for kind in [*WRITES, "download", "event"]}
EXPORT_HEADER = 16
STORED_FILES = """
    SELECT '/v1/exposed/' || release_time, encode(body, 'hex') FROM exposure.batches
    UNION ALL SELECT 'the signature of /v1/exposed/' || release_time, encode(signature::bytea, 'hex')
    FROM exposure.batches
    UNION ALL SELECT '/' || path, encode(body, 'hex') FROM exposure.export_files
"""


class Workloads:
    """About 40 writes and 30 downloads a second, when nothing is broken."""

    def __init__(self, system, seed):
        self._system, self._seeds = system, random.Random(seed)
        self._load, self._listening = Load(), Load()
        # People are new each time, so that a second run on one system starts from nothing too.
        name = f"run{seed}"
        self._api_keys = {
            role: system.run("exposure", "add-api-key", "--role", role)["key"] for role in ["admin", "device"]
        }
        self._students = [Student(system, self._load, f"{name}-student{number}") for number in range(2)]
        administrator = Driver(system, self._load, f"{name}-ada")
        self._drivers = [administrator, Driver(system, self._load, f"{name}-mo", administrator)]
        self._listener = Listener(system, administrator, self._chance())
        self.everywhere = THROUGH_PROXY | {("DP-3T key", door.name) for door in system.replica_doors()}

    def __enter__(self):
        system, load = self._system, self._load
        for step in [Reporter.report_dp3t, Reporter.report_dp3t, Reporter.race, Reporter.report_gaen]:
            reporter = Reporter(system, load, self._chance(), self._api_keys)
            load.repeat(lambda step=step, reporter=reporter: step(reporter), pause=0.4)
        for door in [system.proxy_door(), *system.replica_doors(), *system.folder_doors()]:
            load.repeat(self._downloader(door).step, pause=0.4)
        for student in self._students:
            load.repeat(student.check_in, pause=0.8)
        for driver in self._drivers:
            load.repeat(driver.report_position, pause=0.4)
            # A member may send 60 messages a minute.
            load.repeat(driver.say, pause=1.05)
        self._listening.repeat(self._listener.read_event, pause=0)
        return self

    def __exit__(self, *_):
        try:
            self._load.stop()
        finally:
            self._listening.stop(wake=self._listener.interrupt)
            self._listener.close()

    def raise_errors(self):
        self._load.raise_errors()
        self._listening.raise_errors()

    def audit(self, compiled):
        """Stops the load, has everything published, and reads back what the system holds."""
        system, administrator = self._system, self._drivers[0]
        self._load.stop()
        door = system.proxy_door(timeout=120)
        # The stream is in order, so once this has come through it, all has.
        administrator.say(door)
        messages = administrator.stored_messages(door)
        settle(lambda: system.ledger.streamed[-1:] == messages[-1:])

        system.clock.advance()
        system.empty_caches()
        doors = [*system.replica_doors(timeout=120), *system.folder_doors(), door]
        first, *others = map(self._downloader, doors)
        incomplete = [each.name for each in [first, *others] if not settle(each.has_everything)]
        files = {path: first.fetch(path) or b"" for path in first.paths()}
        # Every door may be answering from its memory.
        for path, body in (row.split("|") for row in system.sql(STORED_FILES)):
            if path in system.ledger.versions:
                system.ledger.saw(path, bytes.fromhex(body), "the store")
        return Holdings(
            stored={
                "DP-3T key": batch_keys(files, compiled("batch").Batch),
                "GAEN key": export_keys(files, compiled("export").Export),
                "check-in": stored_stays(system),
                "point": [point for driver in self._drivers for point in driver.stored_points(door)],
                "message": messages,
            },
            incomplete=incomplete,
        )

    def _downloader(self, door):
        return Downloader(self._system, door, self._chance())

    def _chance(self):
        return random.Random(self._seeds.getrandbits(64))


def settle(condition):
    """Whether it came true. If not, the checker says what is missing."""
    try:
        return bool(patiently(condition, seconds=90))
    except TimeoutError:
        return False


def batch_keys(files, batch_type):
    batches = [batch_type.FromString(body) for path, body in files.items() if path.startswith("/v1/")]
    return [entry.key.hex() for batch in batches for entry in batch.entries]


def export_keys(files, export_type):
    keys = []
    for path, body in files.items():
        if path.startswith("/exports/") and body:
            with zipfile.ZipFile(io.BytesIO(body)) as archive:
                export = export_type.FromString(archive.read("export.bin")[EXPORT_HEADER:])
            keys += [key.data.hex() for key in export.keys]
    return keys

"""The faults. Each strikes, waits for a sign that it was felt, yields while it lasts, and then takes its cause away.

None restarts or repairs anything: a host gets its power back, a cable is mended, a file is deleted, a clock is set.
"""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from subprocess import PIPE

from cluster import CACHE_FOLDER, DATA_FOLDER, DATABASE_DISK, PUBLISHED_FOLDER, SERVICE_UNITS

MINUTE, DAY = 60, 86_400
KINDS = REPLICA, PRIMARY, NETWORK, DISK, CLOCK = "Replica", "Primary", "Network", "Disk", "Clock"
# No host has this address, so what is sent to it is lost without a sign.
NOWHERE = "02:00:00:00:00:ff"


@dataclass(frozen=True)
class Fault:
    kind: str
    name: str
    strike: Callable
    # Whether service must come back through the proxy while the fault lasts.
    is_masked: bool
    # A batch and an export fall due just before the strike, unless the fault moves the calendar itself.
    moves_calendar: bool


FAULTS = []


def fault(kind, name, is_masked=True, moves_calendar=False):
    def register(strike):
        FAULTS.append(Fault(kind, name, contextmanager(strike), is_masked, moves_calendar))
        return FAULTS[-1]

    return register


@contextmanager
def unplugged(network, host):
    network.cut(host)
    try:
        yield
    finally:
        network.mend(host)


@contextmanager
def without_power(network, host):
    try:
        # Or the kernel, which lives on, would tell every peer that its connection had closed.
        with unplugged(network, host):
            host.stop()
            yield
    finally:
        host.start()


@contextmanager
def parted(host, others):
    pairs = [pair for other in others if other is not host for pair in [(host, other), (other, host)]]
    for sender, receiver in pairs:
        sender.ip(f"neighbour replace {receiver.address} lladdr {NOWHERE} nud permanent dev eth0")
    try:
        yield
    finally:
        for sender, receiver in pairs:
            sender.ip(f"neighbour delete {receiver.address} dev eth0")


@contextmanager
def filled(host, disk):
    """Takes every free byte, and again whenever some are freed, as a runaway log would."""
    filler = f"{disk}/filler"
    assert host.run("findmnt", "--noheadings", "--output=FSTYPE", "--mountpoint", disk).stdout.split()[-1] == "tmpfs"
    script = 'until cat /dev/zero 2>/dev/null >>"$0"; echo full; read -rt 0.5; [ $? -le 128 ]; do :; done; rm "$0"'
    with host.popen("bash", "-c", script, filler, stdin=PIPE, stdout=PIPE) as writer:
        writer.stdout.readline()
        try:
            yield
        finally:
            writer.communicate()


@contextmanager
def skewed(run, host, seconds):
    run.calendar.skew(host, seconds)
    try:
        yield
    finally:
        run.calendar.skew(host, 0)


@fault(REPLICA, "Its services are killed")
def kill_services(run):
    host = run.choose_replica(is_killed=True)
    host.run("systemctl", "kill", "--signal=KILL", *SERVICE_UNITS)
    run.until_failure(host.name)
    yield


@fault(REPLICA, "Its host loses power")
def cut_replica_power(run):
    host = run.choose_replica(is_killed=True)
    with without_power(run.cluster.network, host):
        run.until_failure(host.name)
        yield


@fault(PRIMARY, "PostgreSQL is killed")
def kill_postgres(run):
    run.primary.shell(f'first=$(head -1 {DATA_FOLDER}/postmaster.pid); kill -KILL "$first" $(pgrep -P "$first") || :')
    run.until_failure()
    yield


@fault(PRIMARY, "Its host loses power")
def cut_primary_power(run):
    with without_power(run.cluster.network, run.primary):
        run.until_failover()
        yield


@fault(NETWORK, "A replica is cut from the database")
def part_replica(run):
    host = run.choose_replica()
    with parted(host, run.cluster.databases):
        run.until_unavailable(host)
        yield


@fault(NETWORK, "The primary is cut from the replicas", is_masked=False)
def part_primary_from_replicas(run):
    with parted(run.primary, run.cluster.replicas):
        run.until_failure()
        # Both shorter and longer than it takes either end to give a connection up.
        run.hold(0, 25)
        yield


@fault(NETWORK, "The primary is cut from its standbys", moves_calendar=True)
def part_primary_from_standbys(run):
    """The replicas still reach it, and ask it to seal what the next primary will seal again."""
    with parted(run.primary, run.cluster.databases):
        run.calendar.advance()
        run.until_failover()
        yield


@fault(NETWORK, "The primary is cut from everything")
def unplug_primary(run):
    with unplugged(run.cluster.network, run.primary):
        run.until_failover()
        yield


@fault(NETWORK, "The synchronous standby is cut from everything")
def unplug_standby(run):
    standby = run.cluster.synchronous_standby()
    with unplugged(run.cluster.network, standby):
        run.until("another standby is synchronous", lambda: run.cluster.synchronous_standby() is not standby)
        yield


@fault(DISK, "The primary's", moves_calendar=True)
def fill_primary(run):
    with filled(run.primary, DATABASE_DISK):
        run.calendar.advance()
        run.until_failover()
        yield


@fault(DISK, "The synchronous standby's", moves_calendar=True)
def fill_standby(run):
    standby = run.cluster.synchronous_standby()
    with filled(standby, DATABASE_DISK):
        run.calendar.advance()
        run.until("another standby is synchronous", lambda: run.cluster.synchronous_standby() is not standby)
        yield


@fault(DISK, "A replica's published folder", moves_calendar=True)
def fill_published_folder(run):
    host = run.choose_replica()

    def complaints():
        return host.journal("cerca-exposure").count("No space left")

    before = complaints()
    with filled(host, PUBLISHED_FOLDER):
        run.calendar.advance()
        run.until("the replica logs a full disk", lambda: complaints() > before)
        yield


@fault(DISK, "The proxy's cache", moves_calendar=True)
def fill_cache(run):
    with filled(run.cluster.proxy, CACHE_FOLDER):
        run.calendar.advance()
        run.until_newest_files_pass_the_proxy()
        yield


@fault(CLOCK, "Jumps by 2 minutes to 400 days")
def skew_far(run):
    host = run.choose_replica()
    with skewed(run, host, run.chance.choice([-1, 1]) * run.chance.choice([2 * MINUTE, 2 * DAY, 400 * DAY])):
        run.until_unavailable(host)
        yield


@fault(CLOCK, "Is 400 days fast when the services start")
def start_fast(run):
    """Every job runs at the start, those that delete what is old among them."""
    host = run.choose_replica(is_killed=True)

    def refusals():
        return host.journal(*SERVICE_UNITS).count('"job":"tracking-retention"')

    before = refusals()
    with skewed(run, host, 400 * DAY):
        host.run("systemctl", "kill", "--signal=KILL", *SERVICE_UNITS)
        run.until("the replica refuses to delete", lambda: refusals() > before)
        yield


@fault(CLOCK, "Is 50 seconds fast, and seals early", moves_calendar=True)
def skew_within_tolerance(run):
    run.calendar.advance(past_release=-45)
    with skewed(run, run.choose_replica(), 50):
        its_time = run.calendar.now + 50
        run.until("the next batch is sealed", lambda: run.open_batch() > its_time)
        yield
    run.calendar.advance()


ONE_OF_EACH = [kill_services, cut_primary_power, part_replica, fill_primary, skew_far]


def schedule(chance, each_kind):
    """That many of each kind, shared among its faults, in a random order."""
    faults = []
    for kind in KINDS:
        ways = [fault for fault in FAULTS if fault.kind == kind]
        faults += [ways[number % len(ways)] for number in range(each_kind)]
    chance.shuffle(faults)
    return faults

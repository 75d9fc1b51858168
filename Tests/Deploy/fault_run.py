"""Strikes a system under load with one fault after another, and times its return."""

import random
import time
from dataclasses import dataclass

from cluster import patiently
from fault_clients import PROXY
from fault_downloads import Downloader
from fault_kinds import Fault
from fault_workloads import WRITES

SERVICE = {(kind, PROXY) for kind in [*WRITES, "download"]}


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    fault: Fault
    lasted: float
    # The longest that some kind of write, and that downloads, went without a success through the proxy.
    write_pause: float
    download_pause: float
    # From the fault's end until every replica served and both standbys streamed.
    mending: float


class Run:
    def __init__(self, system, workloads, seed):
        self._system, self._workloads = system, workloads
        self.cluster, self.calendar, self.chance = system.cluster, system.clock, random.Random(seed)
        self.timings, self.restarted = [], []
        self._killed, self._struck, self.primary = None, time.monotonic(), None
        self._until_whole(self._struck)
        self._lives = system.lives()

    def suffer(self, fault):
        self._killed, self.primary = None, self.cluster.primary()
        if not fault.moves_calendar:
            self.calendar.advance()
            # Sealing begins with the next request, so the fault may come before, during or after it.
            self.hold(0, 0.2)
        self._struck = time.monotonic()
        with fault.strike(self):
            if fault.is_masked:
                self._until_served(SERVICE, time.monotonic())
            self.hold(0, 2)
            ended = time.monotonic()
        self._until_whole(ended)
        whole = time.monotonic()

        lives = self._system.lives()
        self.restarted += [unit for unit in lives if lives[unit] != self._lives[unit] and unit[0] != self._killed]
        self._lives = lives

        def pause(*kinds):
            return max(self._system.ledger.longest_silence(kind, PROXY, self._struck, whole) for kind in kinds)

        self.timings.append(Timing(fault, ended - self._struck, pause(*WRITES), pause("download"), whole - ended))
        return self.timings[-1]

    def choose_replica(self, is_killed=False):
        host = self.chance.choice(self.cluster.replicas)
        if is_killed:
            self._killed = host.name
        return host

    def hold(self, least, most):
        time.sleep(self.chance.uniform(least, most))

    def open_batch(self):
        return int(self.cluster.sql("SELECT release_time FROM exposure.open_batch")[0]) / 1000

    def until(self, state, condition):
        try:
            patiently(lambda: self._workloads.raise_errors() or condition())
        except TimeoutError:
            raise AssertionError(f"waited in vain until {state}") from None

    def until_unavailable(self, host):
        self.until(f"{host.name} answers 503", lambda: 503 in self._system.ledger.failures(self._struck, host.name))

    def until_failure(self, door=None):
        self.until(f"a request fails at {door or 'any door'}", lambda: self._system.ledger.failures(self._struck, door))

    def until_failover(self):
        self.until("there is a new primary", lambda: self.cluster.primary() is not self.primary)

    def until_newest_files_pass_the_proxy(self):
        replica, proxy = (
            Downloader(self._system, door, self.chance)
            for door in [self._system.replica_doors()[0], self._system.proxy_door()]
        )

        def pass_it():
            return (exports := replica.index()) and proxy.fetch(exports[-1]) and proxy.fetch(proxy.batches()[-1])

        self.until("the newest files come through the proxy", pass_it)

    def _until_served(self, pairs, since):
        try:
            self.until("service returns", lambda: pairs <= self._system.ledger.served_since(since))
        except AssertionError as error:
            raise AssertionError(f"{error} for {sorted(pairs - self._system.ledger.served_since(since))}") from None

    def _until_whole(self, since):
        self._until_served(self._workloads.everywhere, since)
        self.until("the cluster is whole", lambda: self.cluster.is_whole() and self._has_successor())

    def _has_successor(self):
        """A standby is synchronous for some seconds before Patroni has recorded that it may take over."""
        state = self.cluster.patroni(self.cluster.synchronous_standby())
        return state.get("sync_standby") and not state.get("tags", {}).get("nofailover")

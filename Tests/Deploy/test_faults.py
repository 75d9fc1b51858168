"""Faults under load, on the cluster that deploy/national installs. See docs/faults.md."""

import os
import random
import time

import pytest

import fault_report as report
from cluster import CACHE_FOLDER, DATABASE_DISK, PUBLISHED_FOLDER
from fault_calendar import Calendar
from fault_checker import violations
from fault_kinds import ONE_OF_EACH, parted, schedule
from fault_ledger import Outcome
from fault_run import Run
from fault_system import System
from fault_workloads import WRITES, Workloads

pytestmark = pytest.mark.xdist_group("cluster")
SEED = int(os.environ.get("FAULT_SEED", "1"))
EACH_KIND = 20


@pytest.fixture(scope="module")
def calendar(cluster, clock_library, full):
    if full:
        for host, folder in [(cluster.proxy, CACHE_FOLDER), *((host, PUBLISHED_FOLDER) for host in cluster.replicas)]:
            host.stop()
            host.add_disk(folder, "32m")
            host.start()
        # Each failover leaves a 16 MB file of log, which stays until `wal_mb` more has been written.
        for host in cluster.databases:
            host.resize_disk(DATABASE_DISK, "1500m")
    calendar = Calendar(cluster, clock_library)
    cluster.wait_until_whole()
    return calendar


def test_nothing_acknowledged_is_lost_and_service_returns(cluster, calendar, compiled, full):
    faults = schedule(random.Random(SEED), EACH_KIND) if full else ONE_OF_EACH
    system = System(cluster, calendar)
    with Workloads(system, SEED) as workloads:
        run = Run(system, workloads, SEED)
        for number, fault in enumerate(faults, 1):
            timing = run.suffer(fault)
            print(f"{time.strftime('%T')} {number}/{len(faults)} {report.progress(timing)}", flush=True)
        holdings = workloads.audit(compiled)
    holdings.restarted, ledger = run.restarted, system.ledger
    print(report.recoveries(run.timings), report.acknowledgements(ledger, holdings), report.files(ledger), sep="\n\n")

    assert violations(ledger, holdings) == {}
    assert all(ledger.items(kind, Outcome.ACKNOWLEDGED) for kind in WRITES)
    assert len(ledger.listed) > len(faults) // 2, "files should have been sealed all through the run"
    assert ledger.having("DP-3T key", Outcome.REFUSED), "spent codes should have been tried again"


def set_synchronous(cluster, value):
    changes = [f"--set={name}={value}" for name in ["synchronous_mode", "synchronous_mode_strict"]]
    cluster.primary().run("cerca-patronictl", "edit-config", "--force", "--quiet", *changes)


@pytest.mark.long
def test_the_checker_finds_what_an_asynchronous_failover_loses(cluster, calendar, compiled):
    system = System(cluster, calendar)
    with Workloads(system, SEED + 1) as workloads:
        run = Run(system, workloads, SEED)
        run.primary = cluster.primary()
        set_synchronous(cluster, "false")
        run.until("no standby is waited for", lambda: cluster.sql("SHOW synchronous_standby_names") in ([], [""]))
        with parted(run.primary, cluster.databases):
            calendar.advance()
            run.until_failover()
        set_synchronous(cluster, "true")
        run.until("the cluster is whole", cluster.is_whole)
        holdings = workloads.audit(compiled)
    found = violations(system.ledger, holdings)
    print(report.acknowledgements(system.ledger, holdings), {name: len(cases) for name, cases in found.items()})
    assert {kind for kind, _ in found["lost"]} >= {"DP-3T key", "check-in", "point", "message"}
    assert "files_changed" in found

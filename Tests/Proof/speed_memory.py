"""Each service's memory when idle, and over a soak."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from speed_load import listening
from speed_meters import descriptors, megabytes, show, verdict

IDLE_TARGET = 45
# Flat means that from the second fifth of the soak to the last, the medians rise by no more than these.
FLAT_MEGABYTES, FLAT_DESCRIPTORS = 2, 4
ROUND_SECONDS = 2


def idle(sites, uses, seconds):
    """Each site is used, and then left alone."""
    for site in sites:
        for _ in range(uses):
            site.workload.visit(site.send)
            site.workload.round(site.send, 4)
    time.sleep(seconds)
    sizes = {}
    for site in sites:
        sizes.setdefault(site.workload.name, {})[site.engine] = megabytes(site.send.service.pid)
    rows = [
        [name.title(), *(f"{size:.1f}" for size in by_engine.values()), verdict(max(by_engine.values()) < IDLE_TARGET)]
        for name, by_engine in sizes.items()
    ]
    show("Idle", ["Service", *(f"{engine}, MB" for engine in sizes["exposure"]), f"Under {IDLE_TARGET}"], rows)


def fifths(samples):
    """The medians of the second fifth and of the last."""
    fifth = len(samples) // 5
    return statistics.median(samples[fifth : 2 * fifth]), statistics.median(samples[-fifth:])


def is_flat(samples, allowance):
    early, late = fifths(samples)
    return late - early <= allowance


def soak(sites, rounds, count, round_seconds=ROUND_SECONDS):
    """All sites at once. Every list of requests comes on new connections, and every round has new streams."""

    def load(site):
        memory, files, pid, start = [], [], site.send.service.pid, time.monotonic()
        site.send.count = 0
        for number in range(rounds):
            with listening(site.send.service.url, site.workload.streams):
                site.workload.round(site.send, count)
            if number % 15 == 0:
                site.workload.visit(site.send)
            time.sleep(max(0, start + (number + 1) * round_seconds - time.monotonic()))
            memory.append(megabytes(pid))
            files.append(descriptors(pid))
        is_met = is_flat(memory, FLAT_MEGABYTES) and is_flat(files, FLAT_DESCRIPTORS)
        spans = ["{:.1f} to {:.1f}".format(*fifths(memory)), "{:.0f} to {:.0f}".format(*fifths(files))]
        return [site.workload.name.title(), site.engine, f"{site.send.count:,}", *spans, verdict(is_met)]

    start = time.monotonic()
    with ThreadPoolExecutor(len(sites)) as pool:
        rows = list(pool.map(load, sites))
    heading = ["Service", "Store", "Requests", "Resident MB", "Descriptors", "Flat"]
    show(f"Soak, {time.monotonic() - start:.0f} s", heading, rows)

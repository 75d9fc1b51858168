"""The tables of docs/capacity.md: measured costs, and the arithmetic that takes them to a country."""

import contextlib

import speed_costs
from speed_costs import MEGABYTE, RELAY, SYNC, Publisher
from speed_meters import Cost, show
from speed_reports import CERTIFY, CHAFF, DP3T, FAKE_DP3T, GAEN_KEYS, ISSUE, PUBLISH, VERIFY
from speed_store import DAY, PERIOD

SCALE = 126 / 83
DEVICES = 30e6 * SCALE
REPORTS_A_DAY = 80_679 * SCALE
REPORTS_IN_A_FORTNIGHT = 2 * 438_776 * SCALE
# A day's reports are taken to come in six hours. Devices sync in the first quarter of each period.
RUSH = 4
DAYS_BETWEEN_FAKES = 5
REPORTS_IN_A_PERIOD = round(REPORTS_A_DAY * RUSH * PERIOD / DAY, -3)
REPORTS_A_SECOND = REPORTS_A_DAY * RUSH / DAY
FAKES_A_SECOND = DEVICES / DAYS_BETWEEN_FAKES / DAY
SYNCS_A_SECOND = DEVICES * RUSH / PERIOD

# The keys of a report, its requests, those of a fake, and the seconds for which each reply is held.
PROTOCOLS = {
    "DP-3T": (1, [ISSUE, DP3T], [FAKE_DP3T], 1.5),
    "GAEN": (GAEN_KEYS, [ISSUE, VERIFY, CERTIFY, PUBLISH], [CHAFF] * 3, 1),
}


def measure(new_store, rounds, count, reports=int(REPORTS_IN_A_PERIOD), embargoed=int(REPORTS_A_DAY)):
    """`reports` is the size of the period that is published, while a day's last keys wait out their embargo."""
    with new_store() as store:
        requests = speed_costs.of_requests(store, rounds, count)
    with new_store() as store:
        with contextlib.closing(Publisher(store, periods=3)) as publisher:
            small = publisher.batch(10)
            releases = {"DP-3T": publisher.batch(reports), "GAEN": publisher.export(reports * GAEN_KEYS, embargoed)}
        front = speed_costs.of_nginx(store, small.paths[0], releases["GAEN"].paths[0], rounds, count)

    rows = [[name, f"{cost.server:,.0f}", f"{cost.database:,.0f}"] for name, cost in requests.items()]
    show("Measured: requests", ["Request", "Replica, µs", "PostgreSQL, µs"], rows)
    rows = [[name, f"{cost:,.0f}"] for name, cost in front.items()]
    show("Measured: nginx", ["Over TLS", "nginx, µs"], rows)
    _show_columns("Measured: publishing the busiest period", [_published(release) for release in releases.values()])
    needs = [_needs(*PROTOCOLS[name], requests, front, release) for name, release in releases.items()]
    _show_columns("Arithmetic: what the peak needs", needs)


def _published(release):
    return {
        "Keys": f"{release.keys:,}",
        "Seconds until it can be downloaded": f"{release.seconds:.1f}",
        "Processor seconds, replica and PostgreSQL": f"{release.processor_seconds:.1f}",
        "The replica's peak memory, MB": f"{release.peak_megabytes:,.0f}",
        "Bytes a key in the files": f"{release.size / release.keys:.1f}",
        "Bytes a key in the table of published keys": f"{release.stored_bytes / release.keys:.0f}",
    }


def _needs(keys, real, fake, delay, requests, front, release):
    def cores(part):
        whole = [getattr(sum((requests[name] for name in names), Cost(0, 0)), part) for names in (real, fake)]
        return (REPORTS_A_SECOND * whole[0] + FAKES_A_SECOND * whole[1]) / 1e6

    uploads = (REPORTS_A_SECOND + FAKES_A_SECOND) * len(fake)
    key_bytes = release.size / release.keys
    daily_bytes = REPORTS_A_DAY * keys * key_bytes
    rush_bytes = SYNCS_A_SECOND * REPORTS_IN_A_PERIOD * keys * key_bytes
    kept_keys = REPORTS_IN_A_FORTNIGHT * keys
    return {
        "Requests a second for reports, real and fake": f"{uploads:,.0f}",
        "Replies being held at once": f"{uploads * delay:,.0f}",
        "Cores of replicas for them": f"{cores('server'):.3f}",
        "Cores of PostgreSQL": f"{cores('database'):.3f}",
        "Cores of nginx, at a connection a request": f"{uploads * front[RELAY] / 1e6:.2f}",
        "Two weeks' files, MB": f"{kept_keys * key_bytes / 1e6:,.0f}",
        "Two weeks in the table of published keys, MB": f"{kept_keys * release.stored_bytes / release.keys / 1e6:,.0f}",
        "A device's downloads on the peak day, MB": f"{daily_bytes / 1e6:.1f}",
        "All devices' downloads on that day, TB": f"{daily_bytes * DEVICES / 1e12:,.0f}",
        "Downloads after the busiest period, Gbit/s": f"{rush_bytes * 8 / 1e9:,.0f}",
        "Cores of nginx for those syncs' connections": f"{SYNCS_A_SECOND * front[SYNC] / 1e6:,.0f}",
        "Cores of nginx for their bytes": f"{rush_bytes / 1e6 * front[MEGABYTE] / 1e6:,.0f}",
    }


def _show_columns(title, columns):
    show(title, ["", *PROTOCOLS], [[name, *(column[name] for column in columns)] for name in columns[0]])

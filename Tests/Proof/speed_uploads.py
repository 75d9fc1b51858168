"""Uploads against pgbench, on one database."""

from speed_load import Sender
from speed_meters import Cost, Ratio, in_turn, show, verdict
from speed_pgbench import LOGGING, Pgbench, record
from speed_reports import CERTIFY, DP3T, GAEN_KEYS, PUBLISH, VERIFY, Reporters
from speed_store import period_start

TARGET = 0.5
# As many as the default pool lets write at once.
CONNECTIONS = 12
PROTOCOLS = {"dp3t": ("pending_keys", 1), "gaen": ("waiting_export_keys", GAEN_KEYS)}
ROWS = {
    "DP-3T, one key": [DP3T],
    f"GAEN, from the code to {GAEN_KEYS} stored keys": [VERIFY, CERTIFY, PUBLISH],
    "Its `/v1/publish` alone": [PUBLISH],
}


def check_stored(store, protocol, count, report):
    """Runs `report`, and fails unless that leaves so many people's keys, and none of their codes and tokens."""
    table, keys_each = PROTOCOLS[protocol]
    tables = [table, "issued_codes", "codes", "tokens"]

    def counts():
        return [
            int(line) for line in store.sql("exposure", "".join(f"SELECT count(*) FROM {t};" for t in tables)).split()
        ]

    before = counts()
    result = report(count)
    added = [after - earlier for after, earlier in zip(counts(), before, strict=True)]
    assert added == [count * keys_each, count, 0, 0], f"{count} reports added {added} rows to {tables}"
    return result


def race(store, rounds, people):
    """`people` gives the size of a round under each protocol."""
    send = Sender(store.start("exposure", at=period_start()), CONNECTIONS, store.postgres)
    reporters = Reporters(store, send)
    flags, store.flags = store.flags, [*store.flags[:-1], store.database_url + LOGGING]
    logged = store.start("exposure", at=send.service.now())
    store.flags = flags
    benches = {
        protocol: Pgbench(store, record(store.postgres, logged, getattr(reporters, protocol)), CONNECTIONS)
        for protocol in PROTOCOLS
    }
    logged.terminate()

    theirs = {}
    for protocol, bench in benches.items():
        ours = getattr(reporters, protocol)
        ours(Sender(send.service, CONNECTIONS), CONNECTIONS * 4)
        for number in range(rounds):
            for report in in_turn([lambda count, ours=ours: ours(send, count), bench.report], number):
                for name, cost in (check_stored(store, protocol, people[protocol], report) or {}).items():
                    theirs.setdefault(name, []).append(cost)
    _show(send.costs, theirs)


def _show(ours, theirs):
    def whole(costs, steps):
        return [sum(parts, Cost(0, 0)) for parts in zip(*(costs[step] for step in steps), strict=True)]

    rows = []
    for name, steps in ROWS.items():
        cerca, pgbench = whole(ours, steps), whole(theirs, steps)
        ratio = Ratio([cost.rate for cost in cerca], [cost.rate for cost in pgbench])
        rates = [f"{Cost.median(side).rate:,.0f}" for side in (cerca, pgbench)]
        thrift = Ratio([cost.processor for cost in pgbench], [cost.processor for cost in cerca])
        rows.append([name, *rates, ratio, verdict(ratio.median >= TARGET), f"{thrift.median:.2f}"])
    heading = ["Upload", "Cerca, a second", "pgbench, a second", "Ratio", f"At least {TARGET}"]
    heading.append("Ratio per processor second")
    show("Uploads against pgbench", heading, rows)

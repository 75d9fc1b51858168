"""A run's figures, as the tables in docs/faults.md."""

from statistics import median

from fault_kinds import FAULTS
from fault_ledger import Outcome
from fault_workloads import WRITES

COLUMNS = {
    "lasted": "Lasted",
    "write_pause": "Writes paused",
    "download_pause": "Downloads paused",
    "mending": "Whole after",
}


def table(heads, rows):
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [heads, ["---"] * len(heads), *rows])


def progress(timing):
    figures = (f"{head.lower()} {getattr(timing, name):.0f} s" for name, head in COLUMNS.items())
    return f"{timing.fault.kind}: {timing.fault.name}: {', '.join(figures)}"


def recoveries(timings):
    def spread(seconds):
        return f"{median(seconds):.0f} / {max(seconds):.0f}"

    rows = []
    for fault in FAULTS:
        if own := [timing for timing in timings if timing.fault is fault]:
            columns = [[getattr(timing, name) for timing in own] for name in COLUMNS]
            rows.append([fault.kind, fault.name, len(own), *map(spread, columns)])
    return table(["Kind", "Fault", "Count", *COLUMNS.values()], rows)


def acknowledgements(ledger, holdings):
    rows = []
    for kind in WRITES:
        told, stored = ledger.items(kind, Outcome.ACKNOWLEDGED), set(holdings.stored[kind])
        failed, refused = ledger.having(kind, Outcome.UNKNOWN), ledger.having(kind, Outcome.REFUSED)
        counts = map(len, [told, told - stored, failed, refused])
        rows.append([kind, *(f"{count:,}" for count in counts)])
    return table(["", "Acknowledged", "Lost", "Requests that failed", "Requests refused"], rows)


def files(ledger):
    batches = sum(path.startswith("/v1/") for path in ledger.versions)
    codes, downloads = (len(ledger.having(kind, Outcome.ACKNOWLEDGED)) for kind in ["code", "download"])
    return f"{codes:,} codes, {batches} batches, {len(ledger.listed)} export files, {downloads:,} downloads"

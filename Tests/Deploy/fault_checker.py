"""Holds the ledger against what the system has in the end. Each check gives what is wrong, which should be nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest

from fault_ledger import Outcome

TOO_MANY_REQUESTS = 429


@dataclass
class Holdings:
    # By kind of request, the items that were read back, with any repeats. Messages are in their order.
    stored: dict
    # The replicas and folders that lack a file which was published.
    incomplete: list = field(default_factory=list)
    # The units that began anew, or ended, though no fault had killed them.
    restarted: list = field(default_factory=list)


def lost(ledger, holdings):
    return [
        (kind, item)
        for kind, stored in holdings.stored.items()
        for item in sorted(ledger.items(kind, Outcome.ACKNOWLEDGED) - set(stored))
    ]


def doubled(ledger, holdings):
    counts = Counter((kind, item) for kind, stored in holdings.stored.items() for item in stored)
    return [item for item, count in counts.items() if count > 1]


def stored_though_refused(ledger, holdings):
    found = []
    for kind, stored in holdings.stored.items():
        refused = ledger.items(kind, Outcome.REFUSED) - ledger.items(kind, Outcome.ACKNOWLEDGED, Outcome.UNKNOWN)
        found += [(kind, item) for item in sorted(refused.intersection(stored))]
    return found


def codes_spent_twice(ledger, holdings):
    """A code buys one DP-3T key or one token, and a token one certificate. A key counts even if nobody was told."""
    published, keys = set(holdings.stored["DP-3T key"]), defaultdict(set)
    for entry in ledger.having("DP-3T key", *Outcome):
        if entry.outcome is Outcome.ACKNOWLEDGED or published.issuperset(entry.items):
            keys[entry.code].update(entry.items)
    purchases = Counter({code: len(bought) for code, bought in keys.items()})
    purchases.update(entry.code for entry in ledger.having("token", Outcome.ACKNOWLEDGED))
    certificates = Counter(entry.code for entry in ledger.having("certificate", Outcome.ACKNOWLEDGED))
    return sorted(code for code, count in (purchases | certificates).items() if count > 1)


def codes_lost(ledger, holdings):
    """Those that were issued, and then refused though nothing can have spent them."""
    refused, perhaps_spent = set(), set()
    for entry in ledger.having("DP-3T key", *Outcome) + ledger.having("token", *Outcome):
        if entry.outcome is not Outcome.REFUSED:
            perhaps_spent.add(entry.code)
        elif entry.status != TOO_MANY_REQUESTS:
            refused.add(entry.code)
    return sorted(refused - perhaps_spent)


def files_changed(ledger, holdings):
    return [(path, versions) for path, versions in ledger.versions.items() if len(versions) > 1]


def files_missing(ledger, holdings):
    return sorted(set(ledger.denials)) + holdings.incomplete


def stream_astray(ledger, holdings):
    """The first place where the stream differs from the conversation."""
    pairs = enumerate(zip_longest(ledger.streamed, holdings.stored["message"]))
    return [(place, streamed, stored) for place, (streamed, stored) in pairs if streamed != stored][:1]


def restarted(ledger, holdings):
    return holdings.restarted


CHECKS = [
    lost,
    doubled,
    stored_though_refused,
    codes_spent_twice,
    codes_lost,
    files_changed,
    files_missing,
    stream_astray,
    restarted,
]


def violations(ledger, holdings):
    """What each check that failed found, by its name."""
    return {check.__name__: found for check in CHECKS if (found := check(ledger, holdings))}

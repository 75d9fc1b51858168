"""Each of the checker's checks fails on a fault that is planted in a sound history."""

import pytest

from fault_checker import CHECKS, Holdings, violations
from fault_ledger import Ledger

KINDS = ["DP-3T key", "GAEN key", "check-in", "point", "message"]


class History:
    """Sound, though it has refusals, and requests of unknown outcome of which some were stored."""

    def __init__(self):
        self.ledger, self.holdings = Ledger(), Holdings({kind: ["told", "untold"] for kind in KINDS})
        for kind in KINDS:
            self.add(kind, 200, "told", code="first")
            self.add(kind, 403, "refused", code="first")
            self.add(kind, None, "untold", code="second")
            self.add(kind, 401, "untold", code="second")
            self.add(kind, 503, "dropped", code="second")
        self.add("token", 429, code="third")
        self.add("token", 200, code="third")
        self.add("certificate", 200, code="third")
        self.ledger.streamed += ["told", "untold"]
        for door in ["proxy", "app1"]:
            self.ledger.saw("/v1/exposed/0", b"batch", door)

    def add(self, kind, status, *items, code):
        self.ledger.record(kind, "proxy", status, 0, items, code)

    def store(self, kind, item):
        self.holdings.stored[kind].append(item)


PLANTED = [
    *[("lost", lambda history, kind=kind: history.add(kind, 200, "gone", code="new")) for kind in KINDS],
    ("doubled", lambda history: history.store("DP-3T key", "told")),
    ("doubled", lambda history: history.store("GAEN key", "untold")),
    ("stored_though_refused", lambda history: history.store("GAEN key", "refused")),
    ("codes_spent_twice", lambda history: history.store("DP-3T key", "dropped")),
    ("codes_spent_twice", lambda history: history.add("token", 200, code="first")),
    ("codes_spent_twice", lambda history: history.add("token", 200, code="third")),
    ("codes_spent_twice", lambda history: history.add("certificate", 200, code="third")),
    ("codes_lost", lambda history: history.add("DP-3T key", 403, "key", code="new")),
    ("files_changed", lambda history: history.ledger.saw("/v1/exposed/0", b"other", "app2")),
    ("files_missing", lambda history: history.ledger.denials.append(("/v1/exposed/0", "app2"))),
    ("files_missing", lambda history: history.holdings.incomplete.append("app2's folder")),
    ("stream_astray", lambda history: history.ledger.streamed.pop()),
    ("stream_astray", lambda history: history.ledger.streamed.reverse()),
    ("stream_astray", lambda history: history.ledger.streamed.append("untold")),
    ("restarted", lambda history: history.holdings.restarted.append(("app1", "cerca-campus"))),
]


@pytest.mark.parametrize(("check", "plant"), PLANTED)
def test_a_planted_fault_fails_its_check_and_no_other(check, plant):
    history = History()
    assert violations(history.ledger, history.holdings) == {}
    plant(history)
    assert list(violations(history.ledger, history.holdings)) == [check]


def test_every_check_has_a_planted_fault():
    assert {check for check, _ in PLANTED} == {check.__name__ for check in CHECKS}

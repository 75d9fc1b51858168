"""A service in use, and what its requests cost with ten times the data."""

from speed_load import Sender
from speed_meters import Cost, Ratio, in_turn, show, verdict
from speed_store import period_start
from speed_workloads import FLAGS

TARGET = 1.25
CONNECTIONS = 4


class Site:
    """A running service that holds `size` units of its workload's data."""

    def __init__(self, store, kind, size):
        self.engine = store.engine
        service = store.start(kind.name, *FLAGS.get(kind.name, []), at=period_start())
        self.send = Sender(service, CONNECTIONS, store.postgres)
        self.workload = kind(store, self.send)
        self.workload.fill(size)
        assert store.count(kind.name, kind.table) >= size * kind.rows_in_a_unit


def compare(small, large, rounds, count):
    """For each request, its processor time on the small site and the large site's ratio to that."""
    for site in (small, large):
        site.workload.store.settle()
        site.workload.round(site.send, count // 2)
        site.send.costs.clear()
    for number in range(rounds):
        for site in in_turn([small, large], number):
            site.workload.round(site.send, count)
    results = {}
    for name, costs in small.send.costs.items():
        ratio = Ratio([cost.processor for cost in large.send.costs[name]], [cost.processor for cost in costs])
        results[name] = Cost.median(costs).processor, ratio
    return results


def show_results(results):
    """They are by request, and then by database."""
    rows = []
    for name, by_engine in results.items():
        cells = [cell for cost, ratio in by_engine.values() for cell in (f"{cost:,.0f}", f"{ratio.median:.2f}")]
        rows.append([name, *cells, verdict(all(ratio.median <= TARGET for _, ratio in by_engine.values()))])
    columns = [column for engine in by_engine for column in (f"{engine}, µs", "Ratio at ten times")]
    show("Ten times the data", ["Request", *columns, f"At most {TARGET}"], rows)

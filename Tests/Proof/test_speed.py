"""Speed and memory, side by side with nginx and pgbench. docs/performance.md and docs/capacity.md hold the tables.

Each ratio is printed beside its target. What is asserted is that the measurement is sound, never what it finds. The
short form's figures are too few to mean anything.
"""

import contextlib
import itertools
import mmap
import os

import pytest

import speed_capacity
import speed_downloads
import speed_growth
import speed_memory
import speed_uploads
from speed_growth import Site
from speed_meters import megabytes
from speed_servers import Postgres
from speed_store import Store
from speed_workloads import WORKLOADS

ENGINES = ["PostgreSQL", "SQLite"]


@pytest.fixture(scope="module")
def postgres():
    with contextlib.closing(Postgres()) as server:
        yield server


@contextlib.contextmanager
def stores(folder, postgres, clock_library):
    """Gives a function that makes a store. Their services are ended afterwards."""
    numbers = itertools.count()
    with contextlib.ExitStack() as made:

        def new(engine="PostgreSQL"):
            server = postgres if engine == "PostgreSQL" else None
            return made.enter_context(Store(folder / str(next(numbers)), server, clock_library))

        yield new


@pytest.fixture
def new_store(tmp_path, postgres, clock_library):
    with stores(tmp_path, postgres, clock_library) as new:
        yield new


def test_downloads_against_nginx(new_store, full):
    store = new_store()
    sizes = ([10, 2_000, 30_000], [1_000, 100_000]) if full else ([10], [4_000])
    speed_downloads.race(store, speed_downloads.publish(store, *sizes), rounds=7 if full else 1)


def test_uploads_against_pgbench(new_store, full):
    people = {"dp3t": 2400, "gaen": 960} if full else {"dp3t": 36, "gaen": 36}
    speed_uploads.race(new_store(), rounds=7 if full else 1, people=people)


def test_capacity(new_store, full):
    if full:
        speed_capacity.measure(new_store, rounds=5, count=240)
    else:
        speed_capacity.measure(new_store, rounds=1, count=12, reports=100, embargoed=100)


def test_growth_to_ten_times_the_data(new_store, full):
    size, rounds, count = (100, 7, 80) if full else (1, 1, 4)
    # The short form has SQLite's sites only in the tests of memory.
    pairs = {engine: (new_store(engine), new_store(engine)) for engine in ENGINES[: 2 if full else 1]}
    results = {}
    for kind, (engine, (small, large)) in itertools.product(WORKLOADS, pairs.items()):
        with small, large:
            sites = Site(small, kind, size), Site(large, kind, 10 * size)
            for name, result in speed_growth.compare(*sites, rounds, count).items():
                results.setdefault(f"{kind.name.title()}: {name}", {})[engine] = result
    speed_growth.show_results(results)


class TestMemory:
    @pytest.fixture(scope="class")
    def sites(self, tmp_path_factory, postgres, clock_library, full):
        """The four services on each database, sharing their accounts as on a campus."""
        with stores(tmp_path_factory.mktemp("sites"), postgres, clock_library) as new:
            made = [new(engine) for engine in ENGINES]
            yield [Site(store, kind, size=20 if full else 1) for kind in WORKLOADS for store in made]

    def test_idle(self, sites, full):
        speed_memory.idle(sites, uses=3 if full else 1, seconds=5 if full else 0)

    def test_soak(self, sites, full):
        if full:
            speed_memory.soak(sites, rounds=300, count=10)
        else:
            speed_memory.soak(sites, rounds=5, count=1, round_seconds=0)

    def test_a_leak_would_be_seen(self):
        kept, samples = [], []
        for _ in range(20):
            kept.append(mmap.mmap(-1, 1_000_000, mmap.MAP_PRIVATE | mmap.MAP_POPULATE))
            samples.append(megabytes(os.getpid()))
        assert not speed_memory.is_flat(samples, speed_memory.FLAT_MEGABYTES)

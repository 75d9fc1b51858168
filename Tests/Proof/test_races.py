"""ThreadSanitizer watches the HTTP server and the store under the loads of Tests/Races/Loads. Nothing is suppressed."""

import json
import subprocess

import pytest

import sanitized

REPORTED = 66


@pytest.fixture(scope="module")
def program():
    return sanitized.build("cerca-races", "thread")


@pytest.fixture
def store(installation):
    """The flags that choose the database."""
    return installation.flags[2:]


@pytest.fixture
def run(program, tmp_path):
    def run(*arguments):
        environment = sanitized.environment(tmp_path, TSAN_OPTIONS=f"exitcode={REPORTED}")
        command = [program, *map(str, arguments), "--json"]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=1800)

    return run


@pytest.fixture
def load(run, full, request):
    """Runs a load that must be clean, and gives what it did."""

    def load(*arguments):
        result = run(*arguments, "--rounds", 40 if full else 2)
        assert "ThreadSanitizer" not in result.stderr and result.returncode == 0, result.stderr
        counts = json.loads(result.stdout)
        print(f"\n{request.node.name}: no report in", ", ".join(f"{count:,} {name}" for name, count in counts.items()))
        return counts

    return load


def assert_reports_planted_race(result):
    assert result.returncode == REPORTED, result.stderr
    assert "WARNING: ThreadSanitizer" in result.stderr and "PlantedRace" in result.stderr, result.stderr


def test_a_race_between_handlers_is_reported(run):
    assert_reports_planted_race(run("planted-in-server"))


def test_a_race_between_transactions_is_reported(run, store):
    assert_reports_planted_race(run("planted-in-store", *store))


@pytest.mark.parametrize("module", ["CercaHTTPServer", "CercaStorage", "CercaSQLiteDriver", "CercaPostgresDriver"])
def test_the_product_is_instrumented(program, module):
    objects = list((program.parent / f"{module}.build").glob("*.o"))
    assert any(b"__tsan_write8" in path.read_bytes() for path in objects)


def test_server(load):
    counts = load("server")
    assert counts["requests"] and counts["events"] and counts["abandoned"] and counts["stops"]


def test_store(load, store):
    counts = load("store", *store)
    assert counts["commits"] and counts["rollbacks"] and counts["reads"]
    assert counts["notifications"] == (counts["commits"] if store else 0)


def test_live_events(load, store):
    counts = load("live", *store)
    assert counts["events"] > counts["commits"] > 0

"""A replica whose clock jumps, or is wrong from its start, beside one that is right."""

import time

import pytest

import dp3t_client as client
from harness import ENVIRONMENT, PROGRAMS, Clock, cerca_json, wait_for

DAY = 86_400
TOLERANCE = ("--clock-tolerance", "10m")
TRACKING = (PROGRAMS / "cerca-tracking", "serve")


def serve_with_own_clock(installation, **options):
    clock = Clock(installation.folder / "own.clock", installation.clock_library)
    installation.environment = clock.environment
    service = installation.serve(*TOLERANCE, **options)
    installation.environment = ENVIRONMENT
    return service, clock


class Vehicle:
    def __init__(self, installation):
        self._flags = installation.flags
        self._run("add-admin")
        self._token = self._run("add-device")["token"]

    def report(self, service):
        return client.call(f"{service.url}/tracking/in/osmand/{self._token}?lat=1&lon=2&timestamp={time.time():.0f}")[0]

    def points(self):
        return self._run("export", "--format", "geojson")["features"]

    def _run(self, command, *flags):
        return cerca_json(command, "ada@example.org", *flags, *self._flags, program="cerca-tracking")


@pytest.mark.parametrize("days", [-1, 30])
def test_it_never_denies_that_a_batch_exists(postgres_installation, days):
    service, clock = serve_with_own_clock(postgres_installation)
    batch = f"{service.url}/v1/exposed/{client.now(-60) // client.PERIOD * client.PERIOD}"
    assert client.call(batch)[0] == 200
    clock.move(days * DAY)
    # For a moment, what it has just served comes again from memory.
    assert wait_for(lambda: (status := client.call(batch)[0]) != 200 and status) == 503
    assert client.call(f"{service.url}/exports/index.txt")[0] == 503
    assert client.call(f"{service.url}/healthz")[0] == 200
    clock.move(-days * DAY)
    assert client.call(batch)[0] == 200


def test_a_slow_one_acknowledges_no_point_that_it_would_set_aside(postgres_installation):
    vehicle = Vehicle(postgres_installation)
    service, clock = serve_with_own_clock(postgres_installation, command=TRACKING)
    clock.move(-2 * DAY)
    assert vehicle.report(service) == 503
    clock.move(2 * DAY)
    assert vehicle.report(service) == 200
    assert len(vehicle.points()) == 1


def test_a_fast_one_deletes_no_history(postgres_installation):
    vehicle = Vehicle(postgres_installation)
    assert vehicle.report(postgres_installation.serve(*TOLERANCE, command=TRACKING)) == 200
    wrong = postgres_installation.serve(*TOLERANCE, ahead=400 * DAY, command=TRACKING)
    wait_for(lambda: '"job":"tracking-retention"' in wrong.log.read_text() or not vehicle.points())
    assert len(vehicle.points()) == 1

"""The hci back end, through cercad, on RootCanal's controllers, with Bumble as the peer and tshark as the judge."""

import contextlib
import os
import random
import signal
import subprocess

import pytest
from bumble.core import AdvertisingData

from beacons import LENGTH, SERVICE, assert_unlinkable, event, field, next_beacon, report, service_data, service_list
from harness import wait_for
from phone import Phone
from station import QUICK, Station, join

LEGACY_COMMANDS = set(range(0x2006, 0x200E))
EXTENDED_COMMANDS = set(range(0x2035, 0x2044))
both_generations = pytest.mark.parametrize("legacy", [False, True], ids=["extended", "legacy"])
both_protocols = pytest.mark.parametrize("protocol", ["dp3t", "gaen"])


@pytest.fixture
def start(sqlite_installation, tmp_path, clock_library, air):
    """Starts a daemon on a new controller, and gives both once its beacon is on the air."""
    with contextlib.ExitStack() as stack:

        def start(protocol, *flags, legacy=False, timing=QUICK):
            controller = air.add("station", legacy=legacy)
            join(sqlite_installation, tmp_path / "device", protocol)
            station = Station(tmp_path / "device", controller, clock_library, [*timing, *flags])
            stack.callback(station.close)
            next_beacon(controller)
            station.wait_for_problem(None)
            return station, controller

        yield start


@pytest.fixture
def phone(air):
    with contextlib.closing(Phone(air.add("phone"))) as phone:
        yield phone


def scan_types(controller):
    """Whether each scan was active, and whether it was from a random address."""
    legacy = {(each[0], each[5]) for opcode, each in controller.commands if opcode == 0x200B}
    return legacy | {(each[3], each[0]) for opcode, each in controller.commands if opcode == 0x2041}


@both_generations
@both_protocols
def test_bumble_and_the_daemon_hear_each_other(start, phone, protocol, legacy):
    station, controller = start(protocol, "--transmit-power", "-12", legacy=legacy)
    phone.scan()
    advertisement, payload = wait_for(lambda: phone.service_data(SERVICE[protocol]))
    assert len(payload) == LENGTH[protocol] and not advertisement.is_connectable
    # A legacy controller cannot be asked for a power, and RootCanal's has this one.
    power = -10 if legacy else -12
    assert station.radio()["transmitPower"] == power
    stated = advertisement.data.get(AdvertisingData.TX_POWER_LEVEL, raw=True)
    assert stated == (power.to_bytes(1, "little", signed=True) if protocol == "dp3t" else None)

    assert station.status()["sightings"] == 0
    phone.advertise(service_data(protocol) + service_list(protocol))
    station.wait_for_nearby(1)
    assert station.status()["sightings"] > 0
    assert scan_types(controller) == {(0, 1)}
    assert not {opcode for opcode, _ in controller.commands} & (EXTENDED_COMMANDS if legacy else LEGACY_COMMANDS)


def test_tshark_decodes_the_beacon_as_exposure_notification(start, phone, tmp_path):
    _, controller = start("gaen")
    phone.scan()
    _, payload = wait_for(lambda: phone.service_data(SERVICE["gaen"]))
    controller.write_capture(tmp_path / "capture")

    def tshark(*arguments):
        command = ["tshark", "-n", "-r", tmp_path / "capture", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert "Google/Apple Exposure Notification" in tshark("-V")
    fields = tshark("-Y", "bluetooth.gaen", "-T", "fields", "-e", "bluetooth.gaen.rpi", "-e", "bluetooth.gaen.aemd")
    assert fields.split()[-2:] == [payload[:16].hex(), payload[16:].hex()]
    assert tshark("-Y", "_ws.malformed") == ""


@both_generations
def test_address_and_payload_change_together_even_during_a_scan(start, legacy):
    station, controller = start("gaen", legacy=legacy, timing=["--advertising-interval", "100ms"])
    for _ in range(3):
        wait_for(lambda: controller.is_scanning)
        old = next_beacon(controller)
        station.move_clock(21 * 60)
        next_beacon(controller, unlike=old)
    assert_unlinkable(controller.sent)

    station.run("tracing", "off")
    controller.wait_for_silence()
    wait_for(lambda: not controller.is_scanning)
    station.run("tracing", "on")
    next_beacon(controller)
    station.process.terminate()
    assert station.process.wait() == 0
    controller.wait_for_silence()
    assert_unlinkable(controller.sent)


@both_generations
def test_an_identifier_in_a_scan_response_is_asked_for_from_a_random_address(start, phone, legacy):
    station, controller = start("dp3t", legacy=legacy)
    phone.advertise(service_list("dp3t"), scan_response=service_data("dp3t"), connectable=True)
    station.wait_for_nearby(1)
    assert scan_types(controller) == {(0, 1), (1, 1)}


@both_generations
@pytest.mark.parametrize(
    "data", [service_list("dp3t"), field(0xFF, b"\x4c\x00\x01" + bytes(16))], ids=["open", "background"]
)
def test_an_iphone_is_read(start, phone, data, legacy):
    station, controller = start("dp3t", "--read-iphones", legacy=legacy)
    phone.identifier = os.urandom(16)
    phone.advertise(data, connectable=True)
    station.wait_for_nearby(1)
    assert phone.readers and all(reader.is_random for reader in phone.readers)
    assert_unlinkable(controller.sent)


def test_a_characteristic_of_the_wrong_length_is_dropped(start, phone):
    station, _ = start("dp3t", "--read-iphones")
    phone.identifier = os.urandom(17)
    phone.advertise(service_list("dp3t"), connectable=True)
    wait_for(lambda: station.radio()["malformedPackets"])
    assert station.next_scan()["nearby"] == 0


def test_no_iphone_is_read_unless_the_user_opts_in(start, phone):
    station, controller = start("dp3t")
    phone.identifier = os.urandom(16)
    phone.advertise(service_list("dp3t"), connectable=True)
    wait_for(lambda: (1, 1) in scan_types(controller))
    assert station.next_scan()["nearby"] == 0
    assert not phone.readers


def test_truncated_and_random_packets_are_dropped_and_counted(start):
    station, controller = start("gaen", timing=["--advertising-interval", "100ms", "--scan-duration", "1m"])
    wait_for(lambda: controller.is_scanning)
    whole = report(service_data("gaen"))[3:]
    bad = [event(whole[:length]) for length in range(len(whole))]
    bad += [report(service_data("gaen")[:length]) for length in range(1, 24)]
    bad += [report(service_data("gaen", bytes(length))) for length in (0, 16, 19, 21)]
    controller.inject(b"".join(bad))
    wait_for(lambda: station.radio()["malformedPackets"] == len(bad))

    noise = random.Random(1)
    for _ in range(3000):
        controller.inject(event(noise.choice([b"\x02", b"\x0d"]) + noise.randbytes(noise.randrange(80))))
        controller.inject(report(noise.randbytes(noise.randrange(32))))
    wait_for(lambda: station.radio()["malformedPackets"] > 5000 and not controller.backlog)
    assert sum(opcode == 0x0C03 for opcode, _ in controller.commands) == 1

    # Bytes that are not even packets cost a reset, which also ends the scan.
    controller.inject(b"\xff" + noise.randbytes(500))
    wait_for(lambda: sum(opcode == 0x0C03 for opcode, _ in controller.commands) > 1)
    station.wait_for_problem(None)
    next_beacon(controller)
    assert station.status()["sightings"] == 0


def test_a_flood_of_beacons_fills_neither_memory_nor_disk(start):
    station, controller = start("gaen", timing=["--advertising-interval", "100ms", "--scan-duration", "1m"])
    wait_for(lambda: controller.is_scanning)
    before, count = station.peak_megabytes(), 100_000
    # The bad packet at the end shows when all before it has been taken in.
    controller.inject(b"".join(report(service_data("gaen")) for _ in range(count)) + event(b""))
    wait_for(lambda: station.radio()["malformedPackets"])
    controller.unplug()
    wait_for(lambda: station.radio()["nearby"])
    status = station.status()
    assert status["sightings"] == status["radio"]["nearby"] == 256
    assert count / 10 < status["radio"]["droppedBeacons"] <= count - 256
    assert station.peak_megabytes() - before < 6
    assert sum(file.stat().st_size for file in station.folder.iterdir()) < 1_000_000


def test_an_unplugged_controller_is_reported_and_taken_up_again(start):
    station, controller = start("gaen")
    controller.unplug()
    station.wait_for_problem("noAdapter")
    assert not station.status()["active"]
    controller.plug()
    next_beacon(controller)
    station.wait_for_problem(None)
    assert_unlinkable(controller.sent)


def test_the_watchdog_notices_a_hung_controller_between_scans(start):
    timing = ["--advertising-interval", "100ms", "--scan-interval", "5m", "--scan-duration", "200ms"]
    station, controller = start("gaen", legacy=True, timing=timing)
    wait_for(lambda: station.radio().get("lastScan"))
    controller.hung = True
    station.wait_for_problem("failed")
    controller.hung = False
    station.wait_for_problem(None)


def test_the_controller_ends_the_beacon_of_a_frozen_daemon(start):
    station, controller = start("dp3t")

    def leases():
        starts = (each for opcode, each in controller.commands if opcode == 0x2039 and each[0])
        return [int.from_bytes(each[3:5], "little") / 100 for each in starts]

    # A lease also ends with the beacon's epoch, which spares this test most of a minute.
    station.move_clock(int(1800 - station.now % 900 - 8))
    wait_for(lambda: min(leases()) <= 10)
    station.process.send_signal(signal.SIGSTOP)
    controller.wait_for_silence()
    assert all(0 < lease <= 60 for lease in leases())
    last = controller.sent[-1]
    station.process.send_signal(signal.SIGCONT)
    next_beacon(controller, unlike=last)
    assert_unlinkable(controller.sent)

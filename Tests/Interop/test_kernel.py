"""The management back end and the user channel, through cercad, against the real kernel and bluetoothd.

One boot serves every test. hci0 is an extended controller and hci1 a legacy one.
"""

import contextlib
import functools
import os
import signal
import struct
import tempfile

import pytest

from air import Air
from beacons import SERVICE, assert_unlinkable, field, next_beacon, service_data, service_list
from guest import Guest, GuestStation
from harness import PROGRAMS, Installation, wait_for
from phone import Phone
from station import join

EXTENDED, LEGACY = 0, 1
READ_INFORMATION, SET_CONNECTABLE, SET_PRIVACY = 0x0004, 0x0007, 0x002F
ADD_DEVICE, REMOVE_DEVICE, ADD_ADVERTISING, REMOVE_ADVERTISING, READ_MONITORS = 0x0033, 0x0034, 0x003E, 0x003F, 0x0051
ADD_TO_ACCEPT_LIST = 0x2011
TIMING = ["--advertising-interval", "200ms", "--scan-interval", "5s", "--scan-duration", "4s"]
LONG_SCAN = ["--advertising-interval", "200ms", "--scan-duration", "1m"]
# Swift may be installed in a private home. This changes only the guest's copy.
OPEN_LIBRARY_FOLDERS = """
    folder=$(ldd /run/cercad | awk '/libswiftCore/ { print $3 }')
    while [[ $folder == /*/* ]]; do folder=${folder%/*}; chmod o+x "$folder"; done
"""
both_adapters = pytest.mark.parametrize("adapter", [EXTENDED, LEGACY], ids=["extended", "legacy"])


class Bench:
    def __init__(self, guest, controllers, phone_controller):
        self.guest, self.controllers, self.phone_controller = guest, controllers, phone_controller
        self.cleanup = contextlib.ExitStack()
        self._count = 0

    def start(self, adapter, protocol="gaen", flags=TIMING, radio="mgmt:hci{}", capabilities=None, problem=None):
        """With capabilities, it runs as nobody from a file that has them."""
        self._count += 1
        folder, program = f"/run/device-{self._count}", [PROGRAMS / "cercad"]
        self.guest.shell(f"cp -r --preserve=mode {self.guest.folder}/{protocol} {folder}")
        if capabilities is not None:
            granted = f"{capabilities}+p" if capabilities else "="
            self.guest.shell(f"cp -n {program[0]} /run/cercad; setcap {granted} /run/cercad; chown -R nobody {folder}")
            self.guest.shell(OPEN_LIBRARY_FOLDERS)
            program = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "/run/cercad"]
        station = GuestStation(self.guest, folder, ["--radio", radio.format(adapter), *flags], program)
        self.cleanup.callback(station.stop)
        station.wait_for_problem(problem)
        return station, self.controllers[adapter]

    def phone(self):
        self.cleanup.callback(self.phone_controller.plug)
        self.cleanup.callback(self.phone_controller.unplug)
        return self.cleanup.enter_context(contextlib.closing(Phone(self.phone_controller)))

    def rotate(self, controller):
        old = next_beacon(controller)
        self.guest.move_clock(21)
        next_beacon(controller, unlike=old)

    def settings(self, adapter):
        return self.guest.manage(adapter, READ_INFORMATION)[13:17]

    def monitors(self, adapter):
        return struct.unpack_from("<H", self.guest.manage(adapter, READ_MONITORS), 11)[0]


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    for protocol in SERVICE:
        with contextlib.closing(Installation(tmp_path_factory.mktemp(protocol), None, None)) as installation:
            join(installation, folder / protocol, protocol)
    with tempfile.TemporaryDirectory(prefix="cerca-air.") as sockets, contextlib.closing(Air(sockets)) as air:
        controllers = [air.add("extended"), air.add("legacy", legacy=True)]
        with contextlib.closing(Guest(folder, controllers)) as guest:
            yield Bench(guest, controllers, air.add("phone"))


@pytest.fixture
def bench(machine):
    for controller in machine.controllers:
        controller.sent.clear()
    with machine.cleanup:
        yield machine


def test_two_daemons_meet_rotate_while_scanning_and_leave_nothing_behind(bench):
    before = [bench.settings(adapter) for adapter in (EXTENDED, LEGACY)]
    pairs = [bench.start(adapter, flags=[*TIMING, "--transmit-power", "-12"]) for adapter in (EXTENDED, LEGACY)]
    for (station, controller), power in zip(pairs, (-12, -10), strict=True):
        station.wait_for_nearby(1)
        assert station.radio()["transmitPower"] == power
        assert next_beacon(controller).data[:11].hex() == "02011a03036ffd17166ffd"
        for _ in range(2):
            wait_for(lambda controller=controller: controller.is_scanning)
            bench.rotate(controller)
    for adapter, (station, controller) in enumerate(pairs):
        station.stop()
        controller.wait_for_silence()
        assert_unlinkable(controller.sent)
        assert bench.monitors(adapter) == 0
        assert bench.settings(adapter) == before[adapter]


@both_adapters
def test_no_beacon_while_the_adapter_is_discoverable_or_connectable(bench, adapter):
    guest = bench.guest
    guest.set(adapter, "Discoverable", True)
    bench.cleanup.callback(guest.set, adapter, "Discoverable", False)
    station, controller = bench.start(adapter, problem="discoverable")
    phone = bench.phone()
    phone.advertise(service_data("gaen"))
    station.wait_for_nearby(1)
    assert not controller.sent

    switches = [
        lambda on: guest.set(adapter, "Discoverable", on),
        lambda on: guest.manage(adapter, SET_CONNECTABLE, bytes([on])),
    ]
    switches[0](False)
    for switch in switches:
        station.wait_for_problem(None)
        next_beacon(controller)
        switch(True)
        station.wait_for_problem("discoverable")
        controller.wait_for_silence()
        controller.sent.clear()
        switch(False)
        assert_unlinkable([next_beacon(controller)])


@both_adapters
def test_an_old_payload_never_returns_after_power_off_or_rfkill(bench, adapter):
    guest = bench.guest
    station, controller = bench.start(adapter)
    for problem in ("poweredOff", "blocked"):
        old = next_beacon(controller)
        switch = f"/sys/class/bluetooth/hci{adapter}/rfkill*/soft"
        if problem == "blocked":
            guest.shell(f"echo 1 >{switch}")
        else:
            guest.set(adapter, "Powered", False)
        station.wait_for_problem(problem)
        # Frozen, it cannot tidy up in time to hide what the kernel would send by itself.
        with station.frozen():
            guest.move_clock(21)
            guest.shell(f"echo 0 >{switch}")
            guest.set(adapter, "Powered", True)
            count = len(controller.sent)
            controller.wait_for_silence()
        station.wait_for_problem(None)
        next_beacon(controller, unlike=old)
        assert old.data not in {each.data for each in controller.sent[count:]}
    assert_unlinkable(controller.sent)


def test_a_suspend_is_followed_by_a_fresh_address(bench):
    pairs = [bench.start(adapter) for adapter in (EXTENDED, LEGACY)]
    old = [next_beacon(controller) for _, controller in pairs]
    # The kernel goes as far as freezing every process, waits, and comes back.
    bench.guest.shell("echo freezer >/sys/power/pm_test; echo freeze >/sys/power/state")
    for (station, controller), before in zip(pairs, old, strict=True):
        station.wait_for_problem(None)
        assert next_beacon(controller).address != before.address
    # This moves the clock of both.
    for _, controller in pairs:
        bench.rotate(controller)
        assert_unlinkable(controller.sent)


def test_a_beacon_expires_after_a_crash_and_the_next_daemon_ends_the_scan(bench):
    pairs = [bench.start(adapter, flags=LONG_SCAN) for adapter in (EXTENDED, LEGACY)]
    crashes = []

    def freeze_in_a_scan(adapter, station):
        bench.guest.shell(f"kill -CONT {station.pid}; sleep 0.1; kill -STOP {station.pid}")
        has_note = bench.guest.ask("shell", f"test -s /dev/shm/cerca-monitor-hci{adapter}-0")[0] == 0
        return has_note and bench.monitors(adapter) == 1

    for adapter, (station, controller) in enumerate(pairs):
        wait_for(functools.partial(freeze_in_a_scan, adapter, station))
        station.stop(signal.SIGKILL)
        crashes.append(controller.air.time)
        next_beacon(controller)
    for adapter, (_, controller) in enumerate(pairs):
        controller.wait_for_silence()
        assert controller.air.time - crashes[adapter] < 60
    for adapter in (EXTENDED, LEGACY):
        assert bench.monitors(adapter) == 1
        bench.start(adapter)[0].stop()
        assert bench.monitors(adapter) == 0


@both_adapters
def test_a_second_daemon_waits_and_then_replaces_a_crashed_ones_beacon(bench, adapter):
    first, controller = bench.start(adapter)
    old = next_beacon(controller)
    second, _ = bench.start(adapter, "dp3t", problem="busy")
    assert next_beacon(controller).data == old.data
    first.stop(signal.SIGKILL)
    second.wait_for_problem(None)
    next_beacon(controller, unlike=old)
    second.stop()
    controller.wait_for_silence()
    assert_unlinkable(controller.sent)


@both_adapters
def test_dp3t_identifiers_come_from_scan_responses_and_iphones(bench, adapter):
    station, controller = bench.start(adapter, "dp3t", [*TIMING, "--read-iphones"])
    phone = bench.phone()
    phone.advertise(service_list("dp3t"), scan_response=service_data("dp3t"), connectable=True)
    station.wait_for_nearby(1)
    phone.advertise(field(0x09, b"mouse"))
    station.wait_for_nearby(0)
    phone.identifier = os.urandom(16)
    phone.advertise(field(0xFF, b"\x4c\x00\x01" + bytes(16)), connectable=True)
    station.wait_for_nearby(1)
    assert phone.readers
    bench.rotate(controller)
    assert_unlinkable(controller.sent)


def test_file_capabilities_are_enough_and_an_absent_mouse_needs_both(bench):
    bench.start(LEGACY, capabilities="", problem="notPermitted")[0].stop()
    station, controller = bench.start(LEGACY, "dp3t", capabilities="cap_net_admin")
    # Only the kernel knows the power now, so it is the kernel that states it.
    assert field(0x0A, struct.pack("b", -10)) in next_beacon(controller).data

    mouse = bytes.fromhex("6655443322c1") + b"\x02"
    bench.guest.manage(LEGACY, ADD_DEVICE, mouse + b"\x02")
    bench.cleanup.callback(bench.guest.manage, LEGACY, REMOVE_DEVICE, mouse)
    bench.guest.move_clock(21)
    station.wait_for_problem("cannotRotate")
    controller.wait_for_silence()
    station.stop()

    station, _ = bench.start(LEGACY, capabilities="cap_net_admin,cap_net_raw")
    bench.rotate(controller)
    station.stop()
    # The kernel restarts its scan for the mouse after it has answered the daemon.
    wait_for(lambda: controller.is_scanning)
    assert_unlinkable(controller.sent)


@both_adapters
def test_another_programs_advertisement_is_left_alone(bench, adapter):
    station, controller = bench.start(adapter)
    theirs = field(0x09, b"lamp")
    connectable = struct.pack("<BIHHBB", 1, 1, 0, 0, len(theirs), 0)
    bench.guest.manage(adapter, ADD_ADVERTISING, connectable + theirs)
    if adapter == LEGACY:
        station.wait_for_problem("busy")
    else:
        bench.guest.move_clock(21)
        wait_for(lambda: len({each.data for each in controller.sent} - {theirs}) > 1)
    controller.sent.clear()
    wait_for(lambda: any(each.data == theirs for each in controller.sent))
    bench.guest.manage(adapter, REMOVE_ADVERTISING, b"\x01")
    station.wait_for_problem(None)
    bench.rotate(controller)
    assert_unlinkable([each for each in controller.sent if each.data != theirs])


def test_a_legacy_adapter_does_not_rotate_while_the_kernel_is_connecting(bench):
    station, controller = bench.start(LEGACY)
    old, count = next_beacon(controller), len(controller.commands)
    absent = ["gatttool", "-i", "hci1", "-b", "C1:00:00:00:00:09", "-t", "random", "--primary"]
    caller = bench.guest.ask("spawn", absent)
    try:
        wait_for(lambda: any(opcode == ADD_TO_ACCEPT_LIST for opcode, _ in controller.commands[count:]))
        bench.guest.move_clock(21)
        station.wait_for_problem("busy")
    finally:
        bench.guest.ask("end", caller, signal.SIGKILL)
    next_beacon(controller, unlike=old)
    assert_unlinkable(controller.sent)


def test_privacy_mode_rotates_on_an_extended_adapter_and_silences_a_legacy_one(bench):
    def set_privacy(adapter, on):
        bench.guest.set(adapter, "Powered", False)
        bench.guest.manage(adapter, SET_PRIVACY, bytes([on]) + os.urandom(16))
        bench.guest.set(adapter, "Powered", True)

    for adapter in (EXTENDED, LEGACY):
        set_privacy(adapter, True)
        bench.cleanup.callback(set_privacy, adapter, False)
    _, legacy = bench.start(LEGACY, problem="failed")
    _, extended = bench.start(EXTENDED)
    bench.rotate(extended)
    pairs = {(each.address, each.data) for each in extended.sent}
    assert len(pairs) == len({address for address, _ in pairs}) > 1
    assert all(each.is_random and not each.is_connectable for each in extended.sent)
    assert not legacy.sent


@both_adapters
def test_a_user_channel_takes_the_adapter_once_it_is_off(bench, adapter):
    bench.cleanup.callback(bench.guest.set, adapter, "Powered", True)
    station, controller = bench.start(adapter, radio="hci:hci{}", problem="busy")
    # Otherwise it can take the adapter from bluetoothd before that has answered.
    with station.frozen():
        bench.guest.set(adapter, "Powered", False)
    station.wait_for_problem(None)
    bench.phone().advertise(service_data("gaen"))
    station.wait_for_nearby(1)
    bench.rotate(controller)
    # A legacy controller has no lease. It falls silent because bluetoothd gets it back, and has it reset.
    station.stop(signal.SIGKILL)
    controller.wait_for_silence()
    assert_unlinkable(controller.sent)


def test_the_first_powered_adapter_is_followed_through_unplugging(bench):
    """It comes last, since the adapter may return under another number."""
    bench.guest.set(EXTENDED, "Powered", False)
    station, controller = bench.start(LEGACY, radio="mgmt")
    assert station.radio()["adapter"] == "hci1"
    bench.guest.shell("kill $(</run/btattach-1.pid); tail -s 0.1 --pid=$(</run/btattach-1.pid) -f /dev/null")
    station.wait_for_problem("poweredOff")
    bench.start(LEGACY, problem="noAdapter")[0].stop()
    bench.guest.ask("spawn", ["btattach", "--bredr", "/dev/ttyS2", "--protocol", "h4"])
    station.wait_for_problem(None)
    bench.rotate(controller)
    assert_unlinkable(controller.sent)

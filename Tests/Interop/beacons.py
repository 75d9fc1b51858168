"""What the two protocols put on the air, written from their specifications, and the privacy rules that it must keep."""

import os
import struct
from collections import defaultdict

from harness import wait_for

SERVICE = {"dp3t": b"\x68\xfd", "gaen": b"\x6f\xfd"}
LENGTH = {"dp3t": 16, "gaen": 20}


def field(kind, value):
    return bytes([len(value) + 1, kind]) + value


def service_list(protocol):
    return field(0x03, SERVICE[protocol])


def service_data(protocol, payload=None):
    return field(0x16, SERVICE[protocol] + (os.urandom(LENGTH[protocol]) if payload is None else payload))


def report(data, rssi=-60):
    """An LE Advertising Report event in H4 framing, from a new address."""
    return event(b"\x02\x01\x03\x01" + os.urandom(6) + bytes([len(data)]) + data + struct.pack("b", rssi))


def event(parameters):
    return bytes([0x04, 0x3E, len(parameters)]) + parameters


def next_beacon(controller, unlike=None):
    """The first advertisement from now on whose data differs from that one's."""
    start = len(controller.sent)
    return wait_for(lambda: next((s for s in controller.sent[start:] if not unlike or s.data != unlike.data), None))


def assert_unlinkable(advertisements):
    """No address is the device's own, and none carries two payloads."""
    assert advertisements
    payloads = defaultdict(set)
    for each in advertisements:
        assert each.is_non_resolvable and not each.is_connectable, each
        payloads[each.address].add(each.data)
    assert all(len(carried) == 1 for carried in payloads.values()), payloads

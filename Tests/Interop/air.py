"""A virtual air: RootCanal's controllers, each behind a Unix socket that speaks H4.

radio = air.add("ana")              # cercad serve --radio hci:{radio.path}
old = air.add("bo", legacy=True)    # a Bluetooth 4 chip
air.set_rssi(radio, old, -80)       # None puts them out of range; air.rssi is for all other pairs
radio.sent                          # every advertisement that it has put on the air
"""

import contextlib
import ctypes
import importlib.util
import platform
import selectors
import socket
import struct
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from harness import wait_for

COMMAND, DATA, EVENT = 1, 2, 4
LEGACY_ADVERTISEMENT = 0x0B
CONNECTABLE_TYPES = (0, 1)
BTSNOOP_EPOCH = 0x00DCDDB30F2F8000
TICK = 0.005

SendHCI = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)
SendLink = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int)


def load_rootcanal():
    folder = Path(importlib.util.find_spec("rootcanal").origin).parent
    library = ctypes.CDLL(str(folder / f"bin/linux-{platform.machine()}/librootcanal_ffi.so"))
    pointer, number, data, size = ctypes.c_void_p, ctypes.c_int, ctypes.c_char_p, ctypes.c_size_t
    library.ffi_controller_new.restype = pointer
    library.ffi_controller_new.argtypes = [data, SendHCI, SendLink]
    library.ffi_controller_receive_hci.argtypes = [pointer, number, data, size]
    library.ffi_controller_receive_ll.argtypes = [pointer, data, size, number, number]
    library.ffi_controller_tick.argtypes = library.ffi_controller_delete.argtypes = [pointer]
    return library


@dataclass(frozen=True)
class Advertisement:
    time: float
    address: bytes  # Lowest byte first.
    is_random: bool
    is_connectable: bool
    data: bytes

    @property
    def is_non_resolvable(self):
        return self.is_random and self.address[5] >> 6 == 0


class Controller:
    """One chip. Like a real one, it carries on with what it was told after its host has gone."""

    def __init__(self, air, name, legacy, address):
        self.air, self.legacy, self.address = air, legacy, address
        self.path = air.folder / f"{name}.sock"
        self.sent = []
        self.commands = []  # Opcode and parameters.
        self.hung = False  # While set, commands get no answer.
        self._packets = []
        self._callbacks = SendHCI(self._to_host), SendLink(self._to_air)
        self._chip = self._listener = self._host = None
        self._input, self._output = bytearray(), bytearray()
        self.plug()

    def plug(self):
        with self.air.lock:
            self._chip = self.air.library.ffi_controller_new(self.address, *self._callbacks)
            self._listener = socket.socket(socket.AF_UNIX)
            self._listener.bind(str(self.path))
            self._listener.listen()
            self.air.selector.register(self._listener, selectors.EVENT_READ, self._accept)

    def unplug(self):
        with self.air.lock:
            if self._chip:
                self._drop_host()
                self.air.selector.unregister(self._listener)
                self._listener.close()
                self.path.unlink()
                self.air.library.ffi_controller_delete(self._chip)
                self._chip = None

    def inject(self, packet):
        """Gives the host these bytes as if the chip had sent them."""
        with self.air.lock:
            self._output += packet

    @property
    def backlog(self):
        """How many bytes the host has yet to take."""
        return len(self._output)

    @property
    def is_scanning(self):
        switches = (each for each in reversed(self.commands) if each[0] in (0x200C, 0x2042, 0x0C03))
        return next(switches, (0, b""))[1][:1] == b"\x01"

    def wait_for_silence(self):
        """Returns once it has sent nothing for a second of the air's own time, which stands still under load."""
        count, since = len(self.sent), self.air.time

        def is_silent():
            nonlocal count, since
            if len(self.sent) != count:
                count, since = len(self.sent), self.air.time
            return self.air.time - since > 1

        wait_for(is_silent)

    def write_capture(self, path):
        """Saves what passed between the chip and its hosts, in btsnoop format."""
        with self.air.lock, open(path, "wb") as file:
            file.write(b"btsnoop\0" + struct.pack(">II", 1, 1002))
            for when, to_host, packet in self._packets:
                flags = to_host | (packet[0] != DATA) << 1
                stamp = BTSNOOP_EPOCH + int(when * 1e6)
                file.write(struct.pack(">IIIIq", len(packet), len(packet), flags, 0, stamp) + packet)

    def _accept(self):
        self._drop_host()
        self._host, _ = self._listener.accept()
        self._host.setblocking(False)
        self.air.selector.register(self._host, selectors.EVENT_READ, self._from_host)

    def _drop_host(self):
        if self._host:
            self.air.selector.unregister(self._host)
            self._host.close()
        self._host = None
        self._input.clear()
        self._output.clear()

    def _from_host(self):
        try:
            received = self._host.recv(65536)
        except BlockingIOError:
            return
        except ConnectionError:
            received = b""
        if not received:
            return self._drop_host()
        self._input += received
        while self._input:
            header = 4 if self._input[0] == COMMAND else 5
            end = header + int.from_bytes(self._input[3:header], "little")
            if len(self._input) < end:
                break
            self._to_chip(bytes(self._input[:end]))
            del self._input[:end]

    def _to_chip(self, packet):
        if self.hung:
            return
        self._packets.append((time.time(), False, packet))
        if packet[0] == COMMAND:
            self.commands.append((int.from_bytes(packet[1:3], "little"), packet[4:]))
        self.air.library.ffi_controller_receive_hci(self._chip, packet[0], packet[1:], len(packet) - 1)

    def _to_host(self, kind, data, size):
        packet = bytearray([kind]) + ctypes.string_at(data, size)
        if self.legacy and packet[:2] == bytes([EVENT, 0x0E]):
            hide_extended_commands(packet)
        self._packets.append((time.time(), True, bytes(packet)))
        if self._host:
            self._output += packet

    def _to_air(self, data, size, phy, _power):
        packet = ctypes.string_at(data, size)
        if packet[0] == LEGACY_ADVERTISEMENT:
            is_random, is_connectable = packet[13] == 1, packet[15] in CONNECTABLE_TYPES
            self.sent.append(Advertisement(time.monotonic(), packet[1:7], is_random, is_connectable, packet[16:]))
        self.air.in_flight.append((self, packet, phy))

    def _flush(self):
        if self._host and self._output:
            with contextlib.suppress(BlockingIOError, ConnectionError):
                del self._output[: self._host.send(self._output)]


def hide_extended_commands(answer):
    """Edits a Command Complete event so that the chip looks like one from before Bluetooth 5."""
    opcode, values = int.from_bytes(answer[4:6], "little"), 7
    if opcode == 0x2003:
        answer[values + 1 : values + 8] = bytes(7)
    elif opcode == 0x1002:
        answer[values + 36 : values + 64] = bytes(28)


class Air:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.rssi = -55
        self.time = 0.0
        self.library = load_rootcanal()
        self.lock = threading.RLock()
        self.selector = selectors.DefaultSelector()
        self.in_flight = []
        self._controllers = []
        self._strengths = {}
        self._closed = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def add(self, name, legacy=False):
        with self.lock:
            address = bytes([len(self._controllers) + 1, 0x00, 0x00, 0x5E, 0x00, 0xC2])
            self._controllers.append(Controller(self, name, legacy, address))
            return self._controllers[-1]

    def set_rssi(self, one, other, rssi):
        self._strengths[frozenset((one, other))] = rssi

    def close(self):
        self._closed = True
        self._thread.join()
        for controller in self._controllers:
            controller.unplug()
        self.selector.close()

    def _run(self):
        while not self._closed:
            start = time.monotonic()
            self.selector.select(TICK)
            self.time += min(time.monotonic() - start, TICK)
            with self.lock:
                # Asked again under the lock, since a socket may have been unplugged meanwhile.
                for key, _ in self.selector.select(0):
                    if key.fileobj.fileno() >= 0:
                        key.data()
                plugged = [controller for controller in self._controllers if controller._chip]
                for controller in plugged:
                    self.library.ffi_controller_tick(controller._chip)
                self._deliver(plugged)
                for controller in plugged:
                    controller._flush()

    def _deliver(self, plugged):
        while self.in_flight:
            sender, packet, phy = self.in_flight.pop(0)
            for receiver in plugged:
                rssi = self._strengths.get(frozenset((sender, receiver)), self.rssi)
                if receiver is not sender and rssi is not None:
                    self.library.ffi_controller_receive_ll(receiver._chip, packet, len(packet), phy, rssi)

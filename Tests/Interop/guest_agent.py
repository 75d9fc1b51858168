"""Runs inside the virtual machine and does what guest.py asks, a line of JSON at a time.

Starting a program there is slow, so what is asked often is done in this process.
"""

import ctypes
import json
import socket
import struct
import subprocess
import sys

AF_BLUETOOTH, BTPROTO_HCI, CONTROL_CHANNEL = 31, 1, 3
children = {}


def shell(command):
    result = subprocess.run(["bash", "-ec", command], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return [result.returncode, result.stdout + result.stderr]


def spawn(command):
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    children[child.pid] = child
    return child.pid


def end(pid, signal):
    children[pid].send_signal(signal)
    return children.pop(pid).wait()


def get(path, target):
    with socket.socket(socket.AF_UNIX) as server:
        try:
            server.connect(path)
        except OSError:
            return None
        server.sendall(f"GET {target} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        return json.loads(server.makefile("rb").read().partition(b"\r\n\r\n")[2])


def manage(adapter, opcode, parameters):
    """Gives the status and the values of a management command, in hex."""
    with socket.socket(AF_BLUETOOTH, socket.SOCK_RAW, BTPROTO_HCI) as kernel:
        # Python cannot name the channel.
        address = struct.pack("HHH", AF_BLUETOOTH, 0xFFFF, CONTROL_CHANNEL)
        assert ctypes.CDLL(None).bind(kernel.fileno(), address, len(address)) == 0
        kernel.send(struct.pack("<HHH", opcode, adapter, len(parameters) // 2) + bytes.fromhex(parameters))
        while True:
            packet = kernel.recv(4096)
            if packet[:2] in (b"\x01\x00", b"\x02\x00"):
                return packet[8:].hex()


for line in sys.stdin:
    name, *arguments = json.loads(line)
    print(json.dumps({f.__name__: f for f in (shell, spawn, end, get, manage)}[name](*arguments)), flush=True)

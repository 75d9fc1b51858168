"""Network namespaces that have no name on the machine, and end with the test that made them."""

import ctypes
import os
import subprocess
from contextlib import contextmanager

from roots import checked

CLONE_NEWNET = 0x40000000


def join(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class NetworkNamespace:
    def __init__(self):
        holder = ["unshare", "--net", "--mount", "sh", "-c", "echo made; read -r line"]
        self._holder = subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._holder.stdout.readline() == b"made\n", "could not make a network namespace"
        self.holder_id = self._holder.pid
        # Put before a command, this runs one of this machine's programs on this network.
        self.prefix = ["nsenter", f"--net=/proc/{self.holder_id}/ns/net"]
        self.ip("link set lo up")

    def ip(self, *commands):
        checked(*self.prefix, "ip", "-batch", "-", input="\n".join(commands) + "\n")

    @contextmanager
    def entered(self):
        """Meanwhile this thread's new sockets, threads and processes are on this network, and they stay there."""
        with open("/proc/thread-self/ns/net") as outside, open(f"/proc/{self.holder_id}/ns/net") as inside:
            join(inside)
            try:
                yield
            finally:
                join(outside)

    def close(self):
        self._holder.kill()
        self._holder.communicate()

"""Debian's kernel and bluetoothd in QEMU, on controllers of the air."""

import contextlib
import json
import signal
import socket
import subprocess

from harness import ENVIRONMENT, HERE, PROGRAMS, ROOT, wait_for
from station import Observed


class Guest:
    """The controllers become hci0, hci1 and so on. It sees the host's files as they were when it started."""

    def __init__(self, folder, controllers):
        self.folder = folder
        with socket.socket(socket.AF_UNIX) as listener:
            path = controllers[0].air.folder / "guest.sock"
            listener.bind(str(path))
            listener.listen()
            listener.settimeout(900)
            settings = {
                "BTVM_H4": ":".join(str(controller.path) for controller in controllers),
                "BTVM_INPUT": str(path),
                "BTVM_CACHE": str(ROOT / ".build/peers/guest"),
                "BTVM_LOG": str(folder / "console.log"),
                "BTVM_TIMEOUT": "2400",
            }
            command = [ROOT / "Tests/with-bluetooth-vm", "/usr/bin/python3", "-IS", HERE / "guest_agent.py"]
            self._machine = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT | settings, stdout=subprocess.PIPE)
            self._input, _ = listener.accept()

    def ask(self, *request):
        self._input.sendall(json.dumps(request, default=str).encode() + b"\n")
        answer = self._machine.stdout.readline()
        assert answer, (self.folder / "console.log").read_text()
        return json.loads(answer)

    def shell(self, command):
        status, output = self.ask("shell", command)
        assert status == 0, output
        return output

    def manage(self, adapter, opcode, parameters=b""):
        answer = bytes.fromhex(self.ask("manage", adapter, opcode, parameters.hex()))
        assert answer[0] == 0, f"status {answer[0]:#x}"
        return answer[1:]

    def set(self, adapter, name, value):
        """Through bluetoothd, as a desktop's settings panel does. It refuses while it is busy."""
        command = (
            f"dbus-send --system --print-reply --dest=org.bluez /org/bluez/hci{adapter} "
            f"org.freedesktop.DBus.Properties.Set string:org.bluez.Adapter1 string:{name} "
            f"variant:boolean:{str(value).lower()}"
        )
        wait_for(lambda: self.ask("shell", command)[0] == 0)

    def move_clock(self, minutes):
        self.shell(f"date -s '+{minutes} minutes'")

    def close(self):
        self._machine.terminate()
        self._machine.communicate()
        self._input.close()


class GuestStation(Observed):
    """cercad in the guest, on a folder there."""

    def __init__(self, guest, folder, flags, program=(PROGRAMS / "cercad",)):
        self.guest, self.folder = guest, folder
        self.pid = guest.ask("spawn", [*program, "serve", "--data", folder, *flags])

    def status(self):
        return wait_for(lambda: self.guest.ask("get", f"{self.folder}/cercad.sock", "/v1/status"), seconds=300)

    @contextlib.contextmanager
    def frozen(self):
        self.guest.shell(f"kill -STOP {self.pid}")
        try:
            yield
        finally:
            self.guest.shell(f"kill -CONT {self.pid}")

    def stop(self, how=signal.SIGTERM):
        if self.pid:
            pid, self.pid = self.pid, None
            self.guest.ask("end", pid, how)

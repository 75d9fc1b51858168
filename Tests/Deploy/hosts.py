"""Throw-away Debian hosts, booted with real systemd, on a private bridge that has no route out."""

import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

import pytest

from harness import wait_for
from namespaces import NetworkNamespace
from roots import CACHE, ENVIRONMENT, HERE, checked, fetch, layers, remove_tree, require_root

# These would reach past the namespaces, to the real machine.
DROPPED = "-sys_time,-sys_boot,-sys_module,-sys_rawio,-syslog,-wake_alarm,-audit_control,-audit_read,-mac_admin"


class Host(NetworkNamespace):
    def __init__(self, name, address, layer):
        self.name, self.address = name, address
        self._layers = ":".join(map(str, layers(layer)))
        self._folder = Path(tempfile.mkdtemp(prefix=f"host-{name}.", dir=CACHE))
        self._power = self.init_id = None
        super().__init__()

    def add_disk(self, path, size):
        """From the next start, that folder is a tmpfs of a size such as "200m". It outlasts a power cut."""
        disk = self._folder / "disks" / str(path).strip("/").replace("/", "+")
        disk.mkdir(parents=True)
        checked(*self._inside_holder, "mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", disk)

    def resize_disk(self, path, size):
        self.run("mount", "-o", f"remount,size={size}", path)

    @property
    def _inside_holder(self):
        return ["nsenter", f"--target={self.holder_id}", "--net", "--mount"]

    def start(self):
        log = self._folder / "boot.log"
        with log.open("w") as errors:
            self._power = subprocess.Popen(
                [*self._inside_holder, "bash", HERE / "boot-host.sh", self._folder, self._layers, self.name, DROPPED],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
        parent = int(self._power.stdout.readline() or 0)

        def booted_init():
            children = Path(f"/proc/{parent}/task/{parent}/children")
            assert children.exists(), f"{self.name} did not boot: {log.read_text()}"
            # Only once it has its own root may anything be run there.
            for child in children.read_text().split():
                is_systemd = Path(f"/proc/{child}/comm").read_text() == "systemd\n"
                if is_systemd and Path(f"/proc/{child}/root/run/systemd/private").exists():
                    return int(child)

        self.init_id = wait_for(booted_init)
        self.run("systemctl", "is-system-running", "--wait", check=False)

    def stop(self):
        """Cuts the power. The disk and the address stay, for `start`."""
        if self._power:
            self._power.communicate(b"\n")
        self._power = self.init_id = None

    def erase(self):
        """Cuts the power, and leaves a new host's disks for `start`."""
        self.stop()
        checked(*self._inside_holder, "find", self._folder, "-path", "*/disks/*/*", "-delete")
        remove_tree(self._folder / "upper")

    def close(self):
        self.stop()
        super().close()
        remove_tree(self._folder)

    def command(self, *command, user=None):
        """The command line that runs this one inside the host."""
        assert self.init_id, f"{self.name} is not running"
        enter = ["nsenter", f"--target={self.init_id}", "--mount", "--pid", "--net", "--uts", "--ipc", "--cgroup"]
        as_user = ["runuser", "-u", user, "--"] if user else []
        return [*enter, "setpriv", "--bounding-set", DROPPED, *as_user, *map(str, command)]

    def run(self, *command, check=True, input=None, user=None, env=None, timeout=300):
        line = self.command(*command, user=user)
        options = {"input": input or "", "env": ENVIRONMENT | (env or {}), "timeout": timeout}
        return checked(*line, **options) if check else subprocess.run(line, capture_output=True, text=True, **options)

    def shell(self, script, **options):
        return self.run("bash", "-euo", "pipefail", "-c", script, **options)

    def popen(self, *command, user=None, env=None, **options):
        return subprocess.Popen(self.command(*command, user=user), env=ENVIRONMENT | (env or {}), **options)

    def path(self, path):
        """Where the test sees one of the host's files. An absolute symbolic link leads out of the host."""
        assert self.init_id, f"{self.name} is not running"
        return Path(f"/proc/{self.init_id}/root") / str(path).lstrip("/")

    def read(self, path):
        return self.run("cat", path).stdout

    def write(self, path, text, mode=0o644):
        self.run("mkdir", "-p", Path(path).parent)
        self.run("sh", "-c", f'cat >"$0" && chmod {mode:o} "$0"', path, input=text)

    def copy(self, source, destination):
        target = self.path(destination)
        target.parent.mkdir(parents=True, exist_ok=True)
        if Path(source).is_dir():
            shutil.copytree(source, target, dirs_exist_ok=True)
        else:
            shutil.copy(source, target)

    def install(self, *packages):
        """Installs .deb files, or Debian's packages by name, with what they depend on and nothing more."""
        folder = self.path("/var/tmp/debs")
        with tempfile.TemporaryDirectory() as fetched:
            status = shutil.copy(self.path("/var/lib/dpkg/status"), fetched)
            fetch(status, packages, Path(fetched))
            folder.mkdir()
            for file in [*Path(fetched).glob("*.deb"), *(name for name in packages if str(name).endswith(".deb"))]:
                shutil.copy(file, folder)
        try:
            files = [f"/var/tmp/debs/{file.name}" for file in folder.iterdir()]
            return self.run("apt-get", "install", "-y", "--no-install-recommends", "--allow-downgrades", *files)
        finally:
            shutil.rmtree(folder)

    def kill_unit(self, unit, signal="KILL"):
        self.run("systemctl", "kill", f"--signal={signal}", unit)

    def journal(self, *units):
        self.run("journalctl", "--sync")
        return self.run("journalctl", "--no-pager", "--output=cat", *(f"--unit={unit}" for unit in units)).stdout


class Network(NetworkNamespace):
    address = "10.77.0.1"

    def __init__(self):
        require_root()
        super().__init__()
        self.hosts = []
        self._names = "127.0.0.1 localhost\n::1 localhost\n"
        self._lock = threading.Lock()
        # With no address of its own, a bridge borrows a port's, and changes it as hosts come and go.
        self.ip("link add br0 address 02:00:00:00:00:01 type bridge")
        self.ip(f"address add {self.address}/24 dev br0", "link set br0 up")

    def host(self, name, layer="servers", aliases=(), disks=None):
        """Boots a new host, which the running ones then know by its name and aliases."""
        with self._lock:
            host = Host(name, f"10.77.0.{len(self.hosts) + 10}", layer)
            self.hosts.append(host)
        self.ip(f"link add {self._port(host)} master br0 up type veth peer name eth0 netns {host.holder_id}")
        host.ip(f"address add {host.address}/24 dev eth0", "link set eth0 up")
        for path, size in (disks or {}).items():
            host.add_disk(path, size)
        host.start()
        with self._lock:
            self._names += " ".join([host.address, name, *aliases]) + "\n"
            for running in filter(lambda other: other.init_id, self.hosts):
                running.path("/etc/hosts").write_text(self._names)
        return host

    def cut(self, host):
        """Drops all that the host sends or is sent, with no sign at either end."""
        self.ip(f"link set {self._port(host)} nomaster")

    def mend(self, host):
        self.ip(f"link set {self._port(host)} master br0")

    def _port(self, host):
        return f"port{self.hosts.index(host)}"

    def close(self):
        for host in self.hosts:
            host.close()
        super().close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


@pytest.fixture(scope="module")
def network():
    with Network() as network:
        yield network

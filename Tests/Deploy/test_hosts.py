"""The test hosts themselves: they boot, keep their disk through a power cut, and leave nothing on this machine."""

from pathlib import Path

from hosts import Network
from roots import checked


def mounts():
    return checked("findmnt", "--noheadings", "--list", "--output", "TARGET").stdout


def test_a_host_keeps_its_disk_through_a_power_cut_and_leaves_nothing_behind():
    before = mounts()
    with Network() as network:
        host = network.host("lone", layer="bare", disks={"/srv": "1m"})
        assert host.run("systemctl", "is-system-running").stdout == "running\n", host.journal()
        for path in ["/root/note", "/srv/note"]:
            host.write(path, path)
        host.stop()
        host.start()
        assert host.run("cat", "/root/note", "/srv/note").stdout == "/root/note/srv/note"
        assert host.run("test", "-w", "/proc/sys/kernel/hostname", check=False).returncode == 1

        top = checked("findmnt", "--noheadings", "--first-only", "--types=cgroup2", "--output=TARGET").stdout.strip()
        group = Path(top + Path(f"/proc/{host.init_id}/cgroup").read_text().split("0::")[1].strip()).parent
        members = [id for file in group.rglob("cgroup.procs") for id in file.read_text().split()]
        assert str(host.init_id) in members and group.name.startswith("cerca-test-lone-")
    assert not group.exists() and mounts() == before
    assert not any(Path(f"/proc/{id}/ns/mnt").exists() for id in [*members, host.holder_id, network.holder_id])

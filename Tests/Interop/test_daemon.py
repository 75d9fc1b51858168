"""cercad, from joining to a warning on the desktop, on RootCanal's controllers."""

import contextlib
import os
import re
import resource
import stat
import subprocess
from pathlib import Path

import pytest

from desktop import Desktop
from harness import ENVIRONMENT, PROGRAMS, ROOT, cerca, cerca_json, reserve_address, wait_for
from station import Station
from terminal import Terminal
from terminal_town import Town

# A scan is due each time that the test moves the clock five minutes on.
FLAGS = ["--advertising-interval", "100ms", "--scan-interval", "5m", "--scan-duration", "1500ms", "--language", "en"]
HOUR, DAY = 3600, 86400


class Neighbourhood(contextlib.ExitStack):
    """A service and daemons on one clock."""

    def __init__(self, installation, air, protocol="dp3t"):
        super().__init__()
        self.installation, self.air = installation, air
        self.clock = installation.share_clock()
        self.service = installation.serve("--protocol", protocol, listen=reserve_address())
        self.key = installation.folder / "authority.pem"
        self.key.write_text(cerca("exposure", "public-key", *installation.flags).stdout)
        self.desktop = self.enter_context(contextlib.closing(Desktop()))

    def start(self, name, controller, *flags, variables=None):
        station = Station(self.installation.folder / name, controller, None, [*FLAGS, *flags], self.clock, variables)
        self.callback(station.close)
        station.controller = controller
        station.wait_until_serving()
        return station

    def add(self, name, *flags, legacy=False, variables=None):
        station = self.start(name, self.air.add(name, legacy), *flags, variables=variables)
        assert station.run("join", self.service.url, "--public-key", self.key, "--consent")["tracing"]
        station.wait_for_problem(None)
        return station

    def pass_until(self, condition, stations):
        """Five minutes at a time, with a scan in each."""
        while not condition():
            before = [wait_for(lambda each=each: each.radio().get("lastScan")) for each in stations]
            self.clock.move(300)
            for station, last in zip(stations, before, strict=True):
                wait_for(lambda station=station, last=last: station.radio().get("lastScan") not in (last, None))
            assert self.clock.now % DAY < 12 * HOUR, "three hours have passed"


@pytest.mark.parametrize("protocol", ["dp3t", "gaen"])
def test_two_daemons_meet_one_reports_and_the_other_is_warned(sqlite_installation, air, tmp_path, protocol):
    opened, terminal = tmp_path / "opened", tmp_path / "terminal"
    terminal.write_text(f'#!/bin/sh\necho "$@" >{opened}\n')
    terminal.chmod(0o755)
    with Neighbourhood(sqlite_installation, air, protocol) as near:
        ana = near.add("ana", legacy=True)
        beto = near.add("beto", "--terminal", terminal, variables=near.desktop.variables)
        carla = near.add("carla")
        air.set_rssi(ana.controller, carla.controller, -120)
        air.set_rssi(beto.controller, carla.controller, None)
        near.pass_until(
            lambda: beto.status()["sightings"] >= 7 and carla.status()["sightings"] >= 5, [ana, beto, carla]
        )

        assert ana.post("report", {"code": "0" * 12})["code"] == "codeRefused"
        reported = ana.post("report", {"code": sqlite_installation.issue_codes()[0]})
        assert (reported["state"], reported["tracing"]) == ("infected", False)
        wait_for(lambda: not ana.radio()["advertising"])

        events = tmp_path / "events"
        listener = subprocess.Popen(beto.curl("events", "--no-buffer", "--output", events))
        near.callback(listener.kill)
        wait_for(lambda: events.exists() and "event: status" in events.read_text())
        near.clock.move(6 * HOUR)
        # Nobody asks for this sync.
        wait_for(lambda: "event: exposed" in events.read_text())
        assert [each["daysAgo"] for each in beto.status()["exposures"]] == [0]
        assert carla.run("sync")["newExposureDays"] == [] and carla.status()["state"] == "healthy"

        # The warning waits, over a restart too, until there is a desktop to show it on.
        beto.process.terminate()
        assert beto.process.wait() == 0 and listener.wait() == 0
        assert "EXPOSED" in cerca("status", "--data", beto.folder, program="cercad").stdout
        near.desktop.log_in()
        near.start("beto", beto.controller, "--terminal", terminal, variables=near.desktop.variables)
        wait_for(lambda: near.desktop.control("count", "displayed") == "1")
        near.desktop.control("action", "0")
        wait_for(lambda: opened.exists() and opened.read_text().endswith(f"cerca-tui --data {beto.folder}\n"))
        assert near.desktop.wait_for_titles(1) == ["Possible exposure"]


def test_days_offline_bring_reminders_and_then_it_catches_up(sqlite_installation, air):
    with Neighbourhood(sqlite_installation, air) as near:
        near.desktop.log_in()
        ana = near.add("ana", variables=near.desktop.variables)
        ana.run("sync")
        near.service.terminate()
        near.service.wait()
        for count, days in enumerate([2, 4, 1], start=1):
            near.clock.move(days * DAY + 60)
            titles = near.desktop.wait_for_titles(count)
        assert titles == ["No check for 2 days", "A reminder from Cerca", "No check for 7 days"]
        doctor = cerca("doctor", "--data", ana.folder, program="cercad")
        assert doctor.returncode == 1 and re.search(r"WRONG +authority .*firewall.*RTSEN", doctor.stdout)
        assert ana.status()["active"]

        port = near.service.url.rsplit(":", 1)[1]
        sqlite_installation.serve(listen=f"127.0.0.1:{port}")
        near.clock.move(HOUR)
        wait_for(lambda: ana.status()["problems"] == [])
        assert cerca("doctor", "--data", ana.folder, program="cercad").returncode == 0


def test_a_suspend_waits_until_the_beacon_is_withdrawn(sqlite_installation, air):
    with Neighbourhood(sqlite_installation, air) as near:
        logind = near.desktop.start_logind()
        ana = near.add("ana", variables=near.desktop.variables)
        for _ in range(2):
            assert [(each[0], each[3]) for each in wait_for(logind.ListInhibitors)] == [("sleep", "delay")]
            logind.EmitSignal("org.freedesktop.login1.Manager", "PrepareForSleep", "b", [True])
            wait_for(lambda: not logind.ListInhibitors())
            assert not ana.radio()["advertising"]
            logind.EmitSignal("org.freedesktop.login1.Manager", "PrepareForSleep", "b", [False])
            ana.wait_for_problem(None)


def test_a_full_disk_or_a_removed_folder_keeps_no_beacon_on_the_air(sqlite_installation, air):
    with Neighbourhood(sqlite_installation, air) as near:
        ana = near.add("ana")
        resource.prlimit(ana.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert ana.post("tracing", {"on": False})["code"] == "database"
        assert not ana.radio()["advertising"] and not ana.status()["active"]
        resource.prlimit(ana.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        ana.run("tracing", "on")
        ana.wait_for_problem(None)
        ana.folder.rename(ana.folder.with_name("moved"))
        assert ana.process.wait(timeout=120) == 1

        def last_switch():
            return [values for opcode, values in ana.controller.commands if opcode in (0x2039, 0x0C03)][-1]

        wait_for(lambda: last_switch()[:1] != b"\x01")


def test_a_clock_that_is_set_back_is_named_and_the_beacon_goes_on(sqlite_installation, air, clock_library, tmp_path):
    service = sqlite_installation.serve()
    fingerprint = sqlite_installation.run("public-key")["fingerprint"]
    joined = cerca_json(
        "join", service.url, "--fingerprint", fingerprint, "--consent", "--data", tmp_path / "ana", program="cercad"
    )
    assert joined["tracing"] and [problem["code"] for problem in joined["problems"]] == ["notRunning"]
    controller = air.add("ana")
    with contextlib.closing(Station(tmp_path / "ana", controller, clock_library, FLAGS)) as ana:
        before = wait_for(lambda: controller.sent)[-1]
        ana.move_clock(-3 * DAY)
        wait_for(lambda: controller.sent[-1].data != before.data)
        assert controller.sent[-1].address != before.address
        failed = cerca("sync", "--data", ana.folder, program="cercad")
        assert failed.returncode == 1 and "timedatectl" in failed.stderr and "behind" in failed.stderr


def test_it_keeps_to_itself_and_says_what_is_wrong(air, clock_library, tmp_path):
    folder, controller = tmp_path / ("long" * 30) / "ana", air.add("ana")
    controller.unplug()
    doctor = cerca("doctor", "--data", folder, "--radio", f"hci:{controller.path}", program="cercad")
    assert doctor.returncode == 1
    assert re.findall(r"WRONG +(\w+)", doctor.stdout) == ["daemon", "radio", "tracing"]
    with contextlib.closing(Station(folder, controller, clock_library, [])) as ana:
        ana.wait_until_serving()
        ana.wait_for_problem("noAdapter")
        assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        radio_only = 1 << 12 | 1 << 13 if os.getuid() == 0 else 0
        for task in Path(f"/proc/{ana.process.pid}/task").glob("*/status"):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                assert int(re.search(r"CapPrm:\s*(\w+)", task.read_text())[1], 16) & ~radio_only == 0
        second = cerca("serve", "--data", folder, "--radio", f"hci:{controller.path}", program="cercad")
        assert second.returncode == 1 and "another cercad" in second.stderr
        controller.plug()
        wait_for(lambda: "problem" not in ana.radio())


@pytest.mark.parametrize("protocol", ["dp3t", "gaen"])
def test_the_demonstrations_printed_steps_lead_from_a_meeting_to_a_warning(tmp_path, protocol):
    """It knows nothing but what the demonstration prints."""
    with Town(tmp_path, protocol) as town, contextlib.ExitStack() as stack:
        guide, terminals = town.log.read_text(), {}
        for name, command in re.findall(r"^  (\w+): +(.*cerca-tui .*)$", guide, re.MULTILINE):
            terminals[name] = stack.enter_context(contextlib.closing(Terminal(tmp_path)))
            terminals[name].type(f"LANGUAGE=en {command}\n")
            terminals[name].see("Tracing is on")
        steps = re.findall(r"^  \d\. (.*)$", guide, re.MULTILINE)
        for step in steps[:-1]:
            if typed := re.match(r"Type here: (.*)", step):
                reply = town.say(typed[1])
                continue
            name, keys = re.match(r"In (\w+)'s client, (.*)", step).groups()
            for key in re.findall(r"\d|Enter|the code", keys):
                terminals[name].type({"Enter": "\n", "the code": re.search(r"\d[\d ]{14}", reply)[0]}.get(key, key))
            terminals[name].see("Thank you")
        warned, spared = re.fullmatch(r"(\w+)'s client warns him. (\w+)'s does not.", steps[-1]).groups()
        terminals[warned].see("Possible infection")
        terminals[spared].see("Tracing is on", without="Possible infection")


def test_the_installer_leaves_programs_that_run_and_a_unit_that_names_them(tmp_path):
    environment = {**ENVIRONMENT, "XDG_CONFIG_HOME": str(tmp_path / "config")}
    command = [ROOT / "deploy/client.sh", "--prefix", tmp_path, "--from", PROGRAMS, "--no-start"]
    subprocess.run(command, env=environment, check=True)
    try:
        daemon = tmp_path / "bin/cercad"
        granted = subprocess.run(["/usr/sbin/getcap", daemon], capture_output=True, text=True, check=True).stdout
        assert granted.split()[1] == "cap_net_admin,cap_net_raw=p" and not daemon.stat().st_mode & stat.S_IXOTH
        assert f'ExecStart="{daemon}" serve' in (tmp_path / "config/systemd/user/cercad.service").read_text()
        for program in [daemon, tmp_path / "bin/cerca-tui"]:
            subprocess.run([program, "--version"], check=True)
    finally:
        subprocess.run([*command, "--remove"], env=environment, check=True)
    assert not daemon.exists()

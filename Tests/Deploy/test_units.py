"""All the packages on one host: each service is confined, and fails, is upgraded and is removed on its own."""

import os
import re
from contextlib import closing
from pathlib import Path

import pytest

import dp3t_client as client
from air import Air
from built_packages import SERVICES, relabelled
from harness import wait_for
from installed import await_ready, install, is_ready, issue_code, run_json, start, unit_property, url, version

NET_ADMIN_AND_RAW = 1 << 12 | 1 << 13


@pytest.fixture(scope="module")
def host(network, debs):
    host = network.host("all")
    install(host, debs, "cerca", "cerca-clients", *(f"cerca-{service}" for service in SERVICES))
    start(host, *SERVICES)
    return host


@pytest.fixture
def exposure_settings(host):
    """The file, which is as it was again after the test."""
    file = host.path("/etc/cerca/exposure.conf")
    text = file.read_text()
    yield file
    file.write_text(text)


def processes_besides(host, service):
    """Those of the other services, once each is seen to be ready."""
    others = [other for other in SERVICES if other != service]
    assert all(is_ready(host, url(other)) for other in others)
    return [unit_property(host, other, "MainPID") for other in others]


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_is_confined(host, service):
    report = host.run("systemd-analyze", "security", "--threshold=13", f"cerca-{service}").stdout
    print(report.splitlines()[-1])
    assert host.run("systemd-analyze", "verify", "--man=no", f"cerca-{service}.service").stderr == ""
    process = unit_property(host, service, "MainPID")
    status = dict(re.findall(r"(\w+):\t(\S+)", host.read(f"/proc/{process}/status")))
    assert (status["NoNewPrivs"], status["Seccomp"], int(status["CapBnd"], 16)) == ("1", "2", 0)

    as_service = ["nsenter", "--mount", f"--target={process}", f"--setuid={status['Uid']}", f"--setgid={status['Gid']}"]
    folders = ["/var/lib/cerca", "/var/lib/cerca-published", "/var/backups/cerca", "/etc/cerca", "/usr/lib/cerca"]
    writable = host.run(*as_service, "find", *folders, "-maxdepth", 0, "-writable").stdout.split()
    assert writable == folders[: 2 if service == "exposure" else 1]


@pytest.mark.parametrize("service", SERVICES)
def test_a_killed_service_comes_back_and_the_others_never_stop(host, service):
    others, killed = processes_besides(host, service), unit_property(host, service, "MainPID")
    host.kill_unit(f"cerca-{service}")
    assert processes_besides(host, service) == others
    wait_for(lambda: unit_property(host, service, "MainPID") not in [killed, "0"])
    await_ready(host, service)
    assert processes_besides(host, service) == others


def test_a_wrong_setting_stops_one_service_and_is_named(host, exposure_settings):
    others = processes_besides(host, "exposure")
    exposure_settings.write_text("CERCA_RETENTION=soon\n")
    # The start itself fails if the service has ended before systemd sees that it began.
    host.run("systemctl", "restart", "cerca-exposure", check=False)
    wait_for(lambda: "CERCA_RETENTION: it must be" in host.journal("cerca-exposure"))
    assert processes_besides(host, "exposure") == others
    exposure_settings.write_text("")
    await_ready(host, "exposure")


def test_a_command_gets_the_very_settings_that_systemd_gives(host, exposure_settings):
    lines = [
        "X_PLAIN = two words, ñ and # $(touch /tmp/ran)  ",
        "X_SINGLE='a\\b \"c\"\nX_NOT=d'",
        r'X_DOUBLE="a\"b\\c\n\$ `touch /tmp/ran`"',
        "X_ESCAPED=a\\ b\\\\c'd'\\\ne",
        "X_WINDOWS=a\r",
        "X_EMPTY=",
        "#X_COMMENT=1",
        "export X_SHELL=1",
        "CERCA_LOG_LEVEL=error",
    ]
    exposure_settings.write_text("\n".join(lines))

    def variables(environment):
        return sorted(entry for entry in environment.split("\0") if entry.startswith(("X_", "CERCA_LOG")))

    expected = host.run("systemd-run", "--pipe", "--quiet", "-pEnvironmentFile=/etc/cerca/exposure.conf", "env", "-0")
    host.run("systemd-run", "--unit=by-hand", "cerca", "exposure", "serve", "--listen", "127.0.0.1:8099")
    wait_for(lambda: is_ready(host, "http://127.0.0.1:8099"))
    process = host.run("systemctl", "show", "--value", "--property=MainPID", "by-hand").stdout.strip()
    actual, program = host.read(f"/proc/{process}/environ"), host.run("readlink", f"/proc/{process}/exe").stdout
    host.run("systemctl", "stop", "by-hand")
    assert variables(actual) == variables(expected.stdout) and len(variables(actual)) == 7
    assert program == "/usr/lib/cerca/cerca-exposure\n" and not host.path("/tmp/ran").exists()


def test_only_root_works_on_the_installed_store_and_leaves_it_to_the_service(host, exposure_settings):
    host.write("/root/people.csv", "id,name,mail\n1,Ana,ana@example.org\n", mode=0o600)
    assert run_json(host, "cerca", "campus", "import", "people", "/root/people.csv")["accepted"] == 1
    assert host.run("find", "/var/lib/cerca", "!", "-user", "cerca").stdout == ""

    def key(*flags, **options):
        return host.run("cerca-exposure", "public-key", *flags, **options)

    assert "only root can" in key(user="nobody", check=False).stderr
    own = key("--data", "/tmp/own", user="nobody").stdout
    host.write("/tmp/own.conf", "export CERCA_DATA=/tmp/own\n")
    assert key("--config", "/tmp/own.conf", user="nobody").stdout == own != key().stdout

    exposure_settings.write_text("CERCA_RETENTION=soon\n")
    host.write("/root/other.conf", "CERCA_RETENTION=20d\n")
    assert (
        key(check=False).returncode == 1
        and key("--config", "/root/other.conf").stdout == key(env={"CERCA_RETENTION": "20d"}).stdout
    )


@pytest.mark.long
def test_members_trace_under_either_unit_of_the_daemon(host):
    host.install("libpam-systemd", "dbus-user-session")
    assert host.run("cercad", "--version", user="nobody", check=False).returncode != 0
    host.run("mkdir", "/run/air")
    air = Air(host.path("/run/air"))
    for user, settings in [("ana", "/home/ana/.config/cerca/cercad.conf"), ("beto", "/etc/cerca/cercad.conf")]:
        host.run("useradd", "--create-home", "--groups", "cerca-radio", user)
        socket = Path(air.add(user).path)
        socket.chmod(0o777)
        host.write(
            settings, f"CERCA_RADIO=hci:/run/air/{socket.name}\nCERCA_SCAN_INTERVAL=2s\nCERCA_SCAN_DURATION=2s\n"
        )
    host.run("chown", "-R", "ana:", "/home/ana")
    host.run("loginctl", "enable-linger", "ana")
    host.run("systemctl", "start", "user@" + host.run("id", "-u", "ana").stdout.strip())
    units = {"ana": ["--user", "--machine=ana@", "cercad"], "beto": ["cercad@beto"]}

    def daemons():
        return [host.run("systemctl", "show", "--value", "-pMainPID", *unit).stdout.strip() for unit in units.values()]

    fingerprint = run_json(host, "cerca-exposure", "public-key")["fingerprint"]
    with closing(air):
        for user, unit in units.items():
            host.run("systemctl", "enable", "--now", *unit)
            wait_for(host.path(f"/home/{user}/.local/share/cerca/cercad.sock").exists)
            host.run("cercad", "join", url("exposure"), "--fingerprint", fingerprint, "--consent", user=user)
            host.run("cercad", "sync", user=user)
        wait_for(lambda: all(run_json(host, "cercad", "status", user=user)["radio"]["nearby"] for user in units))

    first = daemons()
    for process in first:
        assert f"CapEff:\t{NET_ADMIN_AND_RAW:016x}" in host.read(f"/proc/{process}/status")
    assert host.run("ls", f"/proc/{first[1]}/root/home").stdout == "beto\n"
    print(host.run("systemd-analyze", "security", "--threshold=25", "cercad@beto").stdout.splitlines()[-1])

    host.run("dpkg-reconfigure", "cerca-clients")
    assert not set(daemons()) & {*first, "0"}
    host.run("apt-get", "purge", "-y", "cerca-clients")
    assert daemons() == ["0", "0"]
    assert all(list(host.path(f"/home/{user}/.local/share/cerca").glob("*.sqlite")) for user in units)


@pytest.mark.long
def test_one_service_is_upgraded_and_another_removed_while_the_rest_run_on(host, debs, tmp_path):
    others, earlier = processes_besides(host, "campus"), version(host, "cerca-campus")
    before = unit_property(host, "campus", "MainPID")
    install(host, relabelled(debs, "99.0", tmp_path, ["cerca-common", "cerca-swift-*", "cerca-campus"]), "cerca-campus")
    await_ready(host, "campus")
    assert unit_property(host, "campus", "MainPID") != before and processes_besides(host, "campus") == others
    assert [version(host, f"cerca-{service}") for service in SERVICES] == [earlier, "99.0", earlier, earlier]

    host.run("systemctl", "restart", "cerca-exposure")
    await_ready(host, "exposure")
    others = processes_besides(host, "tracking")
    host.run("apt-get", "purge", "-y", "cerca-tracking")
    assert not is_ready(host, url("tracking")) and processes_besides(host, "tracking") == others
    code = issue_code(host)
    with host.entered():
        assert client.upload(url("exposure"), os.urandom(32), code)[0] == 200
    host.install(*debs.glob("cerca-tracking_*.deb"))
    start(host, "tracking")

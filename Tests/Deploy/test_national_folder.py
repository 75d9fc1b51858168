"""The national installer's checks of a cluster's folder, which reach no host."""

import shutil
import subprocess

import pytest

from cluster import make_public_certificate
from harness import ROOT

NATIONAL = ROOT / "deploy/national"


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(NATIONAL / "example", tmp_path / "a cluster")
    make_public_certificate(folder)
    return folder


def check(folder, *arguments):
    command = [NATIONAL / "install.sh", folder, "--check", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


def test_the_example_is_in_order_also_as_windows_saves_it(folder):
    with (folder / "cerca.conf").open("a") as settings:
        settings.write("CERCA_SMTP_PASSWORD='a #b\\c'\n")
    assert check(folder).returncode == 0
    for name in ["hosts", "settings", "cerca.conf"]:
        (folder / name).write_text("\ufeff" + (folder / name).read_text().strip(), newline="\r\n")
    assert check(folder).stderr == ""


@pytest.mark.parametrize(
    ("file", "line", "complaint"),
    [
        ("hosts", "db4 192.0.2.14 database", "three must have the role database, not 4"),
        ("hosts", "app1 192.0.2.50 campus", "app1 is listed twice"),
        ("hosts", "app3 192.0.2.21 campus", "app3 and app1 have one address"),
        ("hosts", "app3 192.0.2.256 campus", "app3 needs the IPv4 address"),
        ("hosts", "app3", "app3 has no role"),
        ("hosts", "app3 192.0.2.50 replica", "role 'replica' is not one of"),
        ("hosts", "a[$(>ran)] 192.0.2.50 campus", "must be a short name"),
        ("settings", "ttl=10", "'ttl' is not one of"),
        ("settings", "failover_seconds=5", "failover_seconds must be a whole number from 10 to 300"),
        ("settings", "wal_mb=a[$(>ran)]", "wal_mb must be a whole number"),
        ("settings", "host_name=other.example.org", "is not for other.example.org"),
        ("settings", "time_zone=Mars/Olympus", "time_zone must be a zone"),
        ("settings", "alertmanager=alerts", "alertmanager must be as in"),
        ("settings", "ssh_user=-oops", "ssh_user must be"),
        ("exposure.conf", "CERCA_DATABASE_CONNECTIONS=100", "may open 502 connections"),
        ("cerca.conf", "CERCA_DATABASE_URL=postgresql://hunter2@", "the installer sets CERCA_DATABASE_URL"),
        ("cerca.conf", "hunter2", "each line must be CERCA_NAME=value"),
        ("cerca.conf", "CERCA_SMTP_PASSWORD=hunter2 # new", "CERCA_SMTP_PASSWORD has a # or a backslash"),
        ("cerca.conf", "CERCA_SMTP_PASSWORD='hunter2' # new", "CERCA_SMTP_PASSWORD has a # or a backslash"),
        ("cerca.conf", "CERCA_SMTP_PASSWORD=hunter2\\x", "CERCA_SMTP_PASSWORD has a # or a backslash"),
        ("database-hosts", "db1 192.0.2.99", "the database hosts must stay db1 192.0.2.99"),
    ],
)
def test_a_wrong_line_is_named(folder, file, line, complaint):
    with (folder / file).open("a") as text:
        text.write(line + "\n")
    before = set(folder.iterdir())
    result = check(folder)
    assert result.returncode == 1 and complaint in result.stderr and "hunter2" not in result.stderr
    assert set(folder.iterdir()) == before


def test_every_problem_is_named_at_once(folder):
    (folder / "hosts").write_text("")
    (folder / "private-key.pem").unlink()
    errors = check(folder, "--packages", folder).stderr
    for complaint in ["not 0", "none has the role proxy", "its key: there is no readable file", "one cerca-common_"]:
        assert complaint in errors


@pytest.mark.parametrize("arguments", [["--packages"], ["--force"], ["extra"]])
def test_a_wrong_command_line_exits_2(folder, arguments):
    assert check(folder, *arguments).returncode == 2

"""The packages' life on a bare Debian, which has no Swift: install, work, upgrade, remove and purge."""

import json
import os
import subprocess

import pytest

import dp3t_client as client
from built_packages import SERVICES, deb, relabelled
from harness import PROGRAMS, ROOT
from installed import await_ready, install, install_here, issue_code, run_json, start, unit_property, url
from roots import checked

PACKAGE = ROOT / "deploy/package.sh"
AHEAD = 7200


def test_install_work_upgrade_remove_and_purge(network, debs, clock_library, compiled, tmp_path):
    host = network.host("bare", layer="bare")
    assert host.shell("find / -xdev -name 'libswift*' -o -name swiftc").stdout == ""
    assert "systemctl enable --now cerca-exposure" in install(host, debs, "cerca-exposure").stdout
    assert unit_property(host, "exposure", "ActiveState") == "inactive" and not os.listdir(host.path("/var/lib/cerca"))

    start(host, "exposure")
    key, began, spare_code = os.urandom(32), client.now(), issue_code(host)
    public_key = host.run("cerca-exposure", "public-key").stdout
    code = issue_code(host)
    with host.entered():
        assert client.upload(url("exposure"), key, code)[0] == 200

    # Two hours on, the key's batch is out.
    host.copy(clock_library, "/usr/local/lib/clock.so")
    settings = f"LD_PRELOAD=/usr/local/lib/clock.so\nCLOCK_SHIFT_SECONDS={AHEAD}\nCERCA_UPLOAD_DELAY=0\n"
    host.path("/etc/cerca/exposure.conf").write_text(settings)
    host.run("systemctl", "restart", "cerca-exposure")
    until = client.now(AHEAD)

    def verified_batches():
        await_ready(host, "exposure")
        with host.entered():
            return client.download(url("exposure"), began, until, public_key, compiled("batch").Batch)

    batches = verified_batches()
    assert [entry.key for batch in batches for entry in batch.entries] == [key]

    before = unit_property(host, "exposure", "MainPID")
    install(
        host, relabelled(debs, "99.0", tmp_path, ["cerca-common", "cerca-swift-*", "cerca-exposure"]), "cerca-exposure"
    )
    assert verified_batches() == batches
    after = unit_property(host, "exposure", "MainPID")
    assert after != before and "(deleted)" not in host.read(f"/proc/{after}/maps")
    assert host.read("/etc/cerca/exposure.conf") == settings

    host.stop()
    host.start()
    assert verified_batches() == batches

    everything = ["cerca-exposure", "cerca-common", "cerca-swift-*"]
    host.run("apt-get", "remove", "-y", *everything)
    assert unit_property(host, "exposure", "MainPID") == "0" and not host.path("/usr/lib/cerca").exists()
    assert host.read("/etc/cerca/exposure.conf") == settings
    install(host, debs, "cerca-exposure")
    start(host, "exposure")
    assert verified_batches() == batches
    with host.entered():
        assert client.upload(url("exposure"), os.urandom(32), code)[0] == 403
        assert client.upload(url("exposure"), os.urandom(32), spare_code)[0] == 200

    host.run("systemctl", "stop", "cerca-exposure")
    checksums = "find /var/lib/cerca -type f -exec sha256sum {} + | sort"
    data = host.shell(checksums).stdout
    assert "Kept /var/lib/cerca" in host.run("apt-get", "purge", "-y", *everything).stdout
    assert host.shell(checksums).stdout == data and "exposure-root-key.pem" in data
    assert host.shell("find / -xdev -name '*cerca*' -prune -print").stdout == "/var/lib/cerca\n"


@pytest.mark.long
@pytest.mark.parametrize("package", [*(f"cerca-{service}" for service in SERVICES), "cerca", "cerca-clients"])
def test_each_package_brings_all_that_it_needs(network, debs, package):
    host = network.host(package, layer="bare")
    install(host, debs, package)
    if package == "cerca":
        assert "Beto: WARNED" in host.run("cerca", "demo", user="nobody", env={"LANG": "en_US.UTF-8"}).stdout
    elif package == "cerca-clients":
        assert run_json(host, "cercad", "status")["tracing"] is False
        assert host.run("cerca-tui", "--version").stdout.startswith("cerca-tui ")
    else:
        start(host, package.removeprefix("cerca-"))
        findings = json.loads(host.run(package, "doctor", "--json", check=False).stdout)["findings"]
        assert findings and [finding for finding in findings if not finding["isHealthy"]] == []
    host.stop()


@pytest.mark.long
def test_lintian_finds_nothing_and_a_second_run_gives_the_same_bytes(tmp_path):
    install_here("lintian")
    for run in ["first", "second"]:
        checked(PACKAGE, "--from", PROGRAMS, "--output", tmp_path / run)
    checked("diff", "--recursive", tmp_path / "first", tmp_path / "second")
    files = sorted((tmp_path / "first").iterdir())
    print(*(f"\n{file.stat().st_size / 1e6:5.1f} MB  {file.name}" for file in files))
    checked("lintian", "--allow-root", "--fail-on", "error,warning", *files)


def test_the_runtime_carries_the_notices_of_what_it_holds(debs, tmp_path):
    checked("dpkg-deb", "--extract", deb(debs, "cerca-swift-*"), tmp_path)
    [notices] = [file.read_text() for file in tmp_path.glob("usr/share/doc/*/copyright")]
    for words in ["As an exception, if you use", "Redistributions in binary form", "Permission is hereby granted"]:
        assert words in notices


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--version", "one two"], "is not a Debian version"),
        (["--from", "/nowhere"], "/nowhere has no program called cerca"),
        (["--output"], "--output needs a value"),
        (["--frm", "x"], "'--frm' is not an option"),
    ],
)
def test_the_script_names_what_is_wrong_and_keeps_earlier_packages(tmp_path, arguments, cause):
    (tmp_path / "cerca_1.0_amd64.deb").touch()
    command = [PACKAGE, "--from", PROGRAMS, "--output", tmp_path, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0 and cause in result.stderr
    assert os.listdir(tmp_path) == ["cerca_1.0_amd64.deb"]

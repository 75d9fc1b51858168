"""The runbook's commands, run as they are written. Each test leaves the cluster whole."""

import base64
import json
import re
import ssl
import time

import pytest

from built_packages import relabelled
from cluster import FOLDER, PACKAGES, PUBLISHED_FOLDER, patiently
from harness import ROOT
from steady_load import SteadyLoad, code_request, fetch, upload

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("cluster")]
BLOCKS = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/runbook.md").read_text())
COMMANDS = [line for block in BLOCKS for line in block.splitlines()]
ROOT_KEY = f"{FOLDER}/secrets/exposure-root-key.pem"


@pytest.fixture
def follow(cluster):
    """Runs the runbook's command that ends with these words, on the operator's machine or on that host."""

    def follow(ending, host=None, check=True, **variables):
        [command] = [command for command in COMMANDS if command.endswith(ending)]
        began = time.monotonic()
        result = (host or cluster.control).shell(f"cd /root; {command}", env=variables, check=check, timeout=1800)
        print(f"\n{command}: {time.monotonic() - began:.0f} s")
        return result

    yield follow
    cluster.wait_until_whole()
    patiently(lambda: report(cluster) == 200)


def issue_code(cluster):
    return cluster.run("exposure", "issue-code", "--onset", time.strftime("%F", time.gmtime()))["code"]


def report(cluster, code=None):
    return fetch(cluster, "/v1/exposed", upload(code or issue_code(cluster))).status


def key_list(cluster):
    """As a replica serves it."""
    connection = cluster.connect_replica(cluster.replicas[1])
    connection.request("GET", "/v1/authority")
    claims = json.load(connection.getresponse())["keyList"].split(".")[1]
    return json.loads(base64.urlsafe_b64decode(claims + "=="))


def batches(cluster):
    newest = int(time.time()) // 7200 - 1
    paths = [f"/v1/exposed/{period * 7_200_000}" for period in range(newest - 3, newest)]
    return {
        path: (reply.body, reply.headers["Signature"])
        for path in paths
        if (reply := fetch(cluster, path)).status == 200
    }


def new_backup(cluster, follow):
    follow("start cerca-backup", cluster.replicas[0])
    return "/var/backups/cerca/" + max(
        file.name for file in cluster.replicas[0].path("/var/backups/cerca").glob("cerca-*")
    )


def test_every_command_is_followed_here():
    endings = re.findall(r"""follow\(\s*(?:"([^"]+)"|'([^']+)')""", (ROOT / "Tests/Deploy/test_runbook.py").read_text())
    assert [each for each in COMMANDS if not each.endswith(tuple("".join(pair) for pair in endings))] == []


def test_moving_the_primary(cluster, follow):
    standby = cluster.synchronous_standby()
    patiently(lambda: re.search(rf"{standby.name} .* Sync Standby", follow("list", standby).stdout))
    follow("switchover --force", standby)
    assert cluster.primary() is standby


def test_copying_a_standby_anew(cluster, follow):
    standby = cluster.hosts["db3"]
    if cluster.primary() is standby:
        # A standby is synchronous for some seconds before Patroni will hand over to it.
        patiently(lambda: follow("switchover --force", standby) and cluster.primary() is not standby)
        cluster.wait_until_whole()
    standby.write("/var/lib/postgresql/cerca/old-copy", "")
    follow("--force --wait", standby)
    assert not standby.path("/var/lib/postgresql/cerca/old-copy").exists()


def test_replacing_the_primarys_host(cluster, follow):
    code, lost = issue_code(cluster), cluster.primary()
    cluster.replace_host(lost)
    assert "Joining etcd in place of the lost member" in follow("install.sh cluster").stderr
    assert patiently(lambda: report(cluster, code) == 200)
    # Without another of the three, the new member must be part of the majority.
    next_lost = cluster.primary()
    next_lost.stop()
    assert cluster.primary() is not next_lost
    next_lost.start()


def test_two_lost_database_hosts_stop_writes_until_one_is_back(cluster, follow):
    code, lost = issue_code(cluster), [cluster.primary(), cluster.synchronous_standby()]
    for host in lost:
        host.stop()
    assert report(cluster, code) == 503
    lost[1].start()
    patiently(lambda: report(cluster, code) == 200)
    lost[0].start()


def test_rebooting_a_drained_replica_fails_no_request(cluster, follow):
    with SteadyLoad(cluster) as load:
        follow("drain.sh cluster app2")
        cluster.hosts["app2"].stop()
        cluster.hosts["app2"].start()
        cluster.wait_until_whole()
        follow("app2 --undo")
    assert not load.failures


def test_rotating_signing_keys(cluster, follow):
    revision = key_list(cluster)["revision"]
    follow("rotate-key.sh cluster")
    patiently(lambda: key_list(cluster)["revision"] == revision + 1)
    cluster.control.shell(f"mkdir /root/vault; mv {ROOT_KEY} /root/vault")
    assert "the root key" in follow("rotate-key.sh cluster", check=False).stderr
    follow("vault/exposure-root-key.pem")
    assert patiently(lambda: key_list(cluster)["revoked"])
    for host in cluster.replicas:
        assert not host.run("find", "/var", "/run", "-name", "*root-key*").stdout
    cluster.control.run("mv", "/root/vault/exposure-root-key.pem", ROOT_KEY)


def test_rotating_an_api_key(cluster, follow):
    replica = cluster.replicas[0]
    old = cluster.run("exposure", "add-api-key", "--role", "admin")
    new = follow("add-api-key --role admin", replica).stdout.split()[0]
    assert str(old["id"]) in follow("api-keys", replica).stdout
    follow('revoke-api-key "$id"', replica, id=str(old["id"]))
    patiently(lambda: fetch(cluster, "/api/issue", code_request(), {"X-API-Key": old["key"]}).status == 401)
    assert fetch(cluster, "/api/issue", code_request(), {"X-API-Key": new}).status == 200


def test_replacing_secrets(cluster, follow):
    def held():
        names = ["exposure-certificate-key.pem", "accounts-key.hex", "portal-mail-key.hex"]
        folders = [(cluster.control, FOLDER), *((host, "/var/lib/cerca") for host in cluster.replicas)]
        [same] = {tuple(host.read(f"{folder}/secrets/{name}") for name in names) for host, folder in folders}
        return set(same)

    cluster.run("accounts", "invite", "ana@example.org", "--roles", "campus:member")
    token = cluster.run("accounts", "add-token", "ana@example.org", "--service", "campus")["token"]
    bearer = {"Authorization": f"Bearer {token}"}
    assert fetch(cluster, "/campus/api/me/terms", headers=bearer).status != 401
    before, code = held(), issue_code(cluster)
    follow("exposure-certificate-key.pem")
    follow("accounts-key.hex")
    cluster.script("replace-secret.sh", "portal-mail-key.hex")
    assert not held() & before
    assert fetch(cluster, "/campus/api/me/terms", headers=bearer).status == 401
    assert report(cluster, code) == 200


def test_renewing_certificates_leaves_the_primary_in_place(cluster, follow):
    def presented():
        with cluster.network.entered():
            ports = [(cluster.databases[0], 8008), (cluster.databases[0], 2379), (cluster.replicas[1], 8481)]
            return {ssl.get_server_certificate((host.address, port)) for host, port in ports}

    before, primary = presented(), cluster.primary()
    follow("renew.sh cluster")
    assert not presented() & before and cluster.primary() is primary


def test_after_new_authorities_no_old_certificate_is_believed(cluster, follow):
    replica, database = cluster.replicas[1], cluster.databases[0]

    def accepted(folder):
        psql = f"host={database.address} dbname=cerca user=cerca sslcert={folder}/client.pem sslkey={folder}/client.pem"
        curl = ["curl", "-fsk", "--cert"]
        attempts = [
            (replica, ["psql", "-w", psql, "-c", "SELECT 1"]),
            (database, [*curl, f"{folder}/database.pem", f"https://{database.address}:2379/health"]),
            (database, [*curl, f"{folder}/database.pem", "-XPOST", f"https://{database.address}:8008/reload"]),
            (cluster.proxy, [*curl, f"{folder}/proxy.pem", f"https://{replica.address}:8481/healthz"]),
            (cluster.proxy, [*curl, f"{folder}/monitor.pem", f"https://{replica.address}:9100/metrics"]),
        ]
        return {host.run(*command, check=False).returncode == 0 for host, command in attempts}

    for host in [replica, database, cluster.proxy]:
        host.run("cp", "-a", "/etc/cerca-tls", "/root/old")
    cluster.control.run("cp", "-a", FOLDER, "/root/old-cluster")
    assert accepted("/root/old") == {True}
    follow("--authority all")
    assert accepted("/root/old") == {False} and accepted("/etc/cerca-tls") == {True}
    refused = cluster.control.run("/root/deploy/national/install.sh", "/root/old-cluster", check=False)
    assert "another folder" in refused.stderr and "nothing was changed" in refused.stderr


def test_restoring_in_place(cluster, follow):
    published, code = batches(cluster), issue_code(cluster)
    backup = "app1:" + new_backup(cluster, follow)
    follow("--dry-run", backup=backup)
    assert "give --replace" in cluster.script("restore.sh", backup, check=False).stderr
    assert follow('"$backup" --replace', backup="app1:/etc/hostname", check=False).returncode == 1
    assert cluster.is_whole()
    cluster.sql("DELETE FROM exposure.batches")
    print(follow('"$backup" --replace', backup=backup).stdout)
    assert len(published) == 3 and published.items() <= batches(cluster).items()
    assert report(cluster, code) != 200


def test_going_back_from_a_version_that_migrated(cluster, follow, debs, tmp_path):
    published, backup = batches(cluster), "app1:" + new_backup(cluster, follow)
    cluster.control.run("rm", "-rf", "/root/older")
    cluster.control.copy(relabelled(debs, "0.0.2", tmp_path / "older"), "/root/older")
    cluster.sql("INSERT INTO exposure.schema_migrations VALUES (999, '', '')")
    follow("older --downgrade", backup=backup)
    cluster.control.shell(f"rm -r {PACKAGES}; mv /root/older {PACKAGES}")
    assert {host.run("dpkg-query", "-Wf", "${Version}", "cerca-exposure").stdout for host in cluster.replicas} == {
        "0.0.2"
    }
    assert len(published) == 3 and published.items() <= batches(cluster).items()
    assert not cluster.replicas[0].path("/var/backups/cerca/restoring").exists()


def test_restoring_when_every_database_and_replica_is_lost(cluster, follow):
    source, published = cluster.replicas[0], batches(cluster)
    cluster.control.copy(source.path(new_backup(cluster, follow)), "/root/last-backup")
    # Only the CDN's copy will tell of this rotation.
    document = source.read(f"{PUBLISHED_FOLDER}/v1/authority")
    follow("rotate-key.sh cluster")
    patiently(lambda: source.read(f"{PUBLISHED_FOLDER}/v1/authority") != document)
    revision = int(cluster.run("exposure", "public-key")["version"][1:])
    cluster.control.copy(source.path(PUBLISHED_FOLDER), "/root/cdn-copy")
    for host in cluster.databases + cluster.replicas:
        host.stop()
    for host in cluster.databases + cluster.replicas:
        cluster.replace_host(host)
    assert "bring a backup back with restore.sh" in cluster.install(check=False).stderr
    print(follow("--published-folder cdn-copy", backup="last-backup").stdout)
    assert len(published) == 3 and published.items() <= batches(cluster).items()
    assert key_list(cluster)["revision"] == revision + 1

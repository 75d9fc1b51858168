"""What deploy/national installs, and how it changes a cluster that is serving."""

import json
import re
import shutil
import subprocess
import time
from urllib.parse import quote

import pytest
import yaml

from built_packages import relabelled
from cluster import FOLDER, PACKAGES, PORTS, PUBLISHED_FOLDER, SERVICE_UNITS, patiently
from harness import ROOT
from roots import fetch as download
from steady_load import SteadyLoad, ask, fetch, upload

pytestmark = pytest.mark.xdist_group("cluster")
TLS, LOG = "/etc/cerca-tls", "/var/log/nginx/cerca.log"
ALERTS = ROOT / "deploy/national/files/alerts.yml"


def recent_batch():
    return f"/v1/exposed/{(int(time.time()) // 7200 - 1) * 7_200_000}"


def lives(cluster):
    """Ids that change when a unit restarts or nginx reloads, and the database's timeline."""
    units = [
        *SERVICE_UNITS,
        "nginx",
        "etcd",
        "patroni",
        "cerca-disk-guard",
        "cerca-cache-guard",
        "prometheus",
        "prometheus-node-exporter",
    ]
    show = ["systemctl", "show", "--property=InvocationID,ExecReload", *units]
    return {name: host.run(*show).stdout for name, host in cluster.hosts.items()}


def prometheus(cluster, path):
    [monitor] = cluster.with_role("monitor")
    return json.loads(monitor.run("curl", "-fsS", f"http://127.0.0.1:9090/api/v1/{path}").stdout)["data"]


def test_the_proxy_caches_what_every_replica_and_folder_holds(cluster):
    path = recent_batch()
    replies = [fetch(cluster, f"{path}?{attempt}") for attempt in range(3)]
    replies += [ask(cluster.connect_replica(host), path) for host in cluster.replicas]
    assert {reply.status for reply in replies} == {200}
    [(body, signature)] = {(reply.body, reply.headers["Signature"]) for reply in replies}
    for host in cluster.replicas:
        # The signature is written first.
        patiently(host.path(PUBLISHED_FOLDER + path).exists)
        assert host.path(PUBLISHED_FOLDER + path).read_bytes() == body
        assert host.read(f"{PUBLISHED_FOLDER}{path}.sig").strip() == signature
    # nginx's workers log in any order.
    logged = re.findall(r"GET /v1/exposed 200 .* cache=(\w+)", cluster.proxy.read(LOG))
    assert logged[-3:].count("HIT") >= 2


def test_guesses_count_by_the_clients_address_through_both_proxies(cluster):
    def guess(host, *options):
        curl = ["curl", "-sk", "-o/dev/null", "-w%{http_code}", "--json", json.dumps(upload("000000000000"))]
        assert host.run(*curl, *options, f"{cluster.url}/v1/exposed").stdout.startswith("4")
        return cluster.run("exposure", "status")["guessers"]

    first = guess(cluster.databases[0])
    assert guess(cluster.databases[0], "-H", "X-Forwarded-For: 192.0.2.7") == first
    assert guess(cluster.databases[1]) == first + 1


def test_each_port_answers_only_the_certificate_of_its_own_clients(cluster):
    edge, replica, database = cluster.proxy, cluster.replicas[1], cluster.databases[0]

    def status(source, url, certificate, *options):
        authorities = "database" if url.startswith(f"https://{database.address}") else "host"
        curl = ["curl", "-s", "-o/dev/null", "-w%{http_code}", "--cacert", f"{TLS}/{authorities}-authorities.pem"]
        identity = ["--cert", f"{TLS}/{certificate}.pem"] if certificate else []
        return source.run(*curl, *identity, *options, url, check=False).stdout

    for port, path, right, wrong in [
        (8481, "healthz", "proxy", "monitor"),
        (9481, "metrics", "monitor", "proxy"),
        (9100, "metrics", "monitor", "proxy"),
    ]:
        url = f"https://{replica.address}:{port}/{path}"
        assert [status(edge, url, kind) == "200" for kind in [right, wrong, None]] == [True, False, False], url
    for port, path, options in [(2379, "health", []), (8008, "config", ["-XPATCH", "-d", '{"ttl": 10}'])]:
        url = f"https://{database.address}:{port}/{path}"
        # etcd gives itself only a second to find its quorum.
        patiently(lambda url=url, options=options: status(database, url, "database", *options) == "200")
        assert "200" not in [status(replica, url, kind, *options) for kind in ["client", None]], url

    def signs_in(user, options):
        target = f"host={database.address} dbname=cerca user={user} {options}"
        return replica.run("psql", "-w", target, "-c", "SELECT 1", check=False).returncode == 0

    certified = f"sslcert={TLS}/client.pem sslkey={TLS}/client.pem"
    assert signs_in("cerca", certified)
    assert not any([signs_in("postgres", certified), signs_in("cerca", ""), signs_in("cerca", "sslmode=disable")])
    assert "sslmode=verify-full" in replica.read("/etc/cerca/cerca.conf")
    assert cluster.sql(
        "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE client_port > 0"
    ) == ["t"]


def test_secrets_are_only_where_they_are_needed(cluster):
    def secrets(host, folder="/var/lib/cerca/secrets"):
        return {file.name: file.read_bytes() for file in host.path(folder).glob("*")}

    kept = secrets(cluster.control, f"{FOLDER}/secrets")
    assert kept.pop("exposure-root-key.pem") and "exposure-hash-key.hex" in kept
    for host in cluster.hosts.values():
        assert secrets(host) == (kept if host in cluster.replicas else {}), host.name
        assert not host.path("/run/cerca-install").exists()
    assert [len(list(host.path("/var/backups/cerca").glob("cerca-*"))) > 0 for host in cluster.replicas] == [
        True,
        False,
    ]
    cluster.replicas[0].run("systemctl", "is-active", "cerca-backup.timer")


def test_the_alert_rules_pass_promtools_tests_and_have_a_runbook_entry(cluster):
    [monitor] = cluster.with_role("monitor")
    cases = ROOT / "Tests/Deploy/alert-cases.yml"
    monitor.copy(cases, "/etc/prometheus/cases.yml")
    monitor.run("promtool", "test", "rules", "/etc/prometheus/cases.yml")
    alerts = set(re.findall(r"alert: (\w+)", ALERTS.read_text()))
    checks = [check for test in yaml.safe_load(cases.read_text())["tests"] for check in test["alert_rule_test"]]
    for is_firing in [True, False]:
        assert {check["alertname"] for check in checks if ("exp_alerts" in check) == is_firing} == alerts
    assert set(re.findall(r"(?m)^\| `(Cerca\w+)`", (ROOT / "docs/runbook.md").read_text())) == alerts


def test_prometheus_has_every_series_that_the_rules_select(cluster):
    rules = [rule for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]]
    selector = r"\b(?:up|(?:cerca|node|patroni)_\w+)\b(?:\{[^}]*\})?"
    # No request has failed yet.
    selectors = {each.replace('"5.."', '"2.."') for rule in rules for each in re.findall(selector, rule["expr"])}
    assert len(selectors) > 20

    def absent():
        query = " or ".join(f'label_replace(absent({each}), "of", `{each}`, "", "")' for each in selectors)
        return [row["metric"]["of"] for row in prometheus(cluster, f"query?query={quote(query)}")["result"]]

    def complaints():
        targets = prometheus(cluster, "targets")["activeTargets"]
        if len(targets) != len(cluster.hosts) + 3 + len(cluster.replicas) * len(PORTS):
            return [f"{len(targets)} targets"]
        return [(each["scrapeUrl"], each["lastError"]) for each in targets if each["health"] != "up"] or (
            absent() or prometheus(cluster, "alerts")["alerts"]
        )

    try:
        patiently(lambda: not complaints(), seconds=120)
    except TimeoutError:
        pytest.fail(str(complaints()))
    loaded = [rule for group in prometheus(cluster, "rules")["groups"] for rule in group["rules"]]
    assert [rule["name"] for rule in loaded if rule["health"] == "err"] == [] and len(loaded) == len(rules)


@pytest.mark.long
def test_running_again_changes_nothing(cluster):
    before = lives(cluster)
    assert cluster.install().stderr == ""
    assert lives(cluster) == before


@pytest.mark.long
def test_a_rolling_upgrade_fails_no_request(cluster, debs, tmp_path, full):
    cluster.control.run("mv", PACKAGES, "/root/earlier")
    cluster.control.copy(relabelled(debs, "99.0", tmp_path / "later"), PACKAGES)
    backups, before = cluster.replicas[0].path("/var/backups/cerca"), lives(cluster)
    earlier_backups = set(backups.iterdir())
    with SteadyLoad(cluster, pause=0.01 if full else 0.15) as load:
        cluster.script("upgrade.sh", "--packages", PACKAGES)
    print(f"\n{load.answered.total()} requests, {load.answered['/v1/exposed']} of them uploads: {load.failures}")
    assert not load.failures
    assert set(backups.iterdir()) > earlier_backups
    for host in cluster.replicas:
        assert host.run("dpkg-query", "-Wf", "${Version} ", *SERVICE_UNITS).stdout.split() == ["99.0"] * 4
        assert lives(cluster)[host.name] != before[host.name]
    assert not list(cluster.proxy.path("/var/lib/cerca-national/drained").iterdir())


@pytest.mark.long
def test_another_version_is_taken_only_when_it_is_meant(cluster, debs, tmp_path):
    cluster.control.copy(relabelled(debs, "0.0.1", tmp_path / "older"), "/root/older")
    for script, advice in [("install.sh", "upgrade.sh changes the version"), ("upgrade.sh", "give --downgrade")]:
        refused = cluster.script(script, "--packages", "/root/older", check=False)
        assert refused.returncode == 1 and advice in refused.stderr and "nothing was changed" in refused.stderr


@pytest.mark.long
def test_old_replicas_keep_serving_while_a_later_version_migrates(cluster):
    added = "ALTER TABLE exposure.codes ADD later TEXT; INSERT INTO exposure.schema_migrations VALUES (999, '', '')"
    with SteadyLoad(cluster, pause=0.01) as load:
        cluster.sql(added)
        uploads = load.answered["/v1/exposed"]
        patiently(lambda: load.failures or load.answered["/v1/exposed"] > uploads + 50)
    refused = cluster.replicas[0].run("cerca-exposure", "status", check=False)
    cluster.sql("DELETE FROM exposure.schema_migrations WHERE number = 999; ALTER TABLE exposure.codes DROP later")
    assert not load.failures and "upgrade the program" in refused.stderr


@pytest.mark.long
def test_a_wrong_setting_stops_at_the_first_replica_and_fails_no_request(cluster):
    with SteadyLoad(cluster, pause=0.02) as load:
        cluster.service_settings["CERCA_CODE_LIFETIME"] = "soon"
        refused = cluster.install(check=False)
        cluster.service_settings["CERCA_CODE_LIFETIME"] = "12h"
        cluster.install()
    assert refused.returncode == 1 and "CERCA_CODE_LIFETIME" in refused.stderr and "app2" not in refused.stderr
    assert not load.failures
    assert all("CERCA_CODE_LIFETIME=12h" in host.read("/etc/cerca/cerca.conf") for host in cluster.replicas)


@pytest.mark.long
def test_directives_that_nginx_refuses_are_taken_back(cluster):
    cluster.control.write(f"{FOLDER}/nginx.conf", "no_such_directive on;\n")
    assert "no_such_directive" in cluster.install(check=False).stderr
    cluster.proxy.run("nginx", "-t")
    cluster.control.write(f"{FOLDER}/nginx.conf", "location = /own { return 204; }\n")
    cluster.install()
    patiently(lambda: fetch(cluster, "/own").status == 204)


@pytest.mark.long
def test_a_database_setting_restarts_each_node_in_turn(cluster):
    cluster.settings["max_connections"] = 450
    cluster.install()
    cluster.wait_until_whole()
    assert [cluster.sql("SHOW max_connections", host) for host in cluster.databases] == [["450"]] * 3


@pytest.mark.long
def test_a_replica_is_added_on_a_bare_host_with_sudo(cluster, tmp_path):
    host = cluster.network.host("app3", layer="bare")
    host.install("openssh-server", "sudo", "iproute2")
    cluster.admit(host, ["exposure"])
    # The hosts have no route out, so this one gets a folder for a mirror.
    mirror, status = tmp_path / "mirror", shutil.copy(host.path("/var/lib/dpkg/status"), tmp_path)
    cerca = [shutil.copy(file, tmp_path) for file in cluster.control.path(PACKAGES).glob("*.deb")]
    download(status, ["nginx", "logrotate", "prometheus-node-exporter", "curl", *cerca], mirror)
    (mirror / "Packages").write_bytes(subprocess.check_output(["dpkg-scanpackages", "."], cwd=mirror))
    host.copy(mirror, "/srv/mirror")
    host.write("/etc/apt/sources.list", "deb [trusted=yes] file:/srv/mirror ./\n")
    for each in cluster.hosts.values():
        each.shell("useradd -m -p '*' ops; cp -r /root/.ssh /home/ops; chown -R ops /home/ops/.ssh")
        each.write("/etc/sudoers.d/ops", "ops ALL=NOPASSWD: ALL\n", mode=0o440)
    cluster.settings["ssh_user"] = "ops"
    before = lives(cluster)
    cluster.install()

    def is_used():
        assert fetch(cluster, "/discovery.json").status == 200
        return f"200 {host.address}:8481" in re.sub(r' \d+ [\d.]+ upstream="', " ", cluster.proxy.read(LOG))

    patiently(is_used)
    assert all(lives(cluster)[name] == before[name] for name in ["app1", "app2"])
    assert {file.name.split("-")[0] for file in host.path("/var/lib/cerca/secrets").iterdir()} == {
        "accounts",
        "exposure",
    }
    assert ask(cluster.connect_replica(host), recent_batch()).body == fetch(cluster, recent_batch()).body

    cluster.script("drain.sh", "app3")
    host.stop()
    del cluster.hosts["app3"]
    cluster.install()
    assert host.address not in cluster.proxy.read("/etc/nginx/cerca/proxy.conf")
    assert not cluster.sql(f"SELECT 1 FROM pg_hba_file_rules WHERE address = '{host.address}'")
    cluster.settings["ssh_user"] = "root"
    cluster.install()

"""What an operator does: start, proxy, watch, stop, and follow the manual."""

import json
import os
import re
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import dp3t_client as client
from harness import ENVIRONMENT, PROGRAMS, ROOT, cerca, reserve_port, wait_for


def test_health_and_private_metrics(installation):
    service = installation.serve("--metrics-listen", "127.0.0.1:0")
    assert [client.call(f"{service.url}/{path}")[0] for path in ["healthz", "readyz", "metrics"]] == [200, 200, 404]
    entries = [json.loads(line) for line in service.log.read_text().splitlines() if line.startswith("{")]
    url = next(entry["url"] for entry in entries if entry["message"] == "serving metrics")
    assert 'cerca_http_requests_total{route="GET /readyz",status="200"} 1' in client.call(url)[2].decode()
    wait_for(lambda: b'last_success_timestamp_seconds{name="exposure-retention"}' in client.call(url)[2])


def test_a_lost_database_gives_503_until_it_is_back(postgres_installation):
    url, name = postgres_installation.serve().url, re.search(r"interop_\w+", postgres_installation.flags[-1])[0]
    (code,) = postgres_installation.issue_codes()
    psql = ["psql", "-q", "-h", os.environ["CERCA_TEST_POSTGRES"], "-U", "cerca", "postgres", "-c"]
    evict = f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'"
    for allowed, status in [("false", 503), ("true", 200)]:
        subprocess.run([*psql, f"ALTER DATABASE {name} ALLOW_CONNECTIONS {allowed}", "-c", evict], check=True)
        assert client.call(f"{url}/healthz")[0] == 200
        assert client.call(f"{url}/readyz")[0] == status
        assert client.upload(url, os.urandom(32), code)[0] == status


def test_a_replica_with_a_wrong_clock_harms_no_other(postgres_installation):
    (code,) = postgres_installation.issue_codes()
    right = postgres_installation.serve("--clock-tolerance", "10m")
    wrong = postgres_installation.serve("--clock-tolerance", "10m", ahead=30 * 86400)
    wait_for(lambda: '"job":"exposure-retention"' in wrong.log.read_text())
    for service, ahead, status in [(wrong, 30 * 86400, 503), (right, 0, 200)]:
        newest = client.now(ahead - 1) // client.PERIOD * client.PERIOD
        assert client.call(f"{service.url}/v1/exposed/{newest}")[0] == client.call(f"{service.url}/readyz")[0] == status
    assert client.upload(right.url, os.urandom(32), code)[0] == 200


def test_sigterm_lets_a_delayed_upload_finish(sqlite_installation):
    (code,) = sqlite_installation.issue_codes()
    service = sqlite_installation.serve("--upload-delay", "3s", command=(PROGRAMS / "cerca", "up"))
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(client.upload, service.url, os.urandom(32), code)
        wait_for(lambda: sqlite_installation.run("status")["unusedCodes"] == 0)
        service.terminate()
        assert reply.result()[0] == 200
    assert service.wait(60) == 0


def test_secrets_are_private_and_must_fit_the_store(installation, tmp_path):
    assert all(finding["isHealthy"] for finding in installation.run("doctor")["findings"])
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    assert len(files) >= 2 and {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}

    assert cerca("exposure", "public-key", "--data", tmp_path / "other").returncode == 0
    for folder, cause in [(tmp_path / "other/secrets", "does not fit"), (tmp_path / "empty", "is missing")]:
        result = cerca("exposure", "serve", "--listen", "127.0.0.1:0", *installation.flags, "--secrets", folder)
        assert result.returncode == 1 and cause in result.stderr
    assert not (tmp_path / "empty").exists()

    (tmp_path / "data/secrets/exposure-hash-key.hex").chmod(0o644)
    result = cerca("doctor", *installation.flags, program="cerca-exposure")
    assert result.returncode == 1 and "chmod 600" in result.stdout


def test_replicas_can_start_together_on_an_empty_store(installation):
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: installation.run("public-key")["fingerprint"], range(6)))) == 1


def test_behind_nginx_each_client_has_its_own_guesses(sqlite_installation, tmp_path):
    service = sqlite_installation.serve("--trusted-proxies", "127.0.0.1", "--guesses-per-hour", 1)
    port = reserve_port()
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/exposure-service.md").read_text(), re.S)[1]
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {folders}"
        f"server {{ listen 127.0.0.1:{port}; {location.replace('http://127.0.0.1:8080', service.url)} }} }}"
    )
    nginx = [ROOT / ".build/peers/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    sqlite_installation.processes.append(subprocess.Popen(nginx))
    wait_for((tmp_path / "nginx.pid").exists)

    def guess(source, claimed):
        body = json.dumps({"key": "A" * 43 + "=", "keyDate": client.now(-60), "authData": "0" * 12})
        command = ["curl", "-s", "--noproxy", "*", "--interface", source, "-H", f"X-Forwarded-For: {claimed}"]
        command += ["--json", body, "-o", os.devnull, "-w", "%{http_code}", f"http://127.0.0.1:{port}/v1/exposed"]
        return subprocess.check_output(command, text=True)

    tries = [("127.0.0.2", "192.0.2.1"), ("127.0.0.2", "192.0.2.2"), ("127.0.0.3", "192.0.2.2")]
    assert [guess(*attempt) for attempt in tries] == ["403", "429", "403"]


def test_the_manuals_examples_work_as_written(sqlite_installation, tmp_path):
    """https://github.com/DP-3T/dp3t-sdk-backend/issues/212"""
    url = sqlite_installation.serve().url
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S))
    settings = {"PATH": f"{PROGRAMS}:{os.environ['PATH']}", "CERCA_DATA": str(tmp_path / "data"), "no_proxy": "*"}
    command = ["bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8080", url)]
    output = subprocess.check_output(command, cwd=tmp_path, env=ENVIRONMENT | settings, text=True)
    assert re.search(r"Signature +valid", output)
    status = sqlite_installation.run("status")
    assert status["waitingKeys"] + status["publishedKeys"] == 1


def test_the_local_script_plays_the_demo_and_serves(sqlite_installation):
    service = sqlite_installation.serve(command=[ROOT / "deploy/local.sh"])
    output = wait_for(lambda: re.search(r"(?s).*exposedjson.*\n", service.log.read_text()))[0]
    assert "Beto: WARNED" in output and "Carla: not warned" in output
    suggestion = re.search(r"curl -i .*", output)[0]
    reply = subprocess.check_output(suggestion, shell=True, text=True, env=ENVIRONMENT | {"no_proxy": "*"})
    assert reply.startswith("HTTP/1.1 200")
    service.terminate()
    assert service.wait(60) == 0


def test_the_programs_do_not_link_all_of_foundation():
    with_time_zones = ["cerca", "cerca-campus", "cerca-tracking"]
    for program in [*with_time_zones, "cerca-exposure", "cerca-portal", "cercad", "cerca-tui"]:
        libraries = subprocess.check_output([shutil.which("ldd"), PROGRAMS / program], text=True)
        assert "libFoundationEssentials" in libraries and not re.search(r"libFoundation\.", libraries)
        assert ("ICU" in libraries) == (program in with_time_zones)

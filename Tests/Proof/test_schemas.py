"""schemathesis against each OpenAPI description, signed in and on the demonstration's data: no answer may be a 5xx.

Generated input can hold addresses that a service might call, so all of it runs on a network that has only loopback.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from browser import PASSWORD, add_account, serve_site
from harness import ROOT, cerca_json
from namespaces import NetworkNamespace

SCHEMATHESIS = ROOT / ".build/peers/schemathesis/bin/schemathesis"
DESCRIPTIONS = {
    "exposure": "/api/openapi.json",
    "accounts": "/account/api/openapi.json",
    "campus": "/campus/api/openapi.json",
    "tracking": "/tracking/api/openapi.json",
    "portal": "/admin/api/openapi.json",
    "map": "/map/openapi.json",
}
# The demonstration has an account for each role of the campus and of tracking, and one that administers the rest.
CAMPUS_ROLES = ["member", "room-manager", "door-staff", "health-officer", "auditor", "administrator"]
ACCOUNTS = {f"campus:{role}": f"campus-{role}@example.org" for role in CAMPUS_ROLES}
ACCOUNTS |= {f"tracking:{role}": f"tracking-{role}@example.org" for role in ["member", "administrator", "superuser"]}
ACCOUNTS |= {f"{service}:administrator": "demo-admin@example.org" for service in ["exposure", "portal"]}
SEED = os.environ.get("CERCA_SEED", "1")


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        metafunc.parametrize("engine", ["postgres", "sqlite"] if metafunc.config.getoption("--full") else ["postgres"])


@pytest.fixture
def loopback_only():
    if os.geteuid() != 0 and os.environ.get("CI") != "true":
        pytest.skip("needs root, for a network namespace")
    namespace = NetworkNamespace()
    with namespace.entered():
        links = json.loads(subprocess.check_output(["ip", "-json", "address"]))
        assert [link["ifname"] for link in links if link["addr_info"]] == ["lo"]
        yield
    namespace.close()


def credentials(site):
    installation = site.installation

    def token(email, role):
        flags = ["--service", role.split(":")[0], "--lifetime", "365d", *installation.flags]
        return cerca_json("accounts", "add-token", email, *flags, env=installation.environment)["token"]

    tokens = {role: token(email, role) for role, email in ACCOUNTS.items()}
    spare = add_account(site, "campus:member")
    keys = {role: installation.run("add-api-key", "--role", role)["key"] for role in ["admin", "device"]}
    return {"tokens": tokens | {"spare": token(spare, "campus:member")}, "keys": keys, "spare": [spare, PASSWORD]}


@pytest.mark.parametrize("names", ["campus", "tracking", "exposure+accounts+portal+map"])
def test_no_generated_request_gets_a_5xx(request, engine, names, loopback_only, full, tmp_path):
    installation = request.getfixturevalue(f"{engine}_installation")
    installation.share_clock()
    nobody = ["--ntfy-url", "http://127.0.0.1:9", "--push-networks", "127.0.0.0/8"]
    site = serve_site(installation, "--demo", "--guesses-per-hour", 1_000_000, "--chat-rate", 100_000, *nobody)
    setting = credentials(site) | {"url": site.url, "seed": SEED, "clock": installation.environment["CLOCK_SHIFT_LINK"]}
    depth = ["examples,coverage,fuzzing", "--max-examples", "25"] if full else ["fuzzing", "--max-examples", "5"]

    faults = []
    for name in names.split("+"):
        path, record = DESCRIPTIONS[name], tmp_path / f"{name}.jsonl"
        environment = {"SCHEMATHESIS_HOOKS": "schemas_hooks", "PYTHONPATH": str(Path(__file__).parent)}
        environment |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONHASHSEED": SEED, "HOME": str(tmp_path)}
        environment["SETTING"] = json.dumps(setting | {"description": path, "record": str(record)})
        command = [SCHEMATHESIS, "run", site.url + path, "--url", site.url, "--seed", SEED, "--phases", *depth]
        command += ["--checks", "not_a_server_error", "--continue-on-failure", "--no-shrink", "--no-color"]
        command += ["--generation-database", "none", "--suppress-health-check", "all", "--warnings", "off"]
        command += ["--request-timeout", "120", "--max-redirects", "0"]
        run = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=3600)
        assert record.exists(), run.stdout + run.stderr
        described, *calls = map(json.loads, record.read_text().splitlines())
        unreached = set(described) - {call["operation"] for call in calls if 200 <= call["status"] < 300}
        print(
            f"\n{engine}, {name}: {len(calls):,} requests; {len(described) - len(unreached)} of {len(described)}",
            end="",
        )
        print(f" operations gave a 2xx; {sum(call['status'] >= 500 for call in calls)} answers were a 5xx", end="")
        last = {call["operation"]: call for call in reversed(calls)}
        faults += [f"no 2xx: {last.get(operation, operation)}" for operation in sorted(unreached)]
        faults += map(str, {call["operation"]: call for call in calls if call["status"] >= 500}.values())
        if run.returncode != 0:
            faults.append(run.stdout[-3000:] + run.stderr)
    assert site.poll() is None, site.log.read_text()[-3000:]
    errors = {re.sub(r'"time":"[^"]*"', "", line) for line in site.log.read_text().splitlines() if '"error"' in line}
    assert not faults, "\n".join([*faults, *errors])

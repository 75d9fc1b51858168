"""What the tests of the packages do on a host that has them."""

import json
import time
from urllib.error import URLError

import pytest

import dp3t_client as client
from built_packages import deb
from harness import ROOT, wait_for
from roots import checked

PORTS = {"portal": 8080, "exposure": 8081, "campus": 8082, "tracking": 8083}


def install_here(*packages):
    """Installs on this machine what only a long form needs."""
    checked("bash", "-ec", 'source "$0"; install_packages "$@"', ROOT / "deploy/packages.sh", *packages)


def install(host, folder, *packages):
    """Installs those packages, and the two that they stand on."""
    return host.install(*(deb(folder, name) for name in ["cerca-common", "cerca-swift-*", *packages]))


def url(service):
    return f"http://127.0.0.1:{PORTS[service]}"


def is_ready(network, address):
    with network.entered():
        try:
            return client.call(f"{address}/readyz")[0] == 200
        except (URLError, ConnectionError):
            return False


def await_ready(host, *services):
    for service in services:
        try:
            wait_for(lambda service=service: is_ready(host, url(service)))
        except TimeoutError:
            pytest.fail(host.journal(f"cerca-{service}"))


def start(host, *services):
    host.run("systemctl", "enable", "--now", *(f"cerca-{service}" for service in services))
    await_ready(host, *services)


def unit_property(host, service, name):
    return host.run("systemctl", "show", "--value", f"--property={name}", f"cerca-{service}").stdout.strip()


def version(host, package):
    return host.run("dpkg-query", "--show", "--showformat=${Version}", package).stdout


def run_json(host, *command, **options):
    return json.loads(host.run(*command, "--json", **options).stdout)


def issue_code(host):
    return run_json(host, "cerca-exposure", "issue-code", "--onset", time.strftime("%F", time.gmtime()))["code"]

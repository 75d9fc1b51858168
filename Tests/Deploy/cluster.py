"""A national installation on test hosts, made by the real installer in deploy/national."""

import json
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPSConnection

import pytest

from harness import ROOT, wait_for
from hosts import Network
from roots import checked

HOST_NAME = "cerca.example.org"
PORTS = {"portal": 8080, "exposure": 8081, "campus": 8082, "tracking": 8083}
SERVICE_UNITS = [f"cerca-{service}" for service in PORTS]
ROLES = {
    "db1": ["database"],
    "db2": ["database"],
    "db3": ["database"],
    "app1": [*PORTS, "backup"],
    "app2": [*PORTS],
    "edge": ["proxy", "monitor"],
}
# On a database host, whose units are etcd, patroni and cerca-disk-guard.
DATABASE_DISK, DATABASE_DISK_SIZE = "/var/lib/postgresql", "600m"
DATA_FOLDER = DATABASE_DISK + "/cerca"
# On an exposure replica, and on a proxy.
PUBLISHED_FOLDER, CACHE_FOLDER = "/var/lib/cerca-published", "/var/cache/nginx/cerca"
# On the host that the installer runs from.
SCRIPTS, FOLDER, PACKAGES = "/root/deploy/national", "/root/cluster", "/root/packages"
SETTINGS = {
    "host_name": HOST_NAME,
    "time_zone": "UTC",
    "failover_seconds": 10,
    "database_memory_mb": 128,
    "wal_mb": 128,
    "drain_seconds": 1,
    "disk_reserve_mb": 48,
}
SERVICE_SETTINGS = {"CERCA_UPLOAD_DELAY": "0", "CERCA_DATABASE_CONNECTIONS": "4"}


def lines(settings):
    return "".join(f"{name}={value}\n" for name, value in settings.items())


def make_public_certificate(folder):
    checked(
        *["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"],
        *["-days", "90", "-subj", f"/CN={HOST_NAME}", "-addext", f"subjectAltName=DNS:{HOST_NAME}"],
        *["-keyout", folder / "private-key.pem", "-out", folder / "certificate.pem"],
    )
    return folder / "certificate.pem"


def opened_inside(namespace, connection, address):
    """The connection, whose socket is made on that test network whenever it connects."""

    def create(_, timeout, source=None):
        with namespace.entered():
            return socket.create_connection(address, timeout)

    connection._create_connection = create
    return connection


class Cluster:
    """Boots the hosts. Until `install`, a test may still change `settings`, `service_settings` and the hosts."""

    url = f"https://{HOST_NAME}"

    def __init__(self, network, debs, folder):
        self.network, self.hosts, self.roles = network, {}, {}
        self.settings, self.service_settings = dict(SETTINGS), dict(SERVICE_SETTINGS)
        self.ca_file = make_public_certificate(folder)
        self.tls = ssl.create_default_context(cafile=self.ca_file)
        self.control = self.proxy = network.host("edge", aliases=[HOST_NAME])
        self.control.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "/root/.ssh/id_ed25519")
        self.control.copy(ROOT / "deploy", "/root/deploy")
        self.control.copy(debs, PACKAGES)
        for name in ["certificate.pem", "private-key.pem"]:
            self.control.copy(folder / name, f"{FOLDER}/{name}")
        self.admit(self.control, ROLES["edge"])
        for name, roles in ROLES.items():
            if name != "edge":
                self.add_host(name, roles)

    def add_host(self, name, roles):
        """Boots a host, which the next `install` finds in the host list."""
        host = self.network.host(name, disks={DATABASE_DISK: DATABASE_DISK_SIZE} if "database" in roles else None)
        self.admit(host, roles)
        return host

    def replace_host(self, host):
        """Gives its name and address to a host that has nothing installed."""
        host.erase()
        host.start()
        host.write("/etc/hosts", self.control.read("/etc/hosts"))
        self.admit(host, self.roles[host.name])

    def admit(self, host, roles):
        """What an operator has before installing: ssh as root, to a host whose key is known."""
        host.write("/root/.ssh/authorized_keys", self.control.read("/root/.ssh/id_ed25519.pub"), mode=0o600)
        # The default key exchange costs a quarter of a second.
        host.write("/etc/ssh/sshd_config.d/quick.conf", "KexAlgorithms curve25519-sha256\nUsePAM no\n")
        host.shell("usermod -p '*' root; ln -sf ../ssh.service /etc/systemd/system/multi-user.target.wants/")
        host.run("systemctl", "start", "ssh")
        with self.control.path("/root/.ssh/known_hosts").open("a") as known:
            known.write(f"{host.address} {host.read('/etc/ssh/ssh_host_ed25519_key.pub')}")
        self.hosts[host.name], self.roles[host.name] = host, list(roles)

    def with_role(self, role):
        return [host for name, host in sorted(self.hosts.items()) if role in self.roles[name]]

    @property
    def databases(self):
        return self.with_role("database")

    @property
    def replicas(self):
        return self.with_role("exposure")

    def install(self, *arguments, check=True):
        """Writes the host list and the settings, and runs the installer."""
        rows = [f"{name} {host.address} {','.join(self.roles[name])}\n" for name, host in sorted(self.hosts.items())]
        self.control.write(f"{FOLDER}/hosts", "".join(rows))
        self.control.write(f"{FOLDER}/settings", lines(self.settings))
        self.control.write(f"{FOLDER}/cerca.conf", lines(self.service_settings))
        return self.script("install.sh", "--packages", PACKAGES, *arguments, check=check)

    def script(self, name, *arguments, check=True):
        """Runs one of deploy/national's scripts on this cluster."""
        return self.control.run(f"{SCRIPTS}/{name}", FOLDER, *arguments, check=check, timeout=1200)

    def run(self, service, *arguments, host=None, **options):
        """Gives the JSON of an operator's command, as in run("exposure", "status") or run("accounts", "list")."""
        words = ["cerca-exposure", service] if service == "accounts" else [f"cerca-{service}"]
        return json.loads((host or self.replicas[0]).run(*words, *arguments, "--json", **options).stdout)

    def set_environment(self, host, environment, units=SERVICE_UNITS):
        """Gives units more variables, in place of any given before. Those that are running restart."""
        text = "[Service]\n" + "".join(f'Environment="{name}={value}"\n' for name, value in environment.items())
        for unit in units:
            host.write(f"/etc/systemd/system/{unit}.service.d/test.conf", text)
        host.run("systemctl", "daemon-reload")
        host.run("systemctl", "try-restart", *units, check=False)

    def connect(self, timeout=60):
        """An HTTPS connection to the proxy. It may be used from any thread."""
        connection = HTTPSConnection(HOST_NAME, timeout=timeout, context=self.tls)
        return opened_inside(self.network, connection, (self.proxy.address, 443))

    def connect_replica(self, host, service="exposure", timeout=60):
        """An HTTP connection to one service, on its host's loopback. It works while the host is cut off."""
        address = ("127.0.0.1", PORTS[service])
        return opened_inside(host, HTTPConnection(*address, timeout=timeout), address)

    def sql(self, statement, host=None):
        """psql's rows as lines, from the superuser on the primary or on that host."""
        psql = ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "cerca"]
        return (host or self.primary()).run(*psql, input=statement, user="postgres").stdout.splitlines()

    def patroni(self, host):
        """What Patroni says of its own node, or {}. It is asked from inside, so a host that is cut off answers."""
        if not host.init_id:
            return {}
        context = ssl.create_default_context(cadata=host.path("/etc/cerca-tls/database-authorities.pem").read_text())
        address = (host.address, 8008)
        connection = opened_inside(host, HTTPSConnection(*address, timeout=3, context=context), address)
        try:
            connection.request("GET", "/patroni")
            return json.load(connection.getresponse())
        except (OSError, ValueError):
            return {}
        finally:
            connection.close()

    def _leader(self):
        """The primary on the newest timeline, and its standbys' rows of pg_stat_replication."""
        with ThreadPoolExecutor() as pool:
            states = list(zip(self.databases, pool.map(self.patroni, self.databases), strict=True))
        leaders = [pair for pair in states if pair[1].get("role") == "master" and pair[1].get("state") == "running"]
        host, state = max(leaders, key=lambda pair: pair[1].get("timeline", 0), default=(None, {}))
        return host, state.get("replication", [])

    def primary(self):
        return patiently(lambda: self._leader()[0])

    def synchronous_standby(self):
        [name] = patiently(
            lambda: [row["application_name"] for row in self._leader()[1] if row["sync_state"] == "sync"]
        )
        return self.hosts[name]

    def is_ready(self, host, service="exposure"):
        connection = self.connect_replica(host, service, timeout=5)
        try:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def is_whole(self):
        """Whether both standbys stream, one of them synchronously, and every service is ready."""
        streaming = [row["sync_state"] for row in self._leader()[1] if row["state"] == "streaming"]
        services = [(host, service) for service in PORTS for host in self.with_role(service)]
        return sorted(streaming) == ["async", "sync"] and all(self.is_ready(*pair) for pair in services)

    def wait_until_whole(self):
        patiently(self.is_whole)


def patiently(produce, seconds=300):
    """As wait_for, for a question that is dear to ask."""
    return wait_for(produce, seconds, shortest_pause=0.4)


@pytest.fixture(scope="session")
def booted_cluster(debs, tmp_path_factory):
    """The hosts, before the installer has run."""
    with Network() as network:
        yield Cluster(network, debs, tmp_path_factory.mktemp("cluster"))


@pytest.fixture(scope="session")
def cluster(booted_cluster):
    """One for every test that is marked xdist_group("cluster"). Each leaves it whole."""
    booted_cluster.install()
    booted_cluster.wait_until_whole()
    return booted_cluster

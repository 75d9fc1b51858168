"""What each piece of a country's work costs: a request, TLS in front of it, and publishing a period's keys."""

import http.client
import ssl
import subprocess
import time
import urllib.request
from dataclasses import dataclass

from speed_load import USER_AGENT, Sender
from speed_meters import Cost, megabytes, process_seconds
from speed_reports import Reporters, add_waiting_dp3t_keys, add_waiting_gaen_keys
from speed_servers import Nginx
from speed_store import PERIOD, period_start

CONNECTIONS = 12
SYNC, MEGABYTE, RELAY = "A new connection with a sync's three requests", "A megabyte", "A new connection with an upload"


def of_requests(store, rounds, count):
    """The median cost of each request of a report, real or fake."""
    send = Sender(store.start("exposure", at=period_start()), CONNECTIONS, store.postgres)
    reporters = Reporters(store, send)
    for number in range(rounds + 1):
        for report in (reporters.dp3t, reporters.gaen, reporters.fakes):
            report(send, count)
        if number == 0:
            send.costs.clear()
    return {name: Cost.median(costs) for name, costs in send.costs.items()}


@dataclass
class Release:
    """One period's keys, published."""

    keys: int
    paths: list
    size: int
    seconds: float
    processor_seconds: float
    peak_megabytes: float
    stored_bytes: int


class Publisher:
    """Has a replica publish keys, a period at a time, starting so many periods ago."""

    def __init__(self, store, periods):
        self._store, self._environment = store, store.environment
        self._clock = store.share_clock()
        self._clock.move(period_start() - periods * PERIOD - self._clock.now)

    def batch(self, keys):
        def paths(url):
            return [f"/v1/exposed/{int(self._clock.now) // PERIOD * PERIOD * 1000}"]

        return self._release(
            keys, lambda: add_waiting_dp3t_keys(self._store, keys, self._clock.now), paths, "published"
        )

    def export(self, keys, embargoed=0):
        """The embargoed keys must go on waiting."""

        def add():
            add_waiting_gaen_keys(self._store, keys, self._clock.now)
            if embargoed:
                add_waiting_gaen_keys(self._store, embargoed, self._clock.now, periods_to_wait=12)

        def paths(url):
            return [f"/{path}" for path in _download(f"{url}/exports/index.txt").decode().split()]

        return self._release(keys, add, paths, "exported")

    def close(self):
        """The store's programs go back to the real clock, which is cheaper to read."""
        self._store.environment = self._environment

    def _release(self, keys, add, paths, kind):
        store, table = self._store, f"{kind}_keys"
        service = store.start("exposure", "--request-deadline", "10m")

        def spent():
            return process_seconds(service.pid) + store.postgres.seconds()

        def stored():
            return store.count("exposure", table), int(
                store.sql("exposure", f"SELECT pg_total_relation_size('{table}')")
            )

        old = {path: _download(service.url + path) for path in paths(service.url)}
        add()
        store.settle()
        rows, size = stored()
        before, start = spent(), time.perf_counter()
        self._clock.move(PERIOD)
        files = {path: _download(service.url + path) for path in paths(service.url) if path not in old}
        figures = time.perf_counter() - start, spent() - before, megabytes(service.pid, "VmHWM")
        service.kill()
        service.wait()
        new_rows, new_size = stored()
        assert new_rows - rows == keys, f"{new_rows - rows} of {keys} keys were published"
        return Release(keys, list(files), sum(map(len, files.values())), *figures, new_size - size)


def _download(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=900) as reply:
        return reply.read()


def of_nginx(store, small_path, large_path, rounds, count):
    """Microseconds of nginx's processor time, with TLS and a cache, in front of a replica."""
    service, folder = store.start("exposure"), store.folder / "front"
    certificate, key = store.folder / "certificate.pem", store.folder / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=certificate)
    shared = f"""proxy_cache_path {folder}/cache keys_zone=files:1m;
        upstream replica {{ server {service.url.removeprefix("http://")}; keepalive 16; }}"""
    server = f"""ssl_certificate {certificate}; ssl_certificate_key {key}; ssl_protocols TLSv1.3;
        client_body_buffer_size 128k; proxy_http_version 1.1; proxy_set_header Connection "";
        location / {{ proxy_pass http://replica; proxy_cache files; }}"""
    upload = Reporters(store, Sender(service, 1)).fake_upload()
    bodies = {path: _download(service.url + path) for path in (small_path, large_path)}
    with Nginx(folder, server, shared, tls=True) as nginx:

        def visit(*requests):
            connection = http.client.HTTPSConnection("127.0.0.1", nginx.port, context=trust, timeout=120)
            for path, body in requests:
                connection.request("POST" if body else "GET", path, body, {"User-Agent": USER_AGENT})
                reply = connection.getresponse()
                received = reply.read()
                assert reply.status == 200 and received == bodies.get(path, received), path
            connection.close()

        def cost(visits, *requests):
            visit(*requests)
            costs = []
            for _ in range(rounds):
                before = nginx.seconds()
                for _ in range(visits):
                    visit(*requests)
                costs.append(Cost(0, (nginx.seconds() - before) * 1e6 / visits))
            return Cost.median(costs).server

        sync = cost(count, ("/v1/authority", None), ("/exports/index.txt", None), (small_path, None))
        large = cost(1, *[(large_path, None)] * 4) / 4 / (len(bodies[large_path]) / 1e6)
        return {SYNC: sync, RELAY: cost(count, ("/v1/exposed", upload)), MEGABYTE: large}

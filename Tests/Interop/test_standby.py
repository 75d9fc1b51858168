"""PostgreSQL lets others read a commit that no standby has, if its wait is cancelled or the primary restarts."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import dp3t_client as client
from harness import Installation, wait_for
from postgres import BINARIES, Postgres

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
def primary():
    with Postgres(synchronous_standby_names="*", synchronous_commit="local", wal_keep_size="64MB") as server:
        yield server


@pytest.fixture
def installation(primary, tmp_path, clock_library):
    installation = Installation(tmp_path, primary.url, clock_library)
    yield installation
    installation.close()


@contextmanager
def standby(primary, tmp_path):
    """pg_receivewal confirms the log as a standby does."""
    (tmp_path / "wal").mkdir(exist_ok=True)
    command = [BINARIES / "pg_receivewal", "--synchronous", "--dbname", primary.url, "--directory", tmp_path / "wal"]
    with subprocess.Popen(command) as process:
        try:
            yield
        finally:
            process.kill()
    wait_for(lambda: not primary.query("SELECT 1 FROM pg_stat_replication"))


def with_waits_cancelled(primary, request):
    """The request's status, while every wait for the standby is cancelled."""
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(request)
        while not reply.done():
            primary.query(f"SELECT pg_cancel_backend(pid) {WAITING}")
        return reply.result()[0]


def test_an_upload_and_its_retry_are_acknowledged_only_once_the_standby_has_them(primary, installation, tmp_path):
    with standby(primary, tmp_path):
        url, (code,), key = installation.serve().url, installation.issue_codes(), os.urandom(32)
        assert client.upload(url, os.urandom(32), installation.issue_codes()[0])[0] == 200

    for _ in range(2):
        assert with_waits_cancelled(primary, lambda: client.upload(url, key, code)) == 503
        assert primary.query("SELECT count(*) FROM exposure.pending_keys") == ["2"]
    assert client.call(f"{url}/readyz")[0] == 200

    with standby(primary, tmp_path):
        assert client.upload(url, key, code)[0] == 200


def test_a_batch_is_served_only_once_the_standby_has_it(primary, installation, tmp_path):
    clock, key = installation.share_clock(), os.urandom(32)
    with standby(primary, tmp_path):
        url = installation.serve().url
        assert client.upload(url, key, installation.issue_codes()[0])[0] == 200
        release = int(clock.now * 1000) // client.PERIOD * client.PERIOD + client.PERIOD
        earlier = client.call(f"{url}/v1/exposed/{release - client.PERIOD}")

    def download():
        return client.call(f"{url}/v1/exposed/{release}")

    clock.move(2 * 3600)
    assert with_waits_cancelled(primary, download) == 503
    assert primary.query(f"SELECT key_count FROM exposure.batches WHERE release_time = {release}") == ["1"]
    primary.crash_and_restart()
    assert with_waits_cancelled(primary, download) == 503
    assert client.call(f"{url}/v1/exposed/{release - client.PERIOD}")[::2] == (200, earlier[2])

    with standby(primary, tmp_path):
        status, _, body = download()
        assert status == 200 and key in body

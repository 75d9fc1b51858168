"""SIGKILL during uploads, and at random moments of a start that has a batch to seal; and a crash of PostgreSQL."""

import http.client
import os
import queue
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import dp3t_client as client
from harness import Installation, wait_for
from postgres import Postgres

KILLS = 8
STEP = 3600


def test_no_acknowledged_key_is_lost_and_none_is_published_twice(installation, compiled):
    chance = random.Random(1)
    public_key, started = installation.run("public-key")["pem"], client.now()
    waiting, acknowledged, interrupted = queue.SimpleQueue(), [], []
    for code in installation.issue_codes(4000):
        waiting.put((chance.randbytes(32), code))

    def send(url, key, code):
        status, _, body = client.upload(url, key, code)
        assert status == 200, body
        acknowledged.append(key)

    def upload_until_killed(url):
        while True:
            key, code = waiting.get_nowait()
            try:
                send(url, key, code)
            except (OSError, http.client.HTTPException):
                interrupted.append((key, code))
                return

    for kill in range(KILLS):
        # Each life begins an hour later, so every other one has a batch to seal. A first try is killed as it starts.
        starting = installation.serve(ahead=kill * STEP, wait=False)
        time.sleep(chance.uniform(0.02, 0.12))
        starting.kill()
        service = installation.serve(ahead=kill * STEP)
        target = len(acknowledged) + chance.randint(1, 80)
        with ThreadPoolExecutor(12) as pool:
            uploaders = [pool.submit(upload_until_killed, service.url) for _ in range(12)]
            try:
                wait_for(lambda target=target: len(acknowledged) >= target)
            finally:
                service.kill()
        for uploader in uploaders:
            uploader.result()

    # Whether or not its first try was stored, a device's retry succeeds with the same code.
    service = installation.serve(ahead=KILLS * STEP)
    for key, code in interrupted:
        send(service.url, key, code)

    ahead = (KILLS + 3) * STEP
    url = installation.serve(ahead=ahead).url
    batches = client.download(url, started, client.now(ahead - 60), public_key, compiled("batch").Batch)
    assert sum(1 for batch in batches if batch.entries) >= KILLS // 2
    assert sorted(entry.key for batch in batches for entry in batch.entries) == sorted(acknowledged)
    assert installation.run("status")["unusedCodes"] == waiting.qsize()


def test_no_request_is_spent_on_finding_that_postgres_has_restarted(tmp_path, clock_library):
    with Postgres() as server, closing(Installation(tmp_path, server.url, clock_library)) as installation:
        url = installation.serve().url

        def upload_all(codes):
            with ThreadPoolExecutor(4) as pool:
                return list(pool.map(lambda code: client.upload(url, os.urandom(32), code)[0], codes))

        codes = installation.issue_codes(40)
        assert upload_all(codes[:20]) == [200] * 20
        server.crash_and_restart()
        assert upload_all(codes[20:]) == [200] * 20

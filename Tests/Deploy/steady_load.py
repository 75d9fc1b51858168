"""Clients of every service that never try twice, for work that must fail no request."""

import base64
import json
import os
import threading
import time
from collections import Counter
from http.client import HTTPException

from harness import wait_for

PAGES = ["/", "/account/sign-in", "/discovery.json", "/exports/index.txt", "/readyz/campus", "/readyz/tracking"]


def ask(connection, path, body=None, headers=None):
    """The reply, with its body read."""
    fields = {"User-Agent": "org.example.app;1.0;Android;29", "Content-Type": "application/json", **(headers or {})}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), fields)
    reply = connection.getresponse()
    reply.body = reply.read()
    return reply


def fetch(cluster, path, body=None, headers=None):
    connection = cluster.connect()
    try:
        return ask(connection, path, body, headers)
    finally:
        connection.close()


def upload(code):
    day = int(time.time() // 86_400) - 2
    return {"key": base64.b64encode(os.urandom(32)).decode(), "keyDate": day * 86_400_000, "authData": {"value": code}}


def code_request():
    return {"testType": "confirmed", "symptomDate": time.strftime("%F", time.gmtime(time.time() - 2 * 86_400))}


class SteadyLoad:
    """Use it in a `with`. Each client keeps one connection, so even a closed idle one counts as a failure."""

    def __init__(self, cluster, pause=0.1):
        self.answered, self.failures = Counter(), []
        self._cluster, self._pause, self._stopping = cluster, pause, threading.Event()
        self._admin = {"X-API-Key": cluster.run("exposure", "add-api-key", "--role", "admin")["key"]}
        self._threads = [threading.Thread(target=self._repeat, args=[step]) for step in [self._report, self._browse]]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        wait_for(lambda: self.failures or len(self.answered) == len(PAGES) + 2)
        return self

    def __exit__(self, *_):
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, step):
        connection = self._cluster.connect()
        while not self._stopping.is_set():
            step(connection)
        connection.close()

    def _report(self, connection):
        if issued := self._ask(connection, "/api/issue", code_request(), self._admin):
            self._ask(connection, "/v1/exposed", upload(json.loads(issued.body)["code"]))

    def _browse(self, connection):
        for path in PAGES:
            self._ask(connection, path)

    def _ask(self, connection, path, body=None, headers=None):
        self._stopping.wait(self._pause)
        try:
            reply = ask(connection, path, body, headers)
        except (OSError, HTTPException) as error:
            connection.close()
            self.failures.append((path, repr(error)))
            return None
        if reply.status != 200:
            self.failures.append((path, reply.status, reply.body[:200]))
            return None
        self.answered[path] += 1
        return reply

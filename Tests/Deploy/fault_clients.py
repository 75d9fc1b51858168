"""What the workloads share: a connection that writes in the ledger, and the threads that they run on."""

import json
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPException

from fault_ledger import Outcome

PROXY = "proxy"
# As a phone would, a client gives up while the server may still be at work.
PATIENCE = 5


@dataclass
class Reply:
    status: int | None = None
    headers: dict = field(default_factory=dict)
    body: bytes = b""

    @property
    def outcome(self):
        return Outcome.of(self.status)

    @property
    def json(self):
        return json.loads(self.body)


class Door:
    """One way into the system, for one thread at a time. `connect` takes a timeout, and gives an HTTP connection."""

    def __init__(self, name, connect, ledger, timeout=PATIENCE):
        self.name, self._connect, self._ledger, self._timeout = name, connect, ledger, timeout
        self._connection = None

    def ask(self, path, body=None, headers=None):
        fields = {"User-Agent": "org.example.app;1.0;Android;29", "Content-Type": "application/json", **(headers or {})}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        try:
            self._connection = self._connection or self._connect(timeout=self._timeout)
            self._connection.request(method, path, data, fields)
            reply = self._connection.getresponse()
            answer = Reply(reply.status, reply.headers, reply.read())
            if reply.will_close:
                self.close()
            return answer
        except (OSError, HTTPException):
            self.close()
            return Reply()

    def send(self, kind, path, body=None, headers=None, items=(), code=None):
        """Asks, and records it. `items` may be a function of an acknowledgement's JSON."""
        began = time.monotonic()
        reply = self.ask(path, body, headers)
        if callable(items):
            items = items(reply.json) if reply.outcome is Outcome.ACKNOWLEDGED else ()
        self._ledger.record(kind, self.name, reply.status, began, items, code)
        return reply

    def require(self, path, body=None, headers=None):
        """For setting up and auditing, when nothing is broken. It waits longer than a phone would."""
        with closing(Door(self.name, self._connect, self._ledger, timeout=120)) as patient:
            reply = patient.ask(path, body, headers)
        assert reply.status == 200, f"{self.name} answered {reply.status} for {path}: {reply.body[:300]}"
        return reply

    def close(self):
        if self._connection:
            self._connection.close()
        self._connection = None


class Load:
    """Repeats steps, each on a thread of its own with a pause between, until it is stopped."""

    def __init__(self):
        self._stopping = threading.Event()
        self._threads, self._errors = [], []

    def repeat(self, step, pause):
        def loop():
            try:
                while not self._stopping.wait(pause):
                    step()
            except Exception as error:
                self._errors.append(error)

        self._threads.append(threading.Thread(target=loop, daemon=True))
        self._threads[-1].start()

    def insist(self, attempt):
        """Tries until the outcome is known, or the load is stopped."""
        while (reply := attempt()).outcome is Outcome.UNKNOWN and not self._stopping.wait(0.3):
            pass
        return reply

    def raise_errors(self):
        if self._errors:
            raise self._errors[0]

    def stop(self, wake=lambda: None):
        """`wake` ends a step that would otherwise wait."""
        self._stopping.set()
        wake()
        for thread in self._threads:
            thread.join()
        self.raise_errors()

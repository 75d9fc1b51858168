"""Sends requests that were made beforehand, so that the sender takes little of the machine."""

import contextlib
import json
import re
import select
import socket
import time
from collections import defaultdict
from urllib.parse import urlsplit

from speed_meters import Cost, process_seconds

USER_AGENT = "org.example.app;1.0;Android;29"
_LENGTH = re.compile(rb"\r\nContent-Length: (\d+)")


def request(path, body=None, **headers):
    """A GET or, with a body, a POST. A dictionary goes as JSON. Underscores in a header's name stand for hyphens."""
    fields = {"Host": "127.0.0.1", "User_Agent": USER_AGENT}
    if isinstance(body, dict):
        body, fields["Content_Type"] = json.dumps(body), "application/json"
    if body is not None:
        fields["Content_Length"] = len(body.encode())
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in (fields | headers).items()]
    return "\r\n".join([f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", *lines, "", body or ""]).encode()


def replay(url, requests, connections=1, status=200):
    """Each connection sends its next request when its last is answered. Gives the bodies in the requests' order."""
    address = ("127.0.0.1", urlsplit(url).port)
    sockets = [socket.create_connection(address) for _ in range(min(connections, len(requests)))]
    unsent, bodies, open_requests = iter(enumerate(requests)), [None] * len(requests), {}

    def send_next(connection):
        for index, data in unsent:
            connection.sendall(data)
            open_requests[connection.fileno()] = (connection, index, bytearray())
            return

    try:
        with select.epoll() as poller:
            for connection in sockets:
                poller.register(connection, select.EPOLLIN)
                send_next(connection)
            while open_requests:
                ready = poller.poll(120)
                assert ready, "no reply came for two minutes"
                for descriptor, _ in ready:
                    connection, index, received = open_requests[descriptor]
                    piece = connection.recv(65536)
                    assert piece, "the server closed a connection"
                    received += piece
                    bodies[index] = _whole_body(received, status)
                    if bodies[index] is not None:
                        del open_requests[descriptor]
                        send_next(connection)
    finally:
        for connection in sockets:
            connection.close()
    return bodies


def _whole_body(received, status):
    end = received.find(b"\r\n\r\n")
    if end < 0 or len(received) - end - 4 < int(_LENGTH.search(received, 0, end)[1]):
        return None
    assert int(received[9:12]) == status, f"expected {status}: {bytes(received[:12])} {bytes(received[end:][:300])}"
    return bytes(received[end + 4 :])


@contextlib.contextmanager
def listening(url, requests):
    """Holds an event stream open for each request, and then hangs up."""
    with contextlib.ExitStack() as streams:
        for data in requests:
            connection = streams.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port), 120))
            connection.sendall(data)
            assert streams.enter_context(connection.makefile("rb")).readline().startswith(b"HTTP/1.1 200")
        yield


class Sender:
    """Sends named lists of requests to one service, and keeps what each list cost."""

    def __init__(self, service, connections, postgres=None):
        self.service, self.connections = service, connections
        self.costs = defaultdict(list)
        self.count = 0
        self._database_seconds = postgres.seconds if postgres else lambda: 0

    def __call__(self, name, requests, status=200):
        server, database = process_seconds(self.service.pid), self._database_seconds()
        start = time.perf_counter()
        bodies = replay(self.service.url, requests, self.connections, status)
        wall = time.perf_counter() - start
        spent = wall, process_seconds(self.service.pid) - server, self._database_seconds() - database
        self.costs[name].append(Cost(*(seconds * 1e6 / len(requests) for seconds in spent)))
        self.count += len(requests)
        return bodies

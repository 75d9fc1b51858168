"""A replica whose database stops answering, without refusing."""

import contextlib
import os
import select
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import dp3t_client as client
from harness import wait_for

REQUESTS = 12


class Relay(socketserver.ThreadingTCPServer):
    """Stands before PostgreSQL. While it is silent it drops its connections, and only counts new ones."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.is_silent, self.ignored = False, []

    def finish_request(self, request, _):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as server:
            if self.is_silent:
                self.ignored.append(request)
                while request.recv(4096):
                    pass
                return
            server.connect(f"{os.environ['CERCA_TEST_POSTGRES']}/.s.PGSQL.5432")
            other = {request: server, server: request}
            while True:
                for end in select.select(other, [], [])[0]:
                    if self.is_silent or not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)


@pytest.fixture
def relay():
    with Relay() as relay:
        threading.Thread(target=relay.serve_forever).start()
        yield relay
        relay.shutdown()


def test_one_request_waits_for_it_and_the_rest_are_refused_at_once(postgres_installation, relay):
    url = postgres_installation.flags[-1].partition("?")[0]
    postgres_installation.flags[-1] = f"{url}?host=127.0.0.1&port={relay.server_address[1]}&connect_timeout=3"
    ready = f"{postgres_installation.serve().url}/readyz"
    relay.is_silent = True
    assert client.call(ready)[0] == 503

    relay.ignored.clear()
    with ThreadPoolExecutor(REQUESTS) as pool:
        assert {status for status, *_ in pool.map(client.call, [ready] * REQUESTS)} == {503}
    assert len(relay.ignored) < REQUESTS / 2

    relay.is_silent = False
    wait_for(lambda: client.call(ready)[0] == 200)

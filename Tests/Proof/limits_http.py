"""The limits of the HTTP server."""

import http.client
import os
import re
import resource
import select
import socket
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from harness import wait_for
from limits_cap import needs
from limits_edges import edge, lasts, refused, taken
from limits_table import HOUR, long, tries
from limits_tracks import gpx
from web_visitor import Reply

CHAT = "/tracking/api/chat"


def connect(site, receive_buffer=None):
    connection = socket.socket()
    connection.settimeout(120)
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    # One address has too few ports for the largest crowds.
    connection.bind((f"127.2.0.{1 + connection.fileno() % 20}", 0))
    connection.connect(("127.0.0.1", urlsplit(site.url).port))
    return connection


def head(line, headers=None):
    fields = "".join(f"{name}: {value}\r\n" for name, value in (headers or {}).items())
    return f"{line} HTTP/1.1\r\nHost: site\r\n{fields}\r\n".encode()


def reply_on(connection):
    with closing(http.client.HTTPResponse(connection)) as reply:
        reply.begin()
        is_stream = "event-stream" in reply.headers.get("Content-Type", "")
        return Reply(reply.status, reply.headers, b"" if is_stream else reply.read())


def settle(site):
    """Returns once the server has seen what was sent before."""
    for _ in range(3):
        taken(site.anyone.get("/healthz"))


def is_silent(connection):
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return not watcher.poll(0)


def sockets(site):
    return len(os.listdir(f"/proc/{site.process.pid}/fd"))


def unaccepted(site):
    """The length of the kernel's queue."""
    listener = rf"0100007F:{urlsplit(site.url).port:04X} 0+:0+ 0A \w+:(\w+)"
    return int(re.search(listener, Path("/proc/net/tcp").read_text())[1], 16)


def allow_files(count):
    """For this process and those that it starts."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(hard, count), max(hard, count)))
    except ValueError:
        pytest.skip(f"needs {count:,} open files, and the hard limit here is {hard:,}")


@tries("A request's line and headers", room="32 KiB", kept="1 KiB")
def test_headers(site, room, kept):
    def send(size):
        with connect(site) as connection:
            connection.sendall(
                head("GET /healthz", {"X-Spare": "x" * (size - len(head("GET /healthz", {"X-Spare": ""})))})
            )
            return reply_on(connection)

    taken(send(room - kept))
    assert send(room + 1).status == 431


@tries("A whole request", deadline="30 seconds")
@tries("An idle connection", idle="75 seconds")
def test_deadlines(store, timer_library, deadline, idle):
    timers = store.with_timers(timer_library)
    site = store.start()
    with connect(site) as prompt, connect(site) as late, connect(site) as used, connect(site) as unused:
        for connection in [used, unused]:
            connection.sendall(head("GET /healthz"))
            taken(reply_on(connection))
        for connection in [prompt, late]:
            connection.sendall(head("POST /account/api/terminal/poll", {"Content-Length": 18}))
        settle(site)
        timers.move(deadline - 8)
        settle(site)
        prompt.sendall(b'{"deviceCode":"x"}')
        taken(reply_on(prompt))
        timers.move(9)
        refused(reply_on(late), deadline)
        timers.move(idle - deadline - 16)
        settle(site)
        used.sendall(head("GET /healthz"))
        taken(reply_on(used))
        timers.move(16)
        settle(site)
        unused.settimeout(10)
        assert unused.recv(1) == b""


@long
@needs(1024)
@tries("Connections", limit="20,000")
@pytest.mark.parametrize("bound", ["count", "open files"])
def test_connections(store, limit, bound):
    files = limit + 500 if bound == "count" else limit - 500
    allow_files(files + 200)
    site = store.start("--request-deadline", "10m", prefix=[f"--nofile={files}"])
    with ExitStack() as stack:
        crowd = []
        while len(crowd) < limit and sockets(site) < files:
            for _ in range(min(500, limit - len(crowd), files - sockets(site))):
                crowd.append(stack.enter_context(connect(site)))
                crowd[-1].sendall(head("GET /healthz", {"X-Spare": "x" * 30_000}))
                taken(reply_on(crowd[-1]))
        assert len(crowd) > min(limit, files) - 100
        waiting = stack.enter_context(connect(site))
        waiting.sendall(head("GET /healthz"))
        for connection in crowd[-20:]:
            connection.sendall(head("GET /healthz"))
            taken(reply_on(connection))
        assert is_silent(waiting)
        crowd[-1].close()
        taken(reply_on(waiting))


@tries("Requests that wait for their handlers", limit="512")
def test_waiting_requests(store, limit):
    allow_files(2 * limit)
    site = store.start("--request-deadline", "10m")
    token = site.run("tracking", "add-device", "ada@example.org").value["token"]
    start = int(site.now)
    with ExitStack() as stack:
        watcher = stack.enter_context(connect(site))
        lock = stack.enter_context(closing(sqlite3.connect(site.cap.folder / "data/tracking.sqlite", timeout=120)))
        lock.execute("BEGIN IMMEDIATE")
        crowd = []
        for number in range(limit + 5):
            crowd.append(stack.enter_context(connect(site)))
            crowd[-1].sendall(head(f"GET /tracking/in/osmand/{token}?lat=1&lon=2&timestamp={start + number}"))
            for _ in range(2):
                watcher.sendall(head("GET /healthz"))
                taken(reply_on(watcher))
        assert unaccepted(site) == 5
        lock.rollback()
        for connection in crowd:
            taken(reply_on(connection))
    assert site.count("tracking", "points") == limit + 5


@tries("Large bodies that arrive at once", room="128 MiB", small="64 KiB")
def test_room_for_bodies(site, room, small):
    size, path = room // 4, "/tracking/api/tracks"

    def track(size):
        return b"".join(gpx(2, int(site.now), size))

    with ExitStack() as stack:
        crowd = [stack.enter_context(connect(site)) for _ in range(4)]
        for connection in crowd:
            connection.sendall(head(f"POST {path}", site.ada.headers | {"Content-Length": size}))
            connection.sendall(track(size)[:-1])
        edge(small, lambda size: site.ada.post(path, track(size)), says=f"{room >> 20} MiB")
        for connection in crowd:
            connection.sendall(b">")
            taken(reply_on(connection))
    taken(site.ada.post(path, track(small + 1)))


def follow(site, after="", receive_buffer=None):
    connection = connect(site, receive_buffer)
    connection.sendall(head(f"GET {CHAT}/live?after={after}", site.ada.headers))
    return connection


def say(site, number, text):
    return taken(site.ada.post(f"{CHAT}/conversations/network/messages", {"clientID": f"m{number}", "text": text}))


def read_until(connection, *ends):
    received = b""
    while not any(end in received for end in ends):
        piece = connection.recv(1 << 16)
        assert piece, received[-300:]
        received += piece
    return received


@tries("Event streams", most="50,000", share="90%")
@pytest.mark.parametrize("files", [1024, pytest.param(19_500, marks=long), pytest.param(60_000, marks=long)])
def test_streams(store, most, share, files):
    allow_files(files + 200)
    site, limit = store.start(prefix=[f"--nofile={files}"]), min(most, files * share // 100)
    with ExitStack() as stack:
        crowd = []

        def add(_):
            crowd.append(stack.enter_context(follow(site)))
            return reply_on(crowd[-1])

        for number in range(limit - 1):
            taken(add(number))
        edge(limit, add)
        say(site, 1, "to everyone")
        for connection in crowd[:-1]:
            read_until(connection, b"to everyone")


@tries("A stream's reader", backlog="1 MiB", hours="24 hours")
def test_slow_reader(store, backlog, hours):
    site, text = store.start("--chat-rate", 1000), "😷" * 4000
    size = len(text.encode())
    with follow(site, receive_buffer=4096) as slow, follow(site) as quick:
        read_until(slow, b"ready"), read_until(quick, b"ready")

        def flood(numbers):
            for number in numbers:
                say(site, number, text)
                read_until(quick, b'"m%d"' % number)

        flood(range(fitting := backlog // size))
        cursor = re.findall(rb"\nid: ?(\S+)", read_until(slow, b'"m%d"' % (fitting - 1)))[-1].decode()
        since, last = site.now, fitting * 5 // 2
        flood(range(fitting, last + 1))
        assert b'"m%d"' % last not in b"".join(iter(lambda: slow.recv(1 << 16), b""))

    def resumes():
        # A job removes old events, and runs at each start.
        site.start()
        if site.now > since + hours * HOUR:
            wait_for(lambda: not site.count("tracking", "live_events"))
        with follow(site, cursor) as again:
            return b"reload" not in read_until(again, b'"m%d"' % (fitting + 20), b"reload")

    lasts(site, since, hours * HOUR, resumes)


@long
@tries("A stream's reader", seconds="45 seconds")
def test_stalled_reader(site, seconds):
    with follow(site, receive_buffer=4096) as paused, follow(site, receive_buffer=4096) as stalled:
        read_until(paused, b"ready"), read_until(stalled, b"ready")
        began = site.now
        for number in range(30):
            say(site, number, "😷" * 4000)
        wait_for(lambda: site.now > began + seconds - 10)
        read_until(paused, b'"m29"')
        wait_for(lambda: site.now > began + seconds + 25)
        with pytest.raises((AssertionError, ConnectionResetError)):
            read_until(stalled, b'"m29"')

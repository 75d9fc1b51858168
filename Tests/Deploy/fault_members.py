"""Members of a campus and of a tracking network, who check in, report positions and chat."""

import contextlib
import itertools
import json
import socket
import time
from datetime import UTC, datetime
from http.client import HTTPException

from fault_clients import PROXY

CHANNEL = "/tracking/api/chat/conversations/network"
PASSWORD = "a long enough password"


def bearer(system, service, email):
    token = system.run(service, "accounts", "add-token", email, "--service", service)["token"]
    return {"Authorization": f"Bearer {token}"}


def milliseconds(iso_time):
    return round(datetime.fromisoformat(iso_time).timestamp() * 1000)


class Student:
    """Goes from room to room, so that each check-in begins a stay."""

    def __init__(self, system, load, name):
        self._door, self._load = system.proxy_door(), load
        email = f"{name}@example.org"
        system.run("campus", "accounts", "invite", email, "--roles", "campus:member,campus:room-manager")
        self._token = bearer(system, "campus", email)
        self._door.require("/campus/api/me/consent", {}, self._token)
        self._posters = itertools.cycle([self._add_room(f"{name}-{number}") for number in range(3)])

    def check_in(self):
        def stay(arrival):
            # Not its id alone, which a primary that had lost it would give again.
            return [(arrival["stay"]["id"], arrival["stay"]["room"]["id"], milliseconds(arrival["stay"]["start"]))]

        body = {"code": next(self._posters)}
        self._load.insist(lambda: self._door.send("check-in", "/campus/api/me/check-in", body, self._token, stay))

    def _add_room(self, code):
        details = {"code": code, "name": code, "building": "Faults"}
        room = self._door.require("/campus/api/rooms", details, self._token).json
        return self._door.require(f"/campus/api/rooms/{room['id']}/poster", headers=self._token).json["code"]


def stored_stays(system):
    rows = system.sql("SELECT id, room_id, started_at FROM campus.stays")
    return [tuple(map(int, row.split("|"))) for row in rows]


class Driver:
    """A member of a network: its administrator, unless another is named."""

    def __init__(self, system, load, name, administrator=None):
        self._system, self._load, self._name = system, load, name
        self._vehicle, self._phone = system.proxy_door(), system.proxy_door()
        self.email = f"{name}@example.org"
        command = ["add-member", "--admin", administrator.email] if administrator else ["add-admin"]
        code = system.run("tracking", *command, self.email)["code"]
        joined = self._phone.require("/tracking/api/activate", {"code": code, "password": PASSWORD}).json
        self._id = joined["member"]["id"]
        self._device = system.run("tracking", "add-device", self.email)["token"]
        self.token = bearer(system, "tracking", self.email)
        self._numbers = itertools.count()

    def report_position(self):
        now = datetime.fromtimestamp(self._system.clock.now, UTC).isoformat(timespec="milliseconds")
        body = {"fixes": [{"time": now, "latitude": 19 + next(self._numbers) / 100_000, "longitude": -99}]}
        point = (self._name, milliseconds(now))
        self._load.insist(
            lambda: self._vehicle.send("point", f"/tracking/in/cerca/{self._device}", body, items=[point])
        )

    def say(self, door=None):
        name, door = f"{self._name}-{next(self._numbers)}", door or self._phone
        body = {"clientID": name, "text": name}
        self._load.insist(lambda: door.send("message", f"{CHANNEL}/messages", body, self.token, [name]))

    def stored_points(self, door):
        path, fixes, has_more = f"/tracking/api/members/{self._id}/positions", [], True
        while has_more:
            # A page begins with the last fix of the one before.
            query = f"?from={fixes.pop()['time']}" if fixes else ""
            page = door.require(path + query, headers=self.token).json
            fixes, has_more = fixes + page["items"], page["hasMore"]
        return [(self._name, milliseconds(fix["time"])) for fix in fixes]

    def stored_messages(self, door):
        messages, has_earlier = [], True
        while has_earlier:
            query = f"?before={messages[0]['id']}" if messages else ""
            page = door.require(CHANNEL + query, headers=self.token).json
            messages, has_earlier = page["messages"] + messages, page["hasEarlier"]
        return [message["text"] for message in messages]


class Listener:
    """Follows the chat's event stream through the proxy, and resumes it as a browser does."""

    # A comment comes every 15 seconds.
    SILENCE = 20

    def __init__(self, system, driver, chance):
        self._system, self._token, self._chance = system, driver.token, chance
        self._last_id = system.proxy_door().require(CHANNEL, headers=driver.token).json["cursor"]
        self._connection = self._reply = self._socket = None

    def read_event(self):
        began = time.monotonic()
        try:
            event = self._next_event()
        except (OSError, HTTPException):
            self.close()
            time.sleep(0.5)
            return
        self._last_id = event.get("id", self._last_id)
        if event.get("event") == "message":
            self._system.ledger.streamed.append(json.loads(event["data"])["text"])
            self._system.ledger.record("event", PROXY, 200, began)
            if self._chance.random() < 0.02:
                self.close()

    def interrupt(self):
        """From another thread."""
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def close(self):
        for part in filter(None, [self._reply, self._connection]):
            part.close()
        self._connection = self._reply = None

    def _next_event(self):
        if not self._reply:
            self._connection = self._system.connect(timeout=self.SILENCE)
            headers = {**self._token, "Last-Event-ID": self._last_id}
            self._connection.request("GET", "/tracking/api/chat/live", headers=headers)
            self._socket = self._connection.sock
            self._reply = self._connection.getresponse()
        event = {}
        while (line := self._reply.readline().decode()) != "\n":
            if self._reply.status != 200 or not line.endswith("\n"):
                raise ConnectionError("the stream has ended")
            name, _, value = line.partition(":")
            event[name] = value.strip()
        return event

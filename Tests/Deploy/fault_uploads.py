"""Laboratories that issue codes, and phones that spend them: honestly, in a race, and a second time."""

import base64
import collections
import hmac
import time
from concurrent.futures import ThreadPoolExecutor

from fault_ledger import Outcome

DAY = 86_400


def text(data):
    return base64.b64encode(data).decode()


class Reporter:
    """One thread's laboratory and phone."""

    def __init__(self, system, load, chance, api_keys):
        self._clock, self._load, self._chance, self._api_keys = system.clock, load, chance, api_keys
        self._proxy, self._replicas = system.proxy_door(), system.replica_doors()
        self._used = collections.deque()

    def report_dp3t(self):
        if not (code := self._issue()):
            return
        key = self._chance.randbytes(32)

        def attempt():
            nonlocal key
            reply = self._upload(self._proxy, key, code)
            if self._chance.random() < 0.5:
                key = self._chance.randbytes(32)
            return reply

        self._load.insist(attempt)
        self._use_again(code)

    def race(self):
        """One code through every replica at once, with different keys."""
        if not (code := self._issue()):
            return
        keys = [self._chance.randbytes(32) for _ in self._replicas]
        with ThreadPoolExecutor(len(keys)) as pool:
            replies = list(pool.map(self._upload, self._replicas, keys, [code] * len(keys)))
        if any(reply.outcome is Outcome.UNKNOWN for reply in replies):
            self._load.insist(lambda: self._upload(self._proxy, self._chance.randbytes(32), code))

    def report_gaen(self):
        if not (code := self._issue()):
            return
        verified = self._load.insist(lambda: self._verify(code))
        if verified.outcome is Outcome.ACKNOWLEDGED:
            self._publish(verified.json["token"], code)
        self._use_again(code)

    def _use_again(self, code):
        """Tries a code of some seconds ago, which a failover that lost its spending would take."""
        self._used.append(code)
        if len(self._used) <= 8:
            return
        if self._chance.random() < 0.5:
            self._verify(self._used.popleft())
        else:
            self._upload(self._proxy, self._chance.randbytes(32), self._used.popleft())

    def _issue(self):
        body = {"testType": "confirmed", "symptomDate": time.strftime("%F", time.gmtime(self._clock.now - 2 * DAY))}
        reply = self._proxy.send("code", "/api/issue", body, self._key("admin"), lambda issued: [issued["code"]])
        return reply.json["code"] if reply.outcome is Outcome.ACKNOWLEDGED else None

    def _upload(self, door, key, code):
        body = {"key": text(key), "keyDate": int(self._clock.now // DAY - 2) * DAY * 1000, "authData": {"value": code}}
        return door.send("DP-3T key", "/v1/exposed", body, items=[key.hex()], code=code)

    def _verify(self, code):
        return self._proxy.send("token", "/api/verify", {"code": code}, self._key("device"), code=code)

    def _publish(self, token, code):
        today = int(self._clock.now // DAY)
        keys = {(today - age) * 144: self._chance.randbytes(16) for age in (2, 3)}
        secret = self._chance.randbytes(16)
        message = ",".join(sorted(f"{text(key)}.{start}.144.0" for start, key in keys.items()))
        request = {"token": token, "ekeyhmac": text(hmac.digest(secret, message.encode(), "sha256"))}
        certified = self._load.insist(
            lambda: self._proxy.send("certificate", "/api/certificate", request, self._key("device"), code=code)
        )
        if certified.outcome is not Outcome.ACKNOWLEDGED:
            return
        body = {
            "temporaryExposureKeys": [
                {"key": text(key), "rollingStartNumber": start, "rollingPeriod": 144} for start, key in keys.items()
            ],
            "healthAuthorityID": "cerca",
            "hmacKey": text(secret),
            "verificationPayload": certified.json["certificate"],
        }
        items = [key.hex() for key in keys.values()]
        self._load.insist(lambda: self._proxy.send("GAEN key", "/v1/publish", body, {"X-Skip-Stored": "1"}, items))

    def _key(self, role):
        return {"X-API-Key": self._api_keys[role]}

"""People who report to the exposure service: each gets a fresh code and uploads fresh keys."""

import base64
import hmac
import itertools
import json
import os
import random
import time

from speed_load import request
from speed_store import DAY, PERIOD, numbers

GAEN_KEYS = 14
ISSUE, DP3T, VERIFY, CERTIFY, PUBLISH = (
    "Issue a code",
    "DP-3T upload",
    "GAEN verify",
    "GAEN certificate",
    "GAEN publish",
)
FAKE_DP3T, CHAFF = "Fake DP-3T upload", "Fake GAEN request"


def text(data):
    return base64.b64encode(data).decode()


def padded(body):
    """To the size that ExposureKit sends."""
    return body | {"padding": text(os.urandom((6500 - len(json.dumps(body))) * 3 // 4))}


class Reporters:
    """Each method takes a `Sender`, and takes so many people through one step after another."""

    def __init__(self, store, send):
        self._admin_key = store.command("exposure", "add-api-key", "--role", "admin")["key"]
        (authority,) = send("Authority", [request("/v1/authority")])
        claims = json.loads(authority)["configuration"].split(".")[1]
        self._device_key = json.loads(base64.urlsafe_b64decode(claims + "=="))["deviceAPIKey"]
        self._today = int(send.service.now()) // DAY

    def dp3t(self, send, count):
        send(DP3T, [request("/v1/exposed", self._dp3t_upload(code, fake=0)) for code in self._codes(send, count)])

    def gaen(self, send, count):
        asked = [self._call("verify", code=code, accept=["confirmed"]) for code in self._codes(send, count)]
        tokens = [json.loads(reply)["token"] for reply in send(VERIFY, asked)]
        uploads = [self._gaen_upload() for _ in tokens]
        asked = [
            self._call("certificate", token=token, ekeyhmac=digest)
            for token, (_, digest) in zip(tokens, uploads, strict=True)
        ]
        certificates = [json.loads(reply)["certificate"] for reply in send(CERTIFY, asked)]
        asked = [
            request("/v1/publish", padded(body | {"verificationPayload": certificate}))
            for certificate, (body, _) in zip(certificates, uploads, strict=True)
        ]
        assert all(json.loads(reply)["insertedExposures"] == GAEN_KEYS for reply in send(PUBLISH, asked))

    def fakes(self, send, count):
        send(FAKE_DP3T, [request("/v1/exposed", self.fake_upload()) for _ in range(count)])
        paths = itertools.islice(itertools.cycle(["/api/verify", "/api/certificate", "/v1/publish"]), count)
        send(CHAFF, [request(path, padded({}), X_API_Key=self._device_key, X_Chaff="1") for path in paths])

    def fake_upload(self):
        return json.dumps(self._dp3t_upload("0" * 12, fake=1))

    def _codes(self, send, count):
        body = {"testType": "confirmed", "symptomDate": time.strftime("%F", time.gmtime((self._today - 2) * DAY))}
        replies = send(ISSUE, [request("/api/issue", body, X_API_Key=self._admin_key)] * count)
        return [json.loads(reply)["code"] for reply in replies]

    def _call(self, route, **body):
        return request(f"/api/{route}", padded(body), X_API_Key=self._device_key)

    def _dp3t_upload(self, code, fake):
        key = {"key": text(os.urandom(32)), "keyDate": (self._today - random.randint(1, 14)) * DAY * 1000}
        return key | {"authData": {"value": code}, "fake": fake}

    def _gaen_upload(self):
        """The body without its certificate, and the HMAC that the certificate must hold."""
        keys = {text(os.urandom(16)): (self._today - age) * 144 for age in range(1, GAEN_KEYS + 1)}
        secret = os.urandom(16)
        message = ",".join(sorted(f"{key}.{start}.144.0" for key, start in keys.items()))
        entries = [{"key": key, "rollingStartNumber": start, "rollingPeriod": 144} for key, start in keys.items()]
        body = {"temporaryExposureKeys": entries, "healthAuthorityID": "cerca", "hmacKey": text(secret)}
        return body, text(hmac.digest(secret, message.encode(), "sha256"))


def add_waiting_dp3t_keys(store, count, now):
    """The rows that uploads would leave, far sooner than they could."""
    key, day = store.random_bytes(32), f"({int(now) // DAY} - 1 - n % 14) * {DAY * 1000}"
    store.sql("exposure", f"INSERT INTO pending_keys SELECT {key}, {key}, {day} FROM {numbers(count)}")


def add_waiting_gaen_keys(store, count, now, periods_to_wait=1):
    start, due = f"({int(now) // DAY} - 1 - n % 14) * 144", (int(now) // PERIOD + periods_to_wait) * PERIOD * 1000
    columns = f"{store.random_bytes(32)}, FALSE, {store.random_bytes(16)}, {start}, 144, 2, 1, n % 23 - 11, {due}"
    store.sql("exposure", f"INSERT INTO waiting_export_keys SELECT {columns} FROM {numbers(count)}")

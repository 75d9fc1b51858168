"""A DP-3T client that shares no code with Cerca: protoc's classes, PyJWT and the cryptography package."""

import base64
import hashlib
import hmac
import json
import time
import urllib.error
import urllib.request

import jwt
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

PERIOD = 7_200_000
DAY = 86_400_000


def now(ahead=0):
    return int((time.time() + ahead) * 1000)


def ephids(key):
    stream_key = hmac.digest(key, b"broadcast key", "sha256")
    stream = Cipher(algorithms.AES(stream_key), modes.CTR(bytes(16))).encryptor().update(bytes(96 * 16))
    return [stream[start : start + 16] for start in range(0, len(stream), 16)]


def call(url, body=None, headers=None):
    """Gives the status, headers and body, whatever the status."""
    fields = {"User-Agent": "org.example.app;1.0;Android;29", "Content-Type": "application/json", **(headers or {})}
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode(), fields)
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, reply.headers, reply.read()


def upload(url, key, code, key_date=None, headers=None):
    """The key is yesterday's unless told, which holds also for a service whose clock has not passed midnight yet."""
    body = {"key": base64.b64encode(key).decode(), "keyDate": key_date or (now() // DAY - 1) * DAY}
    return call(f"{url}/v1/exposed", {**body, "authData": {"value": code}, "fake": 0}, headers)


def verified_claims(reply, public_key):
    status, headers, body = reply
    assert status == 200, body
    # The service's clock may have been moved ahead of ours.
    claims = jwt.decode(headers["Signature"], public_key, ["ES256"], options={"verify_iat": False}, issuer="dp3t")
    assert claims["hash-alg"] == "sha-256"
    assert base64.b64decode(claims["content-hash"]) == hashlib.sha256(body).digest()
    return claims


def download(url, since, until, public_key, batch_type):
    """Gives every batch that was released between two times, verified."""
    batches = []
    for release in range(since // PERIOD * PERIOD + PERIOD, until, PERIOD):
        reply = call(f"{url}/v1/exposed/{release}")
        assert verified_claims(reply, public_key)["batch-release-time"] == str(release)
        batch = batch_type.FromString(reply[2])
        assert batch.release_time == release and batch.SerializeToString() == reply[2]
        batches.append(batch)
    return batches

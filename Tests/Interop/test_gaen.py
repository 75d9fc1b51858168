"""An independent laboratory and phone against the built service, with protoc and openssl judging its files."""

import base64
import hashlib
import hmac
import io
import json
import os
import re
import subprocess
import time
import zipfile

import jwt
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

import dp3t_client as client
from harness import ENVIRONMENT, HERE, cerca, cerca_json

LATER = 5 * 3600
HEADER = b"EK Export v1    "


def text(data):
    return base64.b64encode(data).decode()


def post(url, body, key=""):
    status, _, reply = client.call(url, body, {"X-API-Key": key})
    assert status == 200, reply
    return json.loads(reply)


def payload(key, interval, power):
    def encrypt(label, block):
        derived = HKDF(hashes.SHA256(), 16, None, label).derive(key)
        return Cipher(algorithms.AES(derived), modes.ECB()).encryptor().update(block)

    identifier = encrypt(b"EN-RPIK", b"EN-RPI" + bytes(6) + interval.to_bytes(4, "little"))
    return identifier + bytes(
        a ^ b for a, b in zip([0x40, power % 256, 0, 0], encrypt(b"EN-AEMK", identifier), strict=False)
    )


def publish(installation, url, keys):
    """Goes from a laboratory's code to the keys being stored. They are given by their first interval."""
    admin, device = (installation.run("add-api-key", "--role", role)["key"] for role in ["admin", "device"])
    onset = time.strftime("%Y-%m-%d", time.gmtime(max(keys) * 600))
    issued = post(f"{url}/api/issue", {"testType": "confirmed", "symptomDate": onset}, admin)
    token = post(f"{url}/api/verify", {"code": issued["code"], "accept": ["confirmed"]}, device)["token"]
    assert post(f"{url}/api/checkcodestatus", {"uuid": issued["uuid"]}, admin)["claimed"]

    secret = os.urandom(16)
    message = ",".join(sorted(f"{text(key)}.{start}.144.0" for start, key in keys.items()))
    digest = text(hmac.digest(secret, message.encode(), "sha256"))
    certificate = post(f"{url}/api/certificate", {"token": token, "ekeyhmac": digest}, device)["certificate"]
    claims = jwt.decode(certificate, options={"verify_signature": False})
    assert (claims["tekmac"], claims["reportType"], claims["symptomOnsetInterval"]) == (digest, "confirmed", max(keys))

    entries = [{"key": text(key), "rollingStartNumber": start, "rollingPeriod": 144} for start, key in keys.items()]
    body = {"temporaryExposureKeys": entries, "healthAuthorityID": "cerca", "hmacKey": text(secret)}
    assert post(f"{url}/v1/publish", {**body, "verificationPayload": certificate})["insertedExposures"] == len(keys)


def recent_keys():
    today = client.now() // client.DAY * 144
    return {today - 144 * age: os.urandom(16) for age in range(2, 12)}


def only_export(url):
    (name,) = client.call(f"{url}/exports/index.txt")[2].decode().split("\n")
    assert re.fullmatch(r"exports/\d+-\d+-00001\.zip", name)
    return client.call(f"{url}/{name}")[2]


def test_from_a_code_to_a_verified_export(installation, compiled, tmp_path):
    keys, first = recent_keys(), installation.serve()
    publish(installation, first.url, keys)
    archive = only_export(installation.serve(ahead=LATER).url)
    with zipfile.ZipFile(io.BytesIO(archive)) as contents:
        contents.extractall(tmp_path)
    data, messages = (tmp_path / "export.bin").read_bytes(), compiled("export")

    assert data.startswith(HEADER)
    decode = ["protoc", f"-I{HERE}", "--decode=Export", "export.proto"]
    assert not re.search(rb"(?m)^ *\d+[: ]", subprocess.check_output(decode, input=data[16:])), "an unknown field"
    export = messages.Export.FromString(data[16:])
    assert export.SerializeToString() == data[16:] and len(export.keys) >= 1000
    found = {key.start: key for key in export.keys if key.data in keys.values()}
    assert {start: (key.data, key.days_since_onset, key.report_type, key.risk) for start, key in found.items()} == {
        start: (key, (start - max(keys)) // 144, 1, 2) for start, key in keys.items()
    }

    (signature,) = messages.Signatures.FromString((tmp_path / "export.sig").read_bytes()).signatures
    assert [signature.signer] == list(export.signers) and signature.signer.algorithm == "1.2.840.10045.4.3.2"
    (tmp_path / "der").write_bytes(signature.value)
    (tmp_path / "key.pem").write_text(installation.run("public-key")["pem"])
    verify = ["openssl", "dgst", "-sha256", "-verify", "key.pem", "-signature", "der", "export.bin"]
    subprocess.run(verify, cwd=tmp_path, check=True)


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_tools_give_the_same_day_in_every_time_zone(sqlite_installation, tmp_path, monkeypatch, zone):
    """https://github.com/corona-warn-app/cwa-app-android/issues/822"""
    monkeypatch.setitem(ENVIRONMENT, "TZ", zone)
    keys = recent_keys()
    publish(sqlite_installation, sqlite_installation.serve().url, keys)
    path, pem, table = tmp_path / "file.zip", tmp_path / "key.pem", tmp_path / "sightings.csv"
    path.write_bytes(only_export(sqlite_installation.serve(ahead=LATER).url))
    pem.write_text(sqlite_installation.run("public-key")["pem"])
    start = max(keys)
    minutes = [*range(8), *range(1432, 1440)]
    rows = [f"{start * 600 + m * 60},{payload(keys[start], start + m // 10, -20).hex()},-70" for m in minutes]
    table.write_text("\n".join(["time,payload,rssi", *rows]))

    result = cerca_json("match", "--sightings", table, "--public-key", pem, path)
    assert (result["matchedKeys"], result["exposureDays"]) == (1, [time.strftime("%F", time.gmtime(start * 600))])
    sqlite_installation.run("rotate-key")
    pem.write_text(cerca("exposure", "public-key", *sqlite_installation.flags).stdout)
    assert cerca_json("inspect", path, "--public-key", pem)["signature"] == "valid"
    assert cerca_json("demo", "--protocol", "gaen")["warned"] == ["Beto"]


def test_the_root_key_signs_the_list_and_can_be_kept_offline(installation, tmp_path):
    root, first = installation.run("public-key", "--root")["pem"], installation.run("public-key")
    assert installation.run("rotate-key") == {"version": "v2", "dp3tVersion": "v1"}
    (tmp_path / "data/secrets/exposure-root-key.pem").unlink()
    (tmp_path / "risk.json").write_text('{"warningDailyScore": 600}')
    installation.run("set-risk-configuration", tmp_path / "risk.json")

    url = installation.serve("--protocol", "gaen").url
    document = json.loads(client.call(f"{url}/v1/authority")[2])
    keys = {key["version"]: key["key"] for key in jwt.decode(document["keyList"], root, ["ES256"])["keys"]}
    assert keys == {"v1": first["pem"], "v2": installation.run("public-key")["pem"]}
    configuration = jwt.decode(document["configuration"], keys["v2"], ["ES256"])
    assert (configuration["protocol"], configuration["risk"]["warningDailyScore"]) == ("gaen", 600)
    client.verified_claims(client.call(f"{url}/v1"), first["pem"])
    der = subprocess.check_output(["openssl", "pkey", "-pubin", "-outform", "DER"], input=first["pem"].encode())
    assert first["fingerprint"] == hashlib.sha256(der).hexdigest()

    refused = cerca("exposure", "rotate-key", *installation.flags)
    assert refused.returncode == 1 and "root-key.pem is missing" in refused.stderr

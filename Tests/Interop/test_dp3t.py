"""An independent client against the built service and tools."""

import base64
import hashlib
import json
import os
import subprocess
import time

import dp3t_client as client
from harness import cerca, cerca_json

LATER = 3 * 3600


def test_a_client_uploads_downloads_and_verifies(installation, compiled):
    public_key = installation.run("public-key")["pem"]
    first, started = installation.serve(), client.now()
    key_date = (started // client.DAY - 14) * client.DAY
    keys = [os.urandom(32) for _ in range(5)]
    for key, code in zip(keys, installation.issue_codes(5), strict=True):
        client.verified_claims(client.upload(first.url, key, code, key_date), public_key)
        assert client.upload(first.url, os.urandom(32), code)[0] == 403
    for path in ["v1", "v1/buckets/2020-06-25", "discovery.json"]:
        client.verified_claims(client.call(f"{first.url}/{path}"), public_key)

    later = installation.serve(ahead=LATER)
    batches = client.download(later.url, started, client.now(LATER - 60), public_key, compiled("batch").Batch)
    published = [(entry.key, entry.key_date) for batch in batches for entry in batch.entries]
    assert sorted(published) == [(key, key_date) for key in sorted(keys)]
    for batch in batches:
        reply = client.call(f"{later.url}/v1/exposedjson/{batch.release_time}")
        client.verified_claims(reply, public_key)
        exposed = [{"key": base64.b64encode(entry.key).decode(), "keyDate": entry.key_date} for entry in batch.entries]
        assert json.loads(reply[2]) == {"batchReleaseTime": batch.release_time, "exposed": exposed}


def test_the_tools_read_what_curl_saved(sqlite_installation, compiled, tmp_path):
    key, started = os.urandom(32), client.now()
    met = (started // client.DAY - 1) * client.DAY
    client.upload(sqlite_installation.serve().url, key, sqlite_installation.issue_codes()[0], met - client.DAY)
    pem = tmp_path / "key.pem"
    pem.write_text(cerca("exposure", "public-key", *sqlite_installation.flags).stdout)
    url = sqlite_installation.serve(ahead=LATER).url
    batches = client.download(url, started, client.now(LATER - 60), pem.read_text(), compiled("batch").Batch)
    release = next(batch.release_time for batch in batches if batch.entries)

    def curl(route, name, *flags):
        command = ["curl", "-sS", "--noproxy", "*", *flags, "-o", tmp_path / name, f"{url}/v1/{route}/{release}"]
        subprocess.run(command, check=True)
        return tmp_path / name

    whole, as_json = curl("exposed", "whole", "-i"), curl("exposedjson", "json", "-i")
    for path in [whole, as_json, curl("exposed", "apart", "-D", tmp_path / "apart.headers")]:
        result = cerca_json("inspect", path, "--public-key", pem, "--keys")
        assert (result["protocol"], result["signature"], result["keyCount"]) == ("dp3t", "valid", 1)
        assert result["keys"][0]["key"] == key.hex()
    assert cerca_json("inspect", whole)["signature"] == "unchecked"

    tampered = tmp_path / "tampered"
    tampered.write_bytes(whole.read_bytes().replace(key, bytes(32)))
    for path, verdict in [(tampered, "invalid"), (curl("exposed", "bare"), "missing")]:
        result = cerca("inspect", path, "--public-key", pem, "--json")
        assert (result.returncode, json.loads(result.stdout)["signature"]) == (1, verdict)

    heard = client.ephids(hashlib.sha256(key).digest())[40].hex()
    sightings = tmp_path / "sightings.csv"
    rows = [f"{met // 1000 + 60 * minute};{heard};-70;-21" for minute in range(15)]
    sightings.write_text("\r\n".join(["Hora;Payload;RSSI;TX Power", *rows]), encoding="utf-16")
    result = cerca_json("match", "--sightings", sightings, "--public-key", pem, whole)
    day = time.strftime("%Y-%m-%d", time.gmtime(met // 1000))
    assert (result["keysChecked"], result["matchedKeys"], result["exposureDays"]) == (1, 1, [day])
    assert cerca_json("match", "--sightings", sightings, whole, "--attenuation-threshold", 49)["exposureDays"] == []
    assert cerca("match", "--sightings", sightings, "--public-key", pem, tampered).returncode == 1


def test_malformed_files_exit_1_with_the_cause(tmp_path):
    good, table = tmp_path / "good", tmp_path / "table.csv"
    good.write_bytes(bytes.fromhex("0880d098c6ae2e"))
    refusal = b"HTTP/1.1 404 Not Found\r\n\r\nnot yet"
    for contents, cause in [
        (refusal, "404"),
        (b"", "empty"),
        (b"\x08\x80", "cut short"),
        (b"\x08\x01", "release time"),
        (b"{", "JSON"),
    ]:
        (tmp_path / "bad").write_bytes(contents)
        result = cerca("inspect", tmp_path / "bad")
        assert result.returncode == 1 and cause in result.stderr
    for path, cause in [(tmp_path, "directory"), (tmp_path / "none", "No such file"), ("/dev/zero", "limit")]:
        result = cerca("inspect", path)
        assert result.returncode == 1 and cause in result.stderr
    assert "public key" in cerca("inspect", good, "--public-key", good).stderr
    for row, cause in [("2020-06-24T10:00Z,abcd,-60", "16 or 20"), (f"2020-06-24T10:00Z,{'ab' * 16},-600", "dBm")]:
        table.write_text(f"time,payload,rssi\n{row}\n")
        result = cerca("match", "--sightings", table, good)
        assert result.returncode == 1 and cause in result.stderr and "line 2" in result.stderr

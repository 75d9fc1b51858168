"""serve --published-folder, and a device that syncs from nginx over it."""

import contextlib
import os
import re
import socket
import subprocess
import time

import dp3t_client as client
from harness import ROOT, cerca, cerca_json, reserve_address, wait_for
from stores import beside, stop

HOUR = 3600


def files(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".tmp"]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def newest_batch(clock):
    return f"v1/exposed/{int(clock.now * 1000) // client.PERIOD * client.PERIOD}"


def wait_until_written(folder, clock):
    # The index is the last that a run writes.
    wait_for(lambda: (folder / newest_batch(clock).replace("exposed", "exposedjson")).exists())
    wait_for((folder / "exports/index.txt").exists)


@contextlib.contextmanager
def nginx(folder, published, port):
    """With the manual's locations."""
    locations = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/backup.md").read_text(), re.S)[1]
    locations = locations.replace("/var/lib/cerca-published", str(published))
    # nginx takes these folders for its own user.
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {locations} }} }}"
    )
    program = ROOT / ".build/peers/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]) as process:

        def answers():
            assert process.poll() is None, (folder / "nginx.log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_for(answers)
            yield
        finally:
            process.kill()


def test_replicas_write_the_same_files_until_retention_takes_them(postgres_installation, tmp_path):
    installation, folders = postgres_installation, [tmp_path / "one", tmp_path / "two"]
    clock = installation.share_clock()
    service = installation.serve()
    assert client.upload(service.url, os.urandom(32), installation.issue_codes()[0])[0] == 200
    clock.move(2 * HOUR)
    replicas = [installation.serve("--published-folder", folder) for folder in folders]
    for folder in folders:
        wait_until_written(folder, clock)
    written, batch = files(folders[0]), newest_batch(clock)
    assert written == files(folders[1]) and len(written) == 168 * 4 + 2
    assert len({(folder / batch).stat().st_mtime for folder in folders}) == 1
    for path in [batch, batch.replace("exposed", "exposedjson")]:
        _, headers, body = client.call(f"{service.url}/{path}")
        assert (body, headers["Signature"].encode()) == (written[path], written[path + ".sig"]) and len(body) > 32
    for process in [service, *replicas]:
        stop(process)

    oldest = min(name for name in written if re.fullmatch(r"v1/exposed/\d+", name))
    (folders[0] / batch).write_bytes(b"damaged")
    (folders[0] / "v1/exposed/notes").write_text("the operator's")
    clock.move(2 * HOUR)
    service = installation.serve("--published-folder", folders[0])
    wait_for(lambda: f"{batch} differs from the store's" in service.log.read_text())
    later = files(folders[0])
    assert oldest not in later and newest_batch(clock) in later and len(later) == len(written) + 1
    assert later[batch] == b"damaged"
    (folders[0] / batch).unlink()
    wait_for((folders[0] / batch).exists)
    assert (folders[0] / batch).read_bytes() == written[batch]

    # A service that is started on an empty store, before the restore, must not spoil what that will need.
    other = beside(installation)
    refused = cerca("exposure", "serve", "--published-folder", folders[1], *other.flags, env=other.environment)
    assert refused.returncode == 1 and "the store is new" in refused.stderr
    other.issue_codes()
    stranger = other.serve("--published-folder", folders[1])
    wait_for(lambda: "holds another store's files" in stranger.log.read_text())
    assert files(folders[1]) == written


def test_a_store_that_missed_a_rotation_leaves_the_folders_keys_alone(sqlite_installation, tmp_path):
    lost, authority = sqlite_installation, tmp_path / "published/v1/authority"
    lost.issue_codes()
    cerca_json("backup", "--output", tmp_path / "b.backup", *lost.flags)
    lost.run("rotate-key")
    writer = lost.serve("--published-folder", tmp_path / "published")
    wait_for(authority.exists)
    stop(writer)
    restored, rotated = beside(lost), authority.read_bytes()
    cerca_json("restore", tmp_path / "b.backup", *restored.flags)
    writer = restored.serve("--published-folder", tmp_path / "published")
    wait_for(lambda: "lists later signing keys" in writer.log.read_text())
    assert authority.read_bytes() == rotated


def test_a_device_syncs_from_nginx_over_recovered_and_lost_batches(sqlite_installation, tmp_path):
    lost, published = sqlite_installation, tmp_path / "published"
    # nginx tells the real time, so the story begins in the past.
    clock = lost.share_clock()
    began = client.now() // client.PERIOD * client.PERIOD // 1000 - 7 * HOUR
    clock.move(began - clock.now)
    service = lost.serve("--published-folder", published, listen=reserve_address())

    def device(*arguments):
        return cerca_json(*arguments, "--data", tmp_path / "device", program="cercad", env=clock.environment)

    device("join", service.url, "--fingerprint", lost.run("public-key")["fingerprint"], "--consent")
    assert device("sync")["files"] == 1
    cerca_json("backup", "--output", tmp_path / "b.backup", *lost.flags, env=clock.environment)
    day = int(clock.now * 1000) // client.DAY * client.DAY
    (code,) = lost.run("issue-code", "--onset", time.strftime("%Y-%m-%d", time.gmtime(clock.now)))["codes"]
    assert client.upload(service.url, os.urandom(32), code, day)[0] == 200
    stop(service)
    clock.move(2 * HOUR)
    writer = lost.serve("--published-folder", published)
    wait_until_written(published, clock)
    stop(writer)

    # The next batch may have been served, and is in no folder. The last two were never sealed.
    clock.move(client.now() / 1000 - clock.now + 1)
    restored = beside(lost)
    stopped = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(began + 4 * HOUR))
    flags = ["--published-folder", published, "--stopped-at", stopped, *restored.flags]
    counts = cerca_json("restore", tmp_path / "b.backup", *flags, env=clock.environment)["counts"]["exposure"]
    assert (counts["recoveredBatches"], counts["lostBatches"]) == (1, 1)
    writer = restored.serve("--published-folder", published)
    wait_for(lambda: list(published.glob("v1/exposed/*.gone")))
    stop(writer)

    with nginx(tmp_path, published, int(service.url.rsplit(":", 1)[1])):
        result = device("sync")
        # One more if a release has come due meanwhile.
        assert result["files"] in (3, 4) and result["keysChecked"] == 1
        status, headers, _ = client.call(f"{service.url}/exports/index.txt")
        assert (status, headers["Content-Type"]) == (200, "text/plain")

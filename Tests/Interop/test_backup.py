"""backup, restore and migrate-store, with the built programs."""

import fcntl
import json
import os
import shutil
import sqlite3
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import dp3t_client as client
from harness import ENVIRONMENT, PROGRAMS, cerca, cerca_json, wait_for
from stores import STORES, beside, database_url, dump, psql, stop

UP = (PROGRAMS / "cerca", "up")
# What a restore changes on purpose.
RESET = {
    *(f"exposure.{name}" for name in ["codes", "issued_codes", "last_restore"]),
    *(f"accounts.{name}" for name in ["sign_ins", "account_links", "outbox"]),
    *(f"tracking.{name}" for name in ["live_events", "live_streams", "members", "outbox"]),
}


def run(installation, *arguments, **options):
    return cerca_json(*arguments, *installation.flags, env=installation.environment, **options)


def refusal(installation, *arguments, **options):
    result = cerca(*arguments, *installation.flags, env=installation.environment, **options)
    assert result.returncode == 1, result.stdout + result.stderr
    return result.stderr


def secrets_of(installation):
    return {path.name: path.read_bytes() for path in (installation.folder / "data/secrets").glob("*")}


def kept(installation):
    return {name: rows for name, rows in dump(installation).items() if name not in RESET}


def test_four_services_go_from_sqlite_to_postgresql_and_back(sqlite_installation, tmp_path):
    first, server = sqlite_installation, os.environ["CERCA_TEST_POSTGRES"]
    clock = first.share_clock()
    service = first.serve("--demo", command=UP)
    for code in first.issue_codes(8):
        assert client.upload(service.url, os.urandom(32), code)[0] == 200
    clock.move(2 * 3600)
    assert client.call(f"{service.url}/v1/exposed/{int(clock.now * 1000) // client.PERIOD * client.PERIOD}")[0] == 200
    moved = beside(first, server)
    move = ["migrate-store", "--to", database_url(moved)]
    assert "is in use" in refusal(first, *move)
    stop(service)
    before, files = dump(first), {path: path.read_bytes() for path in (tmp_path / "data").glob("*.sqlite")}
    assert all(before[name] for name in ["campus.stays", "tracking.points", "portal.articles", "accounts.accounts"])

    assert [store["name"] for store in run(first, *move)["stores"]] == STORES
    assert dump(moved) == before
    assert {path: path.read_bytes() for path in files} == files
    assert "is not empty" in refusal(first, *move)
    writers = " UNION ".join(f"SELECT xmin::text FROM {name}" for name in before if name.startswith("exposure."))
    assert len(psql(database_url(moved), writers)) == 1
    digests = psql(database_url(moved), "SELECT digest FROM exposure.published_keys ORDER BY ctid")
    assert len(digests) > 1 and digests == sorted(digests)

    shutil.copytree(tmp_path / "data/secrets", moved.folder / "data/secrets")
    stop(moved.serve(command=UP))
    # It takes new ids in tables that have rows.
    run(moved, "tracking", "add-admin", "new@example.org")
    assert len(dump(moved)["tracking.members"]) == len(before["tracking.members"]) + 1
    run(moved, "accounts", "invite", "invited@example.org", "--roles", "portal:editor")

    report = run(moved, "backup", "--output", tmp_path / "all.backup")
    assert sum(store["rows"] for store in report["stores"]) == sum(map(len, dump(moved).values()))
    for target in [beside(first), beside(first, server)]:
        counts = run(target, "restore", tmp_path / "all.backup")["counts"]
        assert kept(target) == kept(moved) and secrets_of(target) == secrets_of(first)
        assert counts["accounts"]["endedLinks"] > 0 and dump(target)["accounts.account_links"] == []
        assert counts["tracking"]["expiredCodes"] > 0
        assert len(dump(target)["tracking.members"]) == len(before["tracking.members"]) + 1
        assert client.call(target.serve(command=UP).url + "/readyz")[0] == 200

    part = beside(first)
    assert run(part, "restore", tmp_path / "all.backup", program="cerca-campus")["skipped"] == [
        "exposure",
        "tracking",
        "portal",
    ]
    assert {name.split("-")[0] for name in secrets_of(part)} == {"campus", "accounts"}


def test_a_backup_taken_during_uploads_is_one_moment(installation, tmp_path):
    installation.share_clock()
    codes, acknowledged, done = installation.issue_codes(1000), [], threading.Event()
    url = installation.serve().url

    def upload(share):
        for code in share:
            if done.wait(0.01):
                return
            assert client.upload(url, os.urandom(32), code)[0] == 200
            acknowledged.append(code)

    bounds = []
    with ThreadPoolExecutor(4) as pool:
        uploaders = [pool.submit(upload, codes[start::4]) for start in range(4)]
        try:
            for number in range(2):
                wait_for(lambda least=20 * (number + 1): len(acknowledged) >= least)
                least = len(acknowledged)
                run(installation, "backup", "--output", tmp_path / f"{number}.backup")
                bounds.append((least, len(acknowledged) + 4))
        finally:
            done.set()
    for uploader in uploaders:
        uploader.result()

    for number, (least, most) in enumerate(bounds):
        assert stat.S_IMODE((tmp_path / f"{number}.backup").stat().st_mode) == 0o600
        target = beside(installation)
        expired = run(target, "restore", tmp_path / f"{number}.backup")["counts"]["exposure"]["expiredCodes"]
        status = target.run("status")
        # Each upload trades a code for a key, in two tables that are read at different times.
        assert expired + status["waitingKeys"] == len(codes) and least <= status["waitingKeys"] <= most
        assert status["unusedCodes"] == 0


def test_a_restore_that_is_refused_changes_nothing(installation, tmp_path):
    installation.share_clock()
    installation.issue_codes(3)
    service = installation.serve()
    backup, bad = tmp_path / "good.backup", tmp_path / "bad.backup"
    run(installation, "backup", "--output", backup)
    installation.issue_codes(2)
    assert "is in use" in refusal(installation, "restore", backup, "--replace")
    assert run(installation, "restore", backup, "--dry-run")["counts"]["exposure"]["expiredCodes"] == 3
    stop(service)

    before, secrets, good = dump(installation), secrets_of(installation), backup.read_bytes()
    assert len(before["exposure.codes"]) == 5
    assert "--replace" in refusal(installation, "restore", backup)
    for contents, cause in [
        (good[:-60] + bytes([good[-60] ^ 1]) + good[-59:], "is damaged"),
        (good[:-41], "is cut short"),
        (good[:13] + b"\0\2" + good[15:], "upgrade the program"),
        (b"", "is not a file that"),
    ]:
        bad.write_bytes(contents)
        assert cause in refusal(installation, "restore", bad, "--replace")
    for flags, cause in [
        (["--published-folder", tmp_path / "mistyped"], "is missing"),
        (["--stopped-at", "2999-01-01T00:00:00Z"], "in the future"),
        (["--stores", "campus"], "has no store of campus"),
    ]:
        assert cause in refusal(installation, "restore", backup, "--replace", *flags)
    assert dump(installation) == before and secrets_of(installation) == secrets
    assert not list((tmp_path / "data").glob("*draft*"))

    other = beside(installation)
    shutil.copytree(tmp_path / "data/secrets", other.folder / "data/secrets")
    (other.folder / "data/secrets/exposure-hash-key.hex").write_text("ab" * 32)
    assert "has another exposure-hash-key.hex" in refusal(other, "restore", backup)
    (set_aside,) = run(other, "restore", backup, "--replace")["secretsSetAside"]
    assert secrets_of(other) == {**secrets, os.path.basename(set_aside): b"ab" * 32}


def test_replacing_a_store_keeps_what_it_had_published(installation, tmp_path):
    clock = installation.share_clock()
    # It may start up to a second short of the hour.
    clock.move(60)
    service = installation.serve()
    stop(service)
    run(installation, "backup", "--output", tmp_path / "b.backup")
    service = installation.serve()
    assert client.upload(service.url, os.urandom(32), installation.issue_codes()[0])[0] == 200
    clock.move(2 * 3600)
    path = f"/v1/exposed/{int(clock.now * 1000) // client.PERIOD * client.PERIOD}"
    _, headers, body = client.call(service.url + path)
    # Killed, so that SQLite's log is left behind.
    service.kill()
    service.wait()

    with subprocess.Popen(["cat", tmp_path / "b.backup"], stdout=subprocess.PIPE) as source:
        report = run(installation, "restore", "/dev/stdin", "--replace", stdin=source.stdout)
    assert report["counts"]["exposure"]["recoveredBatches"] == 1
    assert [report["lostWrites"][end][11:13] for end in ["from", "to"]] == ["09", "11"]
    _, new_headers, new_body = client.call(installation.serve().url + path)
    assert (new_body, new_headers["Signature"]) == (body, headers["Signature"]) and len(body) > 32


def test_an_id_that_was_lost_is_never_given_again(installation, tmp_path):
    def add_member(name):
        before = set(dump(installation).get("tracking.members", []))
        run(installation, "tracking", "add-admin", f"{name}@example.org")
        (row,) = set(dump(installation)["tracking.members"]) - before
        return json.loads(row)["id"]

    ids = [add_member("kept")]
    run(installation, "backup", "--output", tmp_path / "b.backup")
    ids.append(add_member("lost"))
    for name in ["lost-again", "last"]:
        run(installation, "restore", tmp_path / "b.backup", "--replace")
        ids.append(add_member(name))
    assert ids == sorted(set(ids)) and len(dump(installation)["tracking.members"]) == 2


def test_a_restore_that_is_killed_can_be_run_again(installation, tmp_path):
    installation.issue_codes(3)
    run(installation, "backup", "--output", tmp_path / "b.backup")
    before, data = dump(installation), tmp_path / "data"
    command = [PROGRAMS / "cerca", "restore", "/dev/stdin", "--replace", *installation.flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=ENVIRONMENT) as restore:
        try:
            fcntl.fcntl(restore.stdin, fcntl.F_SETPIPE_SZ, 1 << 20)
            restore.stdin.write((tmp_path / "b.backup").read_bytes()[:-1])
            restore.stdin.flush()
            wait_for(lambda: list(data.glob("secrets.draft/exposure-*")))
            assert "at work" in refusal(installation, "exposure", "status")
            assert "at work" in refusal(installation, "restore", tmp_path / "b.backup", "--dry-run")
        finally:
            restore.kill()
    assert {name: rows for name, rows in dump(installation).items() if "_draft." not in name} == before

    # What a kill between the first rename and the last would leave.
    (data / "restore-unfinished").touch()
    assert "was cut short" in refusal(installation, "exposure", "status")
    run(installation, "restore", tmp_path / "b.backup", "--replace")
    assert installation.run("status")["unusedCodes"] == 0
    assert dump(installation).keys() == before.keys() and not list(data.glob("*draft*"))


def test_a_folder_of_backups_keeps_its_days_and_what_is_not_its_own(sqlite_installation, tmp_path):
    installation, folder = sqlite_installation, tmp_path / "backups"
    assert "has no store" in refusal(installation, "backup", "--output", f"{folder}/")
    clock = installation.share_clock()
    installation.issue_codes()
    names = [run(installation, "backup", "--output", f"{folder}/", "--stores", "exposure")["file"]]
    for other in ["cerca-before-upgrade.backup", ".0123.backup-partial"]:
        (folder / other).touch()
    for days in [0, 10, 5]:
        clock.move(days * 86400)
        names.append(run(installation, "backup", "--output", folder, "--keep", "14d")["file"])
    assert set(map(str, folder.iterdir())) == {names[0], *names[2:], f"{folder}/cerca-before-upgrade.backup"}

    assert "is not a backup" in refusal(installation, "backup", "--output", tmp_path / "data/exposure.sqlite")
    assert "to be a folder" in refusal(installation, "backup", "--output", tmp_path / "one", "--keep", "1d")
    (tmp_path / "data/secrets/exposure-root-key.pem").unlink()
    assert run(installation, "backup", "--output", folder)["absentSecrets"] == ["exposure-root-key.pem"]
    (tmp_path / "data/secrets/exposure-hash-key.hex").write_text("ab" * 32)
    clock.move(30 * 86400)
    count = len(list(folder.iterdir()))
    assert "does not fit" in refusal(installation, "backup", "--output", folder, "--keep", "14d")
    assert len(list(folder.iterdir())) == count


def test_a_move_that_fails_leaves_postgresql_empty(sqlite_installation, postgres_installation, tmp_path):
    sqlite_installation.issue_codes()
    run(sqlite_installation, "accounts", "invite", "ana@example.org", "--roles", "exposure:staff")
    store = sqlite3.connect(tmp_path / "data/accounts.sqlite")
    with store:
        store.execute("UPDATE accounts SET name = ?", ["An\0a"])
    store.close()
    message = refusal(sqlite_installation, "migrate-store", "--to", database_url(postgres_installation))
    assert "the table accounts of accounts" in message
    assert dump(postgres_installation) == {}

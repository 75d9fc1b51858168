"""`cerca doctor`, with real faults. Those that need nginx or a PostgreSQL of its own are in test_campus_install.py."""

import json
import os
import socket
import sqlite3
import time
from contextlib import closing

import pytest

from harness import ENVIRONMENT, cerca, cerca_json, wait_for
from mailbox_server import Mailbox


def examine(installation, *flags, command=("doctor",), **options):
    """Gives the details of what is well and of what is wrong, by subject."""
    result = cerca(*command, "--json", *installation.flags, *flags, **options)
    well, wrong = {}, {}
    for finding in json.loads(result.stdout)["findings"]:
        kind = well if finding["isHealthy"] else wrong
        kind[finding["subject"]] = kind.get(finding["subject"], "") + finding["detail"] + "\n"
    assert result.returncode == (1 if wrong else 0), result.stderr
    return well, wrong


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_it_examines_the_services_that_have_a_store_and_makes_no_other(installation):
    well, wrong = examine(installation)
    assert "services" not in well and wrong == {}
    installation.run("public-key")
    cerca_json("campus", "migrate", *installation.flags)
    for _ in range(2):
        well, wrong = examine(installation)
        assert well["services"] == "exposure, campus\n" and wrong == {}
    assert {"exposure store", "exposure batches", "campus secrets", "campus link to exposure"} <= set(well)


def test_it_names_a_mistyped_or_empty_data_folder_and_leaves_it_so(sqlite_installation, tmp_path):
    folder = tmp_path / "data"
    assert f"there is no folder {folder}" in examine(sqlite_installation)[0]["data"]
    assert "check --data" in examine(sqlite_installation, "--services", "campus")[1]["data"]
    assert not folder.exists()
    folder.mkdir()
    assert "has no store for campus" in examine(sqlite_installation, "--services", "campus")[1]["data"]
    assert list(folder.iterdir()) == []
    assert "had no campus store" in examine(sqlite_installation, program="cerca-campus")[0]["data"]
    assert "data" not in examine(sqlite_installation, program="cerca-campus")[0]
    assert "no store for portal;" in examine(sqlite_installation, "--services", "campus,portal")[1]["data"]


def test_it_names_a_damaged_store_and_one_of_a_newer_version(sqlite_installation, tmp_path):
    for service in ["exposure", "campus", "portal"]:
        cerca_json(service, "migrate", *sqlite_installation.flags)
    # A log that is left behind can hold every page.
    (tmp_path / "data/portal.sqlite-wal").unlink(missing_ok=True)
    (tmp_path / "data/portal.sqlite").write_text("not a database" * 100)
    with closing(sqlite3.connect(tmp_path / "data/campus.sqlite")) as store, store:
        store.execute("INSERT INTO schema_migrations (number, name, checksum) VALUES (999, 'later', 'x')")
    well, wrong = examine(sqlite_installation)
    assert set(wrong) == {"campus store", "portal store"} and "newer" in wrong["campus store"]
    assert "exposure batches" in well


def test_it_names_a_time_zone_that_the_service_has_not_taken_up(sqlite_installation):
    assert examine(sqlite_installation, "--time-zone", "America/Lima", program="cerca-tracking")[1] == {}
    _, wrong = examine(sqlite_installation, "--time-zone", "Asia/Tokyo")
    assert list(wrong) == ["tracking time zone"] and "America/Lima; restart" in wrong["tracking time zone"]


def test_it_tries_the_link_from_campus_to_exposure(sqlite_installation, closed_port):
    url, key = sqlite_installation.serve().url, sqlite_installation.run("add-api-key", "--role", "admin")["key"]

    def link(url, key):
        flags = ["--campus-exposure-url", url, "--campus-exposure-key", key]
        return examine(sqlite_installation, *flags, program="cerca-campus")[1].get("link to exposure")

    assert link(url, key) is None
    assert "refuses our key" in link(url, sqlite_installation.run("add-api-key", "--role", "device")["key"])
    assert "see that it runs" in link(f"http://127.0.0.1:{closed_port}", key)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--listen", "0.0.0.0:8080"], "open to the network"),
        (["--listen", "127.0.0.1:8080", "--trusted-proxies", "192.0.2.7"], "only come from loopback"),
    ],
)
def test_it_names_proxy_settings_that_defeat_the_limits_on_guessing(sqlite_installation, flags, cause):
    assert cause in examine(sqlite_installation, *flags)[1]["proxies"]


def test_it_names_an_old_backup(sqlite_installation, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    (backup := folder / "cerca-20270301T061500Z.backup").touch()
    assert examine(sqlite_installation, "--backup-folder", folder)[1] == {}
    os.utime(backup, (0, time.time() - 37 * 3600))
    (folder / "notes.txt").touch()
    assert "cerca-backup" in examine(sqlite_installation, "--backup-folder", folder)[1]["backups"]


def test_one_fault_hides_no_other(sqlite_installation, tmp_path, closed_port):
    sqlite_installation.run("public-key")
    cerca_json("campus", "doctor", *sqlite_installation.flags)
    (tmp_path / "data/secrets/exposure-hash-key.hex").unlink()
    shared = [tmp_path / "data/secrets" / name for name in ["exposure-root-key.pem", "exposure-signing-key.pem"]]
    for file in shared:
        file.chmod(0o644)
    nowhere = f"127.0.0.1:{closed_port}"
    settings = {
        "SERVICES": "exposure,campus",
        "TIME_ZONE": "Mars/Olympus",
        "UPLOAD_DELAY": "soon",
        "SMTP_PASWORD": "a secret",
        "PUBLIC_URL": f"https://{nowhere}",
        "SMTP_URL": f"smtp://{nowhere}",
        "MAIL_FROM": "cerca@example.org",
        "SSO_PROTOCOL": "cas3",
        "SSO_URL": f"http://{nowhere}/cas",
        "SSO_MAIL_DOMAINS": "example.org",
        "BACKUP_FOLDER": tmp_path / "none",
    }
    (tmp_path / "conf").write_text("".join(f"CERCA_{name}={value}\n" for name, value in settings.items()))
    _, wrong = examine(sqlite_installation, "--config", tmp_path / "conf")
    causes = {
        "settings": ["Mars/Olympus", "soon", "did you mean CERCA_SMTP_PASSWORD"],
        "exposure start": ["hash-key.hex is missing"],
        "exposure secrets": [*map(str, shared), "chmod 600"],
        "campus time zone": ["set --time-zone"],
        "campus link to exposure": ["add-api-key"],
        "single sign-on": ["--sso-url"],
        "mail server": ["--smtp-url"],
        "public URL": ["nginx"],
        "proxies": ["--trusted-proxies"],
        "backups": ["has none"],
    }
    assert set(wrong) == set(causes) and "a secret" not in str(wrong)
    assert [cause for subject in causes for cause in causes[subject] if cause not in wrong[subject]] == []


def test_a_database_that_is_away_does_not_stop_the_rest(sqlite_installation, closed_port):
    flags = ["--database-url", f"postgresql://cerca:hidden@127.0.0.1:{closed_port}/cerca"]
    _, wrong = examine(sqlite_installation, *flags, "--trusted-proxies", "0.0.0.0/0")
    assert set(wrong) == {"store", "proxies", "public URL"} and "hidden" not in str(wrong)


def test_a_service_passes_over_the_settings_of_the_others(sqlite_installation):
    environment = ENVIRONMENT | {"CERCA_TIME_ZONE": "UTC", "CERCA_UPLOAD_DELAI": "1s"}
    _, wrong = examine(sqlite_installation, program="cerca-exposure", env=environment)
    assert list(wrong) == ["settings"] and "CERCA_UPLOAD_DELAY" in wrong["settings"]
    assert "TIME_ZONE" not in wrong["settings"]


def test_it_sends_a_test_mail_and_gives_the_answer(sqlite_installation, tmp_path):
    assert "--smtp-url" in examine(sqlite_installation, "--test-mail", "it@example.org")[1]["test mail"]
    with Mailbox(tmp_path) as mailbox:
        well, wrong = examine(sqlite_installation, *mailbox.flags)
        assert "mail server" in well and wrong == {} and mailbox.messages == []
        well, _ = examine(sqlite_installation, *mailbox.flags, "--test-mail", "it@example.org")
        assert '"250 ' in well["test mail"] and "Cerca" in mailbox.take("it@example.org")["Subject"]
        _, wrong = examine(sqlite_installation, *mailbox.flags, "--test-mail", "nobody@example.org")
        assert "550 No such user" in wrong["test mail"]
        mistaken = ["wrong" if flag == "mail secret" else flag for flag in mailbox.flags]
        assert "535" in examine(sqlite_installation, *mistaken)[1]["mail server"]


def test_it_sees_what_a_stopped_service_leaves_undone(sqlite_installation, tmp_path, closed_port):
    clock = sqlite_installation.share_clock()
    service = sqlite_installation.serve()

    def has_begun():
        with closing(sqlite3.connect(tmp_path / "data/exposure.sqlite")) as store:
            return store.execute("SELECT 1 FROM open_batch, export_window WHERE start_time IS NOT NULL").fetchall()

    wait_for(has_begun)
    service.kill()
    invitation = ["accounts", "invite", "a@example.org", "--roles", "exposure:staff", *sqlite_installation.flags]
    cerca_json(*invitation, env=clock.environment)
    with Mailbox(tmp_path, "none") as mailbox:
        flags = ["--smtp-url", mailbox.url, "--mail-from", "cerca@example.org"]
        flags += ["--public-url", f"http://127.0.0.1:{closed_port}"]
        assert list(examine(sqlite_installation, *flags, env=clock.environment)[1]) == ["public URL"]
        clock.move(3 * 3600)
        _, wrong = examine(sqlite_installation, *flags, env=clock.environment)
    assert set(wrong) == {"exposure batches", "exposure exports", "accounts outbox", "public URL"}


def test_it_holds_the_clock_against_postgres_and_the_sign_on_server(postgres_installation, identity_provider):
    flags = identity_provider.flags("cas3")
    cerca_json("campus", "migrate", *postgres_installation.flags)
    assert {"clock", "sign-on clock"} <= set(examine(postgres_installation, *flags)[0])
    clock = postgres_installation.share_clock()
    clock.move(time.time() - clock.now + 900)
    assert {"clock", "sign-on clock"} <= set(examine(postgres_installation, *flags, env=clock.environment)[1])


def test_demo_data_is_wrong_only_on_a_public_site(sqlite_installation):
    cerca_json("accounts", "invite", "demo-admin@example.org", "--roles", "portal:editor", *sqlite_installation.flags)
    url = sqlite_installation.serve().url
    assert "demo data" in examine(sqlite_installation)[0]
    assert list(examine(sqlite_installation, "--public-url", url)[1]) == ["demo data"]

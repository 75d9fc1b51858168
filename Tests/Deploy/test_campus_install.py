"""deploy/campus/install.sh on a host with real systemd. The tests share one installation, and leave it healthy."""

import re
import secrets
import socket
from contextlib import closing
from subprocess import PIPE

import pytest

import dp3t_client
from browser import DEVICES, PATIENCE, check_page
from built_packages import deb
from campus_server import ADMINISTRATOR, NAME, OFFICER, SERVICES, SMTP_PASSWORD, URL, CampusServer, manual
from harness import wait_for

UNITS = [f"cerca-{service}" for service in SERVICES]
KINDS = ["exposed", "exposedjson"]
HTML = {"Accept": "text/html", "Accept-Language": "en"}
LOG_LINE = r'[\dT:+-]+ (GET|HEAD|POST|OTHER) /[a-z1/.]* \d{3} \d+ [\d.]+ upstream="(-|[\d.:, ]+)" cache=-'


@pytest.fixture(scope="module")
def server(network, debs, tmp_path_factory):
    """It had been tried out on SQLite, so the installer has that to move too."""
    with CampusServer(network.host("campus", aliases=[NAME]), debs) as server:
        server.start_peers(tmp_path_factory.mktemp("campus"))
        server.options = [*server.least_options(), *server.peer_options(), "--site-name", "Saúde d'Aqui $HOME"]
        server.host.install(*(deb(debs, name) for name in ["cerca-common", "cerca-swift-*", "cerca-exposure"]))
        server.first_key = server.host.run("cerca-exposure", "public-key").stdout
        server.host.run("pg_conftool", "set", "max_connections", "250")
        # The tests start each backup themselves. One at 03:15 would change what they compare.
        put_off = "[Timer]\nOnCalendar=\nOnCalendar=2099-01-01\n"
        server.host.write("/etc/systemd/system/cerca-backup.timer.d/put-off.conf", put_off)
        before = server.state()
        server.refusal = server.install(*server.options, check=False)
        assert server.state() == before
        server.first_run = server.install(*server.options, "--migrate-store")
        yield server


def test_a_sqlite_installation_is_moved_and_never_abandoned(server):
    assert server.refusal.returncode == 1 and "--migrate-store" in server.refusal.stderr
    assert server.host.run("cerca-exposure", "public-key").stdout == server.first_key
    assert server.sql("SELECT count(*) > 0 FROM exposure.secret_fingerprints") == "t"


def test_a_higher_limit_of_postgres_is_kept(server):
    assert server.sql("SHOW max_connections") == "250"


def test_it_prints_the_callback_and_the_ways_in_and_mails_them(server):
    printed = server.first_run.stdout
    assert f"{URL}/account/sso/callback" in printed and "WRONG" not in printed and "link to exposure" in printed
    for email in [ADMINISTRATOR, OFFICER]:
        link = re.search(rf"{URL}/account/link/\S+", server.mailbox.take(email).get_content())[0]
        assert link in printed and server.request(link.removeprefix(URL), headers=HTML).status == 200
    fingerprint = server.cerca("exposure", "public-key", "--root")["fingerprint"]
    assert fingerprint in printed and fingerprint.encode() in server.request("/downloads", headers=HTML).body
    assert server.faults("--test-mail", OFFICER) == {} and "Test mail" in server.mailbox.take(OFFICER)["Subject"]
    assert SMTP_PASSWORD not in printed + server.first_run.stderr and "Warning" not in server.first_run.stderr
    holders = server.host.shell(f"grep -rl '{SMTP_PASSWORD}' /etc/cerca | xargs stat -c %a").stdout
    assert sorted(holders.split()) == ["600", "640"]


def test_bad_options_are_all_named_and_change_nothing(server):
    other, before = server.certify("other", name="other.test"), server.state()
    bad = [*other[:2], "--time-zone", "Mars/Olympus", "--services", "campus,chat", "--administrator", "it"]
    bad += ["--smtp-url", "mail.example.org", "--smtp-password-file", "/root/none", "--sso-protocol", "oauth"]
    result = server.install(*bad, "--restore", "/root", "--stopped-at", "2027-02-30T09:00:00Z", check=False)
    causes = [f"not for {NAME}", "not the key", "Mars/Olympus", "'chat'", "--administrator", "--smtp-url"]
    causes += ["/root/none", "--sso-client-id", "no backup in", "2027-02-30", "nothing was changed"]
    assert result.returncode == 1 and [cause for cause in causes if cause not in result.stderr] == []
    assert server.install("--smtp-password", "x", check=False).returncode == 2
    assert "will not trust" in server.install("--check", "--certificate-authority", "").stderr
    assert server.state() == before


def test_a_bad_setting_of_the_operator_stops_it_before_any_restart(server):
    server.host.shell("cp -a /etc/cerca/exposure.conf /root/; echo CERCA_UPLOAD_DELAY=soon >>/etc/cerca/exposure.conf")
    before = server.state()
    result = server.install("--site-name", "Another", check=False)
    assert server.state() == before
    server.host.run("cp", "-a", "/root/exposure.conf", "/etc/cerca/")
    assert result.returncode == 1 and "CERCA_UPLOAD_DELAY: it must be" in result.stderr


def test_running_it_again_changes_nothing(server):
    before = server.state(), server.campus_keys(), server.cerca("accounts", "list")
    server.install(*server.options, "--migrate-store")
    assert (server.state(), server.campus_keys(), server.cerca("accounts", "list")) == before
    assert len(before[1]) == 1


def test_the_site_insists_on_tls_and_keeps_metrics_private(server):
    plain = server.request("/campus?a=b", port=80)
    assert (plain.status, plain.headers["Location"]) == (301, f"{URL}/campus?a=b")
    assert server.request("/metrics").status == 404
    for path in ["/", "/v1", "/v1/authority", "/api/openapi.json", "/discovery.json", "/admin/api/news", "/healthz"]:
        reply = server.request(path)
        assert reply.status == 200 and "max-age" in reply.headers["Strict-Transport-Security"], path


@pytest.fixture(scope="module")
def tab(server, playwright, tmp_path_factory):
    """The officer's browser, which has signed in through CAS on the way to the campus."""
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [rules, "--no-proxy-server", "--ignore-certificate-errors"]
    # It must be on the host's own network.
    program = tmp_path_factory.mktemp("browser") / "chromium"
    program.write_text(f'#!/bin/sh\nexec {" ".join(server.host.prefix)} chromium "$@"\n')
    program.chmod(0o755)
    browser = playwright.chromium.launch(executable_path=program, args=flags)
    tab = browser.new_page(base_url=URL, locale="en", **DEVICES["desktop"])
    tab.set_default_timeout(PATIENCE)
    tab.failures = []
    tab.on("response", lambda reply: reply.status >= 400 and tab.failures.append(reply.url))
    tab.goto("/")
    assert tab.locator("#menu a[href='/tracking']").count() == 1
    tab.get_by_role("link", name="My campus").first.click()
    tab.get_by_role("link", name="Sign in with Example ID").click()
    server.cas.sign_in(tab, "carla")
    assert tab.url == URL + "/campus"
    yield tab
    browser.close()


def test_one_sign_in_through_cas_serves_every_service(tab):
    assert "Saúde d'Aqui $HOME" in tab.title()
    assert tab.evaluate("navigator.serviceWorker.ready.then(worker => worker.scope)").startswith(URL + "/campus")
    for path in ["/campus/office", "/admin/console", "/account"]:
        assert tab.goto(path).status == 200 and tab.url == URL + path
    assert {cookie["secure"] for cookie in tab.context.cookies(URL)} == {True}
    assert tab.failures == []


def test_chat_events_pass_through_nginx_as_they_happen(server, tab):
    tab.goto("/tracking/activate?code=" + server.cerca("tracking", "add-admin", OFFICER)["code"])
    with tab.expect_navigation():
        tab.get_by_role("button", name="Join", exact=True).click()
    tab.evaluate(
        """() => new Promise(opened => {
            window.heard = ''
            const stream = new EventSource('/tracking/api/chat/live')
            stream.addEventListener('message', event => window.heard += event.data)
            stream.onopen = () => opened()
            stream.onerror = () => { stream.close(); opened() }
        })"""
    )
    token = server.token(OFFICER, "tracking")
    for text in ["first", "second"]:
        message = {"clientID": text, "text": f"the {text} message"}
        assert server.request("/tracking/api/chat/conversations/network/messages", message, token).json
        wait_for(lambda sent=message["text"]: sent in tab.evaluate("window.heard"))


def test_the_page_of_a_service_that_is_down_leads_to_the_others(server, tab):
    server.host.run("systemctl", "stop", "cerca-portal")
    try:
        assert tab.goto("/").status == 503
        check_page(tab, "desktop", "installed-portal-down")
        tab.failures.clear()
        tab.get_by_role("link", name="Campus").click()
        tab.wait_for_load_state()
        assert tab.locator("footer a[href='/privacy']").count() == 1 and tab.failures == []
    finally:
        tab.goto("about:blank")
        server.host.run("systemctl", "start", "cerca-portal")
    server.wait_until_ready()


def test_an_import_of_the_largest_size_gets_through(server):
    token, path = server.token(ADMINISTRATOR, "campus"), "/campus/api/imports/files/rooms"
    table = ("code,name,notes\n" + "".join(f"R{n},Room {n},{'x' * 4960}\n" for n in range(2000))).encode()
    assert 9_900_000 < len(table) < 10_000_000
    assert server.request(path, table, token, {"Content-Type": "text/csv"}).json["accepted"] == 2000
    refusal = server.request(path, b"", token, {"Content-Length": "12000000"})
    assert refusal.status == 413 and b"10 MB" in refusal.body


@pytest.mark.parametrize("stopped", SERVICES)
def test_each_service_fails_on_its_own(server, stopped):
    pages = {"portal": "/", "campus": "/campus/api/openapi.json", "tracking": "/tracking/activate", "exposure": "/v1"}
    server.host.run("systemctl", "stop", f"cerca-{stopped}")
    try:
        statuses = {service: server.request(path).status for service, path in pages.items()}
        assert statuses == {service: 503 if service == stopped else 200 for service in pages}
        assert server.request(pages[stopped]).headers["Content-Type"] == "application/problem+json"
        assert server.request("/account/sign-in", headers=HTML).status == 200
    finally:
        server.host.run("systemctl", "start", f"cerca-{stopped}")
    server.wait_until_ready()


def test_doctor_names_each_fault_of_the_server_at_once(server):
    host = server.host
    server.certify("site", days=5)
    host.run("systemctl", "reload", "nginx")
    server.sql("ALTER SYSTEM SET fsync = off")
    server.sql("ALTER SYSTEM SET log_min_duration_statement = '1h'")
    server.sql("ALTER SYSTEM SET log_parameter_max_length = -1")
    server.sql("SELECT pg_reload_conf()")
    host.shell("systemctl stop cerca-tracking; mount -t tmpfs -o size=4k tmpfs /var/backups/cerca")
    host.shell("echo full >/var/backups/cerca/filler")
    host.shell("cp -a /etc/cerca/cerca.conf /root/; echo CERCA_SMTP_HOST=mail >>/etc/cerca/cerca.conf")
    [key] = server.campus_keys()
    server.cerca("exposure", "revoke-api-key", key)
    try:
        faults = wait_for(lambda: (found := server.faults()).get("certificate") and found)
        subjects = {"certificate", "durability", "PostgreSQL's log", "public URL", "disk", "backups", "settings"}
        assert set(faults) == subjects | {"campus link to exposure"}
        assert "503 for tracking" in faults["public URL"] and "fsync" in faults["durability"]

        server.sql("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
        server.sql("SELECT pg_reload_conf()")
        faults = server.faults("--public-url-certificate-file", "/etc/cerca/smtp-certificate.pem")
        assert "no synchronous standby" in faults["standby"] and "private authority" in faults["public URL"]
    finally:
        server.sql("ALTER SYSTEM RESET ALL")
        server.sql("SELECT pg_reload_conf()")
        server.certify("site")
        host.shell("cp -a /root/cerca.conf /etc/cerca/; umount /var/backups/cerca")
        # With no options it mends the rest: the stopped service, the revoked key and the renewed certificate.
        server.install()
    assert len(server.campus_keys()) == 1 and key not in server.campus_keys()


@pytest.mark.long
def test_doctor_names_a_database_that_is_short_of_connections_or_fails_over_unconfirmed(server):
    host = server.host
    host.run("systemctl", "stop", "cerca-*.service")
    server.sql("ALTER SYSTEM SET max_connections = 2")
    server.sql("ALTER SYSTEM SET superuser_reserved_connections = 0")
    host.run("systemctl", "restart", "postgresql@*")
    try:
        with host.popen("psql", "-XAt", user="cerca", stdin=PIPE, stdout=PIPE, bufsize=0) as other:
            other.stdin.write(b"SELECT 1;\n")
            assert other.stdout.readline() == b"1\n"
            faults = server.faults("--database-url", "postgresql:///cerca?host=/run/postgresql,/run/none")
        assert "raise max_connections" in faults["connections"] and "synchronous_mode_strict" in faults["standby"]
    finally:
        server.sql("ALTER SYSTEM RESET ALL")
        host.run("systemctl", "restart", "postgresql@*", *UNITS)
    server.wait_until_ready()


@pytest.mark.long
def test_a_run_that_fails_halfway_is_finished_by_the_next_and_own_settings_stay(server):
    host = server.host
    host.shell("echo CERCA_HOTLINE=555-0100 >>/etc/cerca/cerca.conf; rm /root/smtp-password")
    host.write("/etc/nginx/cerca.d/mine.conf", "no such directive;")
    failed = server.install("--services", "campus", check=False)
    host.run("rm", "/etc/nginx/cerca.d/mine.conf")
    try:
        assert failed.returncode == 1 and "mine.conf" in failed.stderr and "same command again" in failed.stderr
        assert server.request("/readyz/campus").status == 200
        server.install("--services", "campus")
        assert host.run("systemctl", "is-active", "cerca-exposure", check=False).stdout == "inactive\n"
        assert wait_for(lambda: server.request("/").headers["Location"]) == "/campus"
        page = server.request("/tracking", headers=HTML)
        assert page.status == 404 and b"555-0100" in page.body and b'href="/tracking"' not in page.body
    finally:
        server.install("--services", ",".join(SERVICES))
    assert len(server.campus_keys()) == 1


@pytest.mark.long
def test_a_report_survives_a_power_cut_and_is_served_by_a_second_host(server, network, debs):
    host, key = server.host, secrets.token_bytes(32)
    assert server.upload(key, server.code_for_a_new_case()) == 200
    host.stop()
    host.start()
    server.wait_until_ready()
    assert "cerca-backup.timer" in host.run("systemctl", "list-timers").stdout

    # In place of a wait of two hours, the newest batch is made due again.
    host.run("systemctl", "stop", "cerca-exposure")
    release = int(server.sql("SELECT release_time FROM exposure.open_batch")) - dp3t_client.PERIOD
    if server.sql("SELECT count(*) FROM exposure.pending_keys") == "1":
        server.sql(f"UPDATE exposure.open_batch SET release_time = {release}")
        server.sql(f"DELETE FROM exposure.batches WHERE release_time = {release}")
        host.shell(f"rm -f /var/lib/cerca-published/v1/*/{release}*")
    host.run("systemctl", "start", "cerca-exposure")
    server.wait_until_ready()

    def batches(of):
        replies = [of.request(f"/v1/exposed/{release - back * dp3t_client.PERIOD}") for back in range(3)]
        for reply in replies:
            dp3t_client.verified_claims(reply, server.first_key)
        return [(reply.body, reply.headers["Signature"]) for reply in replies]

    served, outstanding = batches(server), server.code_for_a_new_case()
    assert key in served[0][0]
    wait_for(lambda: all(host.path(f"/var/lib/cerca-published/v1/{kind}/{release}").exists() for kind in KINDS))
    old = "/var/backups/cerca/cerca-20200101T031500Z.backup"
    host.shell(f"files=(/var/backups/cerca/*.backup); cp -a $files {old}; touch -d 2020-01-01 {old}")
    host.run("systemctl", "start", "cerca-backup")
    assert not host.path(old).exists()
    server.type(manual("Backups"))

    with CampusServer(network.host("spare"), debs) as spare:
        spare.host.write("/etc/hosts", f"127.0.0.1 localhost spare {NAME}\n")
        for file in ["/root/cerca-copy.tar", "/etc/ssl/site.pem", "/etc/ssl/site.key"]:
            spare.host.copy(host.path(file), file)
        spare.trust(host.read("/root/ca.pem"))
        damaged = "head -c 999 $(ls /var/backups/cerca/*.backup | tail -n 1) >cut.backup"
        unpack, install = manual("Restore on a new server").splitlines()
        cut = spare.type(f"{unpack}\n{damaged}\n{install.replace('/var/backups/cerca', 'cut.backup')}", check=False)
        assert "cut.backup" in cut.stderr and "stopped halfway" in cut.stderr
        early = spare.type(f"{install} --stopped-at 2020-01-01T00:00:00Z", check=False)
        assert "check --stopped-at" in early.stderr
        restored = spare.type(manual("Restore on a new server"), check=False)
        # Those two are on the first host's loopback.
        assert "2 problems: single sign-on, mail server" in restored.stderr, restored.stdout + restored.stderr
        assert "lost" in restored.stdout and batches(spare) == served
        assert spare.upload(secrets.token_bytes(32), outstanding) == 403

        # A second run keeps what has been written since.
        code = spare.code_for_a_new_case()
        spare.install("--restore", "/var/backups/cerca", "--sso-url", "", "--smtp-url", "")
        assert spare.upload(secrets.token_bytes(32), code) == 200
        spare.host.stop()
    refusal = server.install("--restore", "/var/backups/cerca", check=False)
    assert refusal.returncode == 1 and "for a new machine" in refusal.stderr


def test_the_logs_keep_no_address_token_or_trace_of_an_upload(server):
    host, mark = server.host, "planted" + secrets.token_hex(8)
    headers = {name: mark for name in ["Referer", "User-Agent", "Cookie", "X-Forwarded-For"]}
    paths = ["/tracking/in/osmand/", "/tracking/activate?code=", "/campus/n/", "/account/link/", "/", "/?q="]
    paths += ["/admin/console/newrecord?key=", "/account/sso/callback?ticket=", "/v1/exposed/"]

    def visit():
        for path in paths:
            server.request(path + mark, headers=headers)
        server.request("/campus/n/" + mark, port=80)
        server.request("/campus/n/" + mark, b"", headers={"Content-Length": "99000000"})
        for port in [80, 443]:
            with closing(server.connect(port)) as connection:
                connection.send(f"{mark} /%{mark}\r\n\r\n".encode())
                connection.sock.recv(100)
        with server.host.entered(), socket.create_connection((host.address, 443)) as plain:
            plain.sendall(b"\x16\x03\x01\x00\x05hello")
            plain.recv(100)
        return [server.upload(secrets.token_bytes(32), "0" * 12, fake) for fake in [0, 1]]

    def logs():
        journal = host.journal("cerca-*", "nginx", "postgresql*")
        return host.shell("cat /var/log/nginx/* /var/log/postgresql/*").stdout + journal

    assert visit() == [403, 200]
    # nginx writes errors when a service is down.
    host.run("systemctl", "stop", "cerca-*.service")
    assert visit() == [503, 503]
    host.run("systemctl", "start", *UNITS)
    server.wait_until_ready()
    lines = host.read("/var/log/nginx/cerca.log").splitlines()
    assert [line for line in lines if not re.fullmatch(LOG_LINE, line) or re.search(" POST /(v1|api)", line)] == []
    assert any(" GET /tracking/in 503 " in line for line in lines)
    forbidden = [mark, host.address, "/account/link/", SMTP_PASSWORD]
    assert [text for text in forbidden if text in logs()] == []

    # The same search does find what nginx's usual log holds.
    host.write("/etc/nginx/cerca.d/usual.conf", "access_log /var/log/nginx/usual.log;")
    host.run("systemctl", "restart", "nginx")
    server.request("/account/link/" + mark)
    wait_for(lambda: all(text in logs() for text in forbidden[:3]))
    host.shell("rm /etc/nginx/cerca.d/usual.conf /var/log/nginx/usual.log; systemctl reload nginx")
